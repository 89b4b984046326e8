//! Messages: pages of text that hold the game until they are dismissed, or that run by themselves.

use std::collections::VecDeque;

use curtain_runtime::world::Cue;
use curtain_runtime::{Game, World};
use curtain_shared::model::{Page, Project};
use egui::{Align, Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::art::SpriteArt;
use crate::screen::Screen;

const ACCENT: Color32 = Color32::from_rgb(255, 205, 120);
/// A message takes no dismissal for this many seconds, so that a player who is tapping fire does not skip it.
const LEAST_SECONDS: f64 = 0.35;
const MOST_PAGES: usize = 1000;

/// The pages that are waiting to be read. The game is not stepped while there are any.
#[derive(Default)]
pub struct Messages {
    pages: VecDeque<Page>,
    shown_at: Option<f64>,
}

impl Messages {
    /// Queues what the last tick said.
    pub fn collect(&mut self, game: &Game, world: &World) {
        for cue in &world.cues {
            if let Cue::Message(message) = cue {
                self.pages.extend(game.messages[*message].pages.iter().take(MOST_PAGES - self.pages.len()).cloned());
            }
        }
    }

    pub fn is_showing(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Paints the current page, and turns it if the player has asked to.
    pub fn show(&mut self, ui: &egui::Ui, screen: &Screen, project: &Project, dismissed: bool) {
        let Some(page) = self.pages.front() else { return };
        paint_page(&screen.painter(ui), screen.rect, project, page);
        let now = ui.input(|input| input.time);
        if now - *self.shown_at.get_or_insert(now) > LEAST_SECONDS && dismissed {
            self.pages.pop_front();
            if self.pages.is_empty() {
                self.shown_at = None;
            }
            ui.ctx().request_repaint();
        }
    }
}

/// Paints a page that waits for the player along the bottom of a playfield's rectangle, and returns its box.
pub fn paint_page(painter: &Painter, playfield: Rect, project: &Project, page: &Page) -> Rect {
    let unit = Screen::unit(playfield);
    let frame = paint_box(painter, playfield, unit, Align::Max, project, page);
    let tip = frame.right_bottom() - vec2(18.0, 9.0) * unit;
    let arrow = vec![tip, tip + vec2(-6.0, -8.0) * unit, tip + vec2(6.0, -8.0) * unit];
    painter.add(egui::Shape::convex_polygon(arrow, ACCENT, Stroke::NONE));
    frame
}

/// Paints the page of a message that runs by itself. The game goes on, so it is small, see-through and near the top.
pub fn paint_speech(painter: &Painter, playfield: Rect, game: &Game, world: &World) {
    const FADE: f32 = 10.0;
    let Some((page, shown, left)) = world.speech(game) else { return };
    let unit = Screen::unit(playfield);
    let mut painter = painter.clone();
    painter.multiply_opacity(((shown + 1).min(left) as f32 / FADE).min(1.0));
    let below_boss_bar = playfield.with_min_y(playfield.top() + 96.0 * unit);
    paint_box(&painter, below_boss_bar, (unit * 0.7).max(0.55), Align::Min, &game.project, page);
}

/// At the top of `playfield`, where the game shows through it, or at the bottom.
fn paint_box(painter: &Painter, playfield: Rect, unit: f32, edge: Align, project: &Project, page: &Page) -> Rect {
    let margin = 12.0 * unit;
    let font = |size: f32| FontId::new(size * unit, crate::font::family(painter.ctx(), project));
    let portrait = if page.portrait.is_empty() { 0.0 } else { 96.0 * unit };
    let text_left = playfield.left() + 2.0 * margin + if portrait > 0.0 { portrait + margin } else { 0.0 };
    let width = playfield.right() - 2.0 * margin - text_left;
    let text = painter.layout(page.text.clone(), font(18.0), Color32::WHITE, width);
    let heading = if page.speaker.is_empty() { 0.0 } else { 24.0 * unit };
    let height = (heading + text.size().y + margin).max(portrait).max(48.0 * unit) + 2.0 * margin;
    let room = playfield.shrink(margin);
    let frame = Rect::from_x_y_ranges(room.x_range(), edge.align_size_within_range(height, room.y_range()));

    let fill = Color32::from_rgba_unmultiplied(12, 14, 28, if edge == Align::Min { 120 } else { 240 });
    painter.rect(frame, 6.0 * unit, fill, Stroke::new(1.5 * unit, ACCENT.gamma_multiply(0.6)), StrokeKind::Inside);
    if portrait > 0.0 {
        let place = Rect::from_min_size(frame.min + vec2(margin, margin), vec2(portrait, portrait));
        SpriteArt::find(project, &page.portrait).paint(painter, place, 0, f32::MAX);
    }
    let corner = pos2(text_left, frame.top() + margin);
    painter.text(corner, Align2::LEFT_TOP, &page.speaker, font(16.0), ACCENT);
    painter.galley(corner + vec2(0.0, heading), text, Color32::WHITE);
    frame
}
