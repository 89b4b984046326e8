//! Paints a project's HUD: its panels, its elements, and the notices that come and go.

mod elements;
mod notices;

use std::sync::Arc;

use curtain_shared::limits;
use curtain_shared::model::{Hud, Project};
use egui::{Align2, Color32, FontFamily, FontId, Galley, Painter, Pos2, Rect, Ui, Vec2, vec2};

use crate::art::{self, SpriteArt};
use crate::font;
use crate::scene::Moment;
use crate::screen::Screen;

const GOLD: Color32 = Color32::from_rgb(255, 220, 110);
/// More than a line of any playfield has room for.
const MOST_LETTERS: usize = 500;

/// One moment's HUD on one screen.
#[derive(Clone)]
pub struct HudPainter<'a> {
    pub painter: Painter,
    screen: Screen,
    /// The layout comes from here. It may be newer than the moment's game, which gives the numbers.
    project: &'a Project,
    moment: &'a Moment<'a>,
    own_font: Option<FontFamily>,
    /// Points for each of the HUD's units.
    unit: f32,
}

/// The size of the HUD's unit on a playfield of this size.
pub fn unit(playfield: Vec2) -> f32 {
    (playfield.y / 720.0).max(playfield.x / 1100.0)
}

/// A playfield's rectangle, with the panels around it.
pub fn with_panels(playfield: Rect, hud: &Hud) -> Rect {
    let panels = &hud.panels;
    let reach = |across: u32, down: u32| vec2(across.min(1000) as f32, down.min(1000) as f32) * unit(playfield.size());
    Rect::from_min_max(
        playfield.min - reach(panels.left, panels.top),
        playfield.max + reach(panels.right, panels.bottom),
    )
}

impl<'a> HudPainter<'a> {
    pub fn new(ui: &Ui, screen: Screen, project: &'a Project, moment: &'a Moment<'a>) -> Self {
        Self {
            painter: ui.painter().with_clip_rect(with_panels(screen.rect, &project.hud)),
            screen,
            project,
            moment,
            own_font: font::own(ui.ctx(), project),
            unit: unit(screen.rect.size()),
        }
    }

    pub fn paint(&self) {
        self.panels();
        for (index, element) in self.project.hud.elements.iter().take(limits::HUD_ELEMENTS).enumerate() {
            if self.is_shown(index, element) {
                self.element(index, element);
            }
        }
        self.notices();
    }

    pub fn panels(&self) {
        let panels = &self.project.hud.panels;
        let field = self.screen.rect;
        let whole = with_panels(field, &self.project.hud);
        let sides = [
            whole.with_max_x(field.left()),
            whole.with_min_x(field.right()),
            whole.with_max_y(field.top()),
            whole.with_min_y(field.bottom()),
        ];
        for side in sides.into_iter().filter(Rect::is_positive) {
            self.painter.rect_filled(side, 0.0, art::colour(panels.colour));
            if !panels.picture.is_empty() {
                SpriteArt::find(self.project, &panels.picture).cover(&self.painter.with_clip_rect(side), whole);
            }
        }
    }

    fn font(&self, size: f32) -> FontId {
        self.font_or(FontFamily::Proportional, size)
    }

    /// For digits that change, which should not shift each other.
    fn digits_font(&self, size: f32) -> FontId {
        self.font_or(FontFamily::Monospace, size)
    }

    fn font_or(&self, usual: FontFamily, size: f32) -> FontId {
        // Half points, so that resizing a window does not fill the atlas of glyphs.
        let points = ((size * self.unit * 2.0).round() / 2.0).clamp(1.0, 400.0);
        FontId::new(if points.is_nan() { 1.0 } else { points }, self.own_font.clone().unwrap_or(usual))
    }

    fn galley(&self, text: &str, font: FontId) -> Arc<Galley> {
        self.painter.layout_no_wrap(text.chars().take(MOST_LETTERS).collect(), font, Color32::PLACEHOLDER)
    }

    /// With a shadow. Returns where it lies.
    fn text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
        let galley = self.galley(text, font);
        let rect = anchor.anchor_size(at, galley.size());
        let shadow = Color32::from_black_alpha((u16::from(colour.a()) * 3 / 4) as u8);
        self.painter.galley(rect.min + vec2(1.0, 1.5) * self.unit, galley.clone(), shadow);
        self.painter.galley(rect.min, galley, colour);
        rect
    }
}
