//! A class's sprite standing still, with handles for what is easier dragged than typed.

use curtain_runtime::math::{Shape, Vec2, vec2};
use curtain_shared::inherit::{Resolved, Sample};
use curtain_shared::model::{Emitter, Frame, Hitbox, Map, Num, Project, Ship, Spread, Value};
use curtain_view::art::SpriteArt;
use curtain_view::screen::Screen;
use egui::{Color32, Painter, Rect, Ui};

use crate::form::Form;
use crate::panels::playtest::overlays::paint_shape;
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, dragged_to};

/// Positions are in the game's pixels, from the sprite's centre.
pub struct Handles<'a> {
    screen: Screen,
    painter: Painter,
    /// Handles stay inside it, however much of it is scrolled out of view.
    canvas: Rect,
    sample: &'a Sample<'a>,
    /// The name of the handle that was dragged.
    changed: Option<String>,
}

const HEIGHT: f32 = 210.0;
const MARGIN: egui::Vec2 = egui::Vec2::splat(6.0);
/// The length of a direction's arm, in points.
const ARM: f32 = 62.0;
/// The aim offset is drawn at this part of its size, around a ship below the sprite.
const AIM_SCALE: f32 = 0.25;

impl Handles<'_> {
    /// With handles for the common parameters in `values`, and whatever `more` adds.
    pub fn show(
        ui: &mut Ui,
        project: &Project,
        class: &Resolved,
        values: &mut Map<Value>,
        form: &mut Form,
        more: impl FnOnce(&mut Handles, &mut Ui),
    ) {
        Self::on_canvas(ui, project, class, &values.clone(), form, |handles, ui| {
            if !class.lineage[0].name.is_empty() {
                handles.parameters(ui, &class.relevant_params(), values);
            }
            more(handles, ui);
        });
    }

    pub fn show_ship(ui: &mut Ui, project: &Project, class: &Resolved, ship: &mut Ship, form: &mut Form) {
        Self::on_canvas(ui, project, class, &Map::default(), form, |handles, ui| {
            handles.hitbox(ui, &mut ship.hitbox, "Hitbox");
            let radius = ship.graze_radius as f32;
            handles.outline(&Shape { radius, ..Shape::default() }, OVER_ART.good);
            if let Some(to) = handles.point(ui, vec2(-radius, 0.0), "Graze radius", OVER_ART.good) {
                ship.graze_radius = to.length().round().min(512.0).into();
            }
        });
    }

    fn on_canvas(
        ui: &mut Ui,
        project: &Project,
        class: &Resolved,
        values: &Map<Value>,
        form: &mut Form,
        draw: impl FnOnce(&mut Handles, &mut Ui),
    ) {
        let rect = ui.allocate_space(egui::vec2(ui.available_width(), HEIGHT)).1;
        if !ui.is_rect_visible(rect) {
            return;
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4.0, OVER_ART.canvas);
        let sprite =
            Some(class.sprite(values)).filter(|name| !name.is_empty()).map(|name| SpriteArt::find(project, name));
        let size = sprite.as_ref().map_or(egui::Vec2::splat(48.0), SpriteArt::size);
        let (centre, scale) = (rect.center() - egui::vec2(0.0, 14.0), (90.0 / size.max_elem()).min(2.0));
        sprite.inspect(|sprite| sprite.paint(&painter, Rect::from_center_size(centre, size * scale), 0, scale));
        let sample = Sample::new(project, class, values, f64::from(project.settings.playfield.0) / 2.0, 1);
        let mut handles = Handles {
            screen: Screen { rect: Rect::from_min_size(centre, size), scale },
            painter,
            canvas: rect,
            sample: &sample,
            changed: None,
        };
        draw(&mut handles, ui);
        handles.changed.inspect(|name| form.note_change(name));
    }

    fn parameters(&mut self, ui: &Ui, relevant: &[&str], values: &mut Map<Value>) {
        let sample = self.sample;
        let get = |name| sample.param(name).unwrap_or(0.0) as f32;
        let mut set = |name: &str, value: f32| _ = values.insert(name.to_owned(), f64::from(value.round()).into());
        let half = vec2(get("hitbox_w"), get("hitbox_h")) * 0.5;
        let is_round = get("hitbox_round") != 0.0;
        self.outline(
            &if is_round { Shape { radius: half.x, ..Shape::default() } } else { Shape { half, ..Shape::default() } },
            OVER_ART.error,
        );
        if let Some(to) = self.point(ui, vec2(half.x, if is_round { 0.0 } else { -half.y }), "Hitbox", OVER_ART.error) {
            set("hitbox_w", to.x.abs() * 2.0);
            set("hitbox_h", if is_round { to.x.abs() } else { to.y.abs() } * 2.0);
        }
        let aims = get("aim") != 0.0 && relevant.contains(&"aim_x");
        let directions = [("angle", "Angle"), ("arc_from", "Start of the arc"), ("arc_to", "End of the arc")];
        for (name, label) in
            directions.into_iter().filter(|(name, _)| relevant.contains(name) && !(aims && *name == "angle"))
        {
            if let Some(degrees) = self.direction(ui, Vec2::ZERO, get(name), label, OVER_ART.waiting) {
                set(name, degrees);
            }
        }
        if aims {
            let (ship, scale) = (vec2(0.0, 88.0 / self.screen.scale), AIM_SCALE / self.screen.scale);
            widgets::Icon::Ship.paint(
                &self.painter,
                Rect::from_center_size(self.screen.from_playfield(ship), egui::vec2(22.0, 22.0)),
                Color32::WHITE,
            );
            let target = ship + vec2(get("aim_x"), get("aim_y")) * scale;
            self.line(Vec2::ZERO, target, OVER_ART.accent);
            if let Some(to) =
                self.point(ui, target, "Aim offset", OVER_ART.accent).map(|to| (to - ship) * (1.0 / scale))
            {
                set("aim_x", to.x);
                set("aim_y", to.y);
            }
        }
    }

    /// Each emitter's place, and its direction and arc where those are plain numbers.
    pub fn emitters(&mut self, ui: &Ui, emitters: &mut [Emitter]) {
        for (index, emitter) in emitters.iter_mut().enumerate().take(12) {
            let get = |num: &Num| self.sample.num(num).unwrap_or(0.0) as f32;
            let (at, angle) = (vec2(get(&emitter.x), get(&emitter.y)), get(&emitter.angle));
            if let Spread::Arc { width, .. } | Spread::Alternating { width, .. } | Spread::Random { width, .. } =
                &mut emitter.shape
                && let Num::Fixed(width) = width
                && width.abs() < 360.0
            {
                let half = *width as f32 / 2.0;
                self.line(at, at + Vec2::from_degrees(angle - half) * (ARM / self.screen.scale), OVER_ART.bullets);
                if let Some(edge) =
                    self.direction(ui, at, angle + half, &format!("Arc of emitter {}", index + 1), OVER_ART.bullets)
                {
                    *width = ((edge - angle).abs() * 2.0).round().min(359.0).into();
                }
            }
            if let Num::Fixed(fixed) = &mut emitter.angle
                && let Some(degrees) =
                    self.direction(ui, at, angle, &format!("Angle of emitter {}", index + 1), OVER_ART.waiting)
            {
                *fixed = degrees.round().into();
            }
            if let Some(to) = self.point(ui, at, &format!("Offset of emitter {}", index + 1), OVER_ART.bullets) {
                (emitter.x, emitter.y) = (f64::from(to.x.round()).into(), f64::from(to.y.round()).into());
            }
        }
    }

    pub fn frames(&mut self, ui: &Ui, frames: &mut [Frame]) {
        for (number, frame) in frames.iter_mut().enumerate().take(12) {
            for (index, hitbox) in frame.body.iter_mut().flatten().enumerate().take(12) {
                self.hitbox(ui, hitbox, &format!("Shape {} of frame {}", index + 1, number + 1));
            }
        }
    }

    fn hitbox(&mut self, ui: &Ui, hitbox: &mut Hitbox, name: &str) {
        let shape = match *hitbox {
            Hitbox::Circle { at, radius } => Shape { offset: at.into(), radius: radius as f32, ..Shape::default() },
            Hitbox::Box { at, size } => Shape { offset: at.into(), half: Vec2::from(size) * 0.5, radius: 0.0 },
        };
        self.outline(&shape, OVER_ART.error);
        let rounded = |point: Vec2| (f64::from(point.x.round()), f64::from(point.y.round()));
        let moved = self.point(ui, shape.offset, &format!("{name}: place"), Color32::WHITE);
        let corner = self.point(
            ui,
            shape.offset + shape.half + vec2(shape.radius, 0.0),
            &format!("{name}: size"),
            OVER_ART.error,
        );
        match (hitbox, moved, corner.map(|corner| (corner - shape.offset).abs())) {
            (Hitbox::Circle { at, .. } | Hitbox::Box { at, .. }, Some(to), _) => *at = rounded(to),
            (Hitbox::Circle { radius, .. }, _, Some(reach)) => *radius = reach.length().round().into(),
            (Hitbox::Box { size, .. }, _, Some(reach)) => *size = rounded(reach * 2.0),
            _ => {}
        }
    }

    fn point(&mut self, ui: &Ui, at: Vec2, name: &str, colour: Color32) -> Option<Vec2> {
        let place = self.screen.from_playfield(at).max(self.canvas.min + MARGIN).min(self.canvas.max - MARGIN);
        let to = dragged_to(&widgets::handle(ui, place, name, colour))?;
        self.changed = Some(name.to_owned());
        Some(self.screen.to_playfield(to))
    }

    /// An arm to turn. The new angle stays within half a turn of the old, so that it does not jump at 180°.
    fn direction(&mut self, ui: &Ui, from: Vec2, degrees: f32, name: &str, colour: Color32) -> Option<f32> {
        let tip = from + Vec2::from_degrees(degrees) * (ARM / self.screen.scale);
        self.line(from, tip, colour);
        self.point(ui, tip, name, colour)
            .map(|to| degrees + ((to - from).degrees() - degrees + 180.0).rem_euclid(360.0) - 180.0)
    }

    fn line(&self, from: Vec2, to: Vec2, colour: Color32) {
        self.painter.line_segment(
            [self.screen.from_playfield(from), self.screen.from_playfield(to)],
            (1.0, colour.gamma_multiply(0.7)),
        );
    }

    fn outline(&self, shape: &Shape, colour: Color32) {
        paint_shape(&self.painter, &self.screen, Vec2::ZERO, shape, colour);
    }
}
