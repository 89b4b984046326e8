//! The playfield in a window.

use curtain_runtime::game::Framing;
use curtain_runtime::math;
use curtain_shared::model::Hud;
use egui::emath::{GuiRounding, TSTransform};
use egui::{Painter, Pos2, Rect, Ui, vec2};

use crate::gpu;
use crate::hud::{self, HudPainter};
use crate::scene::{Moment, Scene};

/// Where the playfield lies in a window.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub rect: Rect,
    /// Points for each of the playfield's pixels.
    pub scale: f32,
    pub framing: Framing,
}

impl Screen {
    /// As large as fits in the middle of `space`, with the playfield's aspect.
    pub fn fit(ui: &Ui, space: Rect, playfield: math::Vec2) -> Self {
        let size = vec2(playfield.x, playfield.y);
        let scale = (space.size() / size).min_elem().max(0.01);
        let corner = (space.center() - size * scale * 0.5).round_to_pixels(ui.pixels_per_point());
        Self::new(Rect::from_min_size(corner, size * scale), scale)
    }

    /// The same, with room for the panels of a HUD.
    pub fn fit_with_panels(ui: &Ui, space: Rect, playfield: math::Vec2, hud: &Hud) -> Self {
        let whole = Self::whole(playfield, hud);
        let outer = Self::fit(ui, space, math::vec2(whole.width(), whole.height()));
        let corner = (outer.rect.min - whole.min.to_vec2() * outer.scale).round_to_pixels(ui.pixels_per_point());
        Self::new(Rect::from_min_size(corner, vec2(playfield.x, playfield.y) * outer.scale), outer.scale)
    }

    /// A playfield with the panels of a HUD, in its own pixels.
    pub fn whole(playfield: math::Vec2, hud: &Hud) -> Rect {
        hud::with_panels(Rect::from_min_size(Pos2::ZERO, vec2(playfield.x, playfield.y)), hud)
    }

    pub fn new(rect: Rect, scale: f32) -> Self {
        Self { rect, scale, framing: Framing::default() }
    }

    /// Turned and panned as a moment is, so that points of its field and of the window can be told from each other.
    pub fn showing(self, moment: &Moment) -> Self {
        Self { framing: moment.screen_from_field(), ..self }
    }

    pub fn from_playfield(&self, point: math::Vec2) -> Pos2 {
        let seen = self.framing.to_screen(point);
        self.rect.min + vec2(seen.x, seen.y) * self.scale
    }

    pub fn to_playfield(&self, point: Pos2) -> math::Vec2 {
        let inside = (point - self.rect.min) / self.scale;
        self.framing.to_field(math::vec2(inside.x, inside.y))
    }

    /// Clipped to the playfield.
    pub fn painter(&self, ui: &Ui) -> Painter {
        ui.painter().with_clip_rect(self.rect)
    }

    pub fn paint_world(&self, ui: &Ui, moment: &Moment) {
        let shake = moment.shake_offset();
        let translation = self.rect.min.to_vec2() + vec2(shake.x, shake.y) * self.scale;
        gpu::paint(&self.painter(ui), Scene::of_world(moment), TSTransform::new(translation, self.scale));
    }

    /// Paints a scene whose quads are placed in the field.
    pub fn paint_in_field(&self, painter: &Painter, mut scene: Scene) {
        scene.frame(0, self.framing);
        self.paint(painter, scene);
    }

    /// Paints a scene whose quads are placed on the screen.
    pub fn paint(&self, painter: &Painter, scene: Scene) {
        gpu::paint(painter, scene, TSTransform::new(self.rect.min.to_vec2(), self.scale));
    }

    pub fn paint_hud(&self, ui: &Ui, moment: &Moment) {
        HudPainter::new(ui, *self, &moment.game.project, moment).paint();
    }

    /// The size of the messages' unit, which keeps them legible in a small view.
    pub fn unit(rect: Rect) -> f32 {
        hud::unit(rect.size()).max(0.62)
    }
}
