//! The handles of a class's parameters: its hitbox, its aim, and any that is declared a direction.

use curtain_runtime::math::{Vec2, vec2};
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Map, ParamKind, Value};
use curtain_shared::reflect::words;
use egui::{Color32, Rect, Ui};

use super::Handles;
use crate::edits::assembly;
use crate::widgets::Icon;
use crate::widgets::theme::OVER_ART;

/// The aim offset is drawn at this part of its size, around a ship below the sprite.
const AIM_SCALE: f32 = 0.25;
/// How far below the sprite that ship is, in points.
const SHIP_DISTANCE: f32 = 88.0;

impl Handles<'_> {
    pub fn parameters(&mut self, ui: &Ui, class: &Resolved, values: &mut Map<Value>) {
        self.body(ui, values);
        let relevant = class.relevant_params();
        let aims = self.param("aim") != 0.0 && relevant.contains(&"aim_x");
        if aims {
            self.aim(ui, values);
        }
        for name in relevant {
            let param = class.params[name].param;
            let is_replaced_by_aim = aims && name == "angle";
            if param.direction
                && param.kind == ParamKind::Number
                && !is_replaced_by_aim
                && let Some(to) = self.direction(ui, Vec2::ZERO, self.param(name), &words(name), OVER_ART.waiting)
            {
                set(values, name, to.max(*param.range().start() as f32).min(*param.range().end() as f32));
            }
        }
    }

    fn body(&mut self, ui: &Ui, values: &mut Map<Value>) {
        let shape = assembly::hitbox(self.sample);
        let is_round = self.param("hitbox_round") != 0.0;
        let grip = vec2(shape.extent().x, -shape.half.y);
        self.outline(&shape, OVER_ART.error);
        if let Some(to) = self.point(ui, grip, "Hitbox", OVER_ART.error) {
            let size = to.abs() * 2.0;
            set(values, "hitbox_w", size.x);
            set(values, "hitbox_h", if is_round { size.x } else { size.y });
        }
    }

    fn aim(&mut self, ui: &Ui, values: &mut Map<Value>) {
        let ship = vec2(0.0, SHIP_DISTANCE / self.screen.scale);
        let icon = Rect::from_center_size(self.screen.from_playfield(ship), egui::vec2(22.0, 22.0));
        Icon::Ship.paint(&self.painter, icon, Color32::WHITE);
        let scale = AIM_SCALE / self.screen.scale;
        let target = ship + vec2(self.param("aim_x"), self.param("aim_y")) * scale;
        self.line(Vec2::ZERO, target, OVER_ART.accent);
        if let Some(to) = self.point(ui, target, "Aim offset", OVER_ART.accent) {
            let offset = (to - ship) * (1.0 / scale);
            set(values, "aim_x", offset.x);
            set(values, "aim_y", offset.y);
        }
    }

    fn param(&self, name: &str) -> f32 {
        self.sample.param(name).unwrap_or(0.0) as f32
    }
}

fn set(values: &mut Map<Value>, name: &str, number: f32) {
    values.insert(name.to_owned(), f64::from(number.round()).into());
}
