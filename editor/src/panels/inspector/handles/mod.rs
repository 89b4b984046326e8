//! A class's sprite standing still, with handles for what is easier dragged than typed.

mod fields;
mod params;

use curtain_runtime::math::{Shape, Vec2};
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Map, Value};
use curtain_shared::sample::Sample;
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
    /// The type of each record that has had an offset so far, to number them.
    owners: Vec<&'static str>,
}

const HEIGHT: f32 = 210.0;
const MARGIN: egui::Vec2 = egui::Vec2::splat(6.0);
/// The length of a direction's arm, in points.
const ARM: f32 = 62.0;

impl Handles<'_> {
    /// The picture of a class with these values, and the handles that `draw` asks for.
    pub fn show(
        ui: &mut Ui,
        class: &Resolved,
        values: &Map<Value>,
        form: &mut Form,
        draw: impl FnOnce(&mut Handles, &mut Ui),
    ) {
        let rect = ui.allocate_space(egui::vec2(ui.available_width(), HEIGHT)).1;
        if !ui.is_rect_visible(rect) {
            return;
        }
        let project = form.project();
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4.0, OVER_ART.canvas);
        let sprite = match class.sprite(values) {
            "" => None,
            name => Some(SpriteArt::find(project, name)),
        };
        let size = sprite.as_ref().map_or(egui::Vec2::splat(48.0), SpriteArt::size);
        let centre = rect.center() - egui::vec2(0.0, 14.0);
        let scale = (90.0 / size.max_elem()).min(2.0);
        let framing = sprite.as_ref().map(SpriteArt::framing).unwrap_or_default();
        if let Some(sprite) = sprite {
            sprite.paint(&painter, Rect::from_center_size(centre, size * scale), 0, scale);
        }
        let sample = Sample::new(project, class, values, f64::from(project.settings.playfield.0) / 2.0, 1);
        let mut handles = Handles {
            screen: Screen { rect: Rect::from_min_size(centre, size), scale, framing },
            painter,
            canvas: rect,
            sample: &sample,
            changed: None,
            owners: Vec::new(),
        };
        draw(&mut handles, ui);
        if let Some(name) = handles.changed {
            form.note_change(&name);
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
        let tip = self.tip(from, degrees);
        self.line(from, tip, colour);
        self.point(ui, tip, name, colour)
            .map(|to| degrees + ((to - from).degrees() - degrees + 180.0).rem_euclid(360.0) - 180.0)
    }

    fn tip(&self, from: Vec2, degrees: f32) -> Vec2 {
        from + Vec2::from_degrees(degrees) * (ARM / self.screen.scale)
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
