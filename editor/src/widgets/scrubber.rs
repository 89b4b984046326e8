//! The timeline of a preview: its bullets over time, with the playhead on it.

use curtain_runtime::TICKS_PER_SECOND;
use egui::{Color32, Rect, Ui, pos2, vec2};

use super::Theme;

pub struct Scrubber<'a> {
    pub name: &'a str,
    /// In ticks.
    pub length: u32,
    pub playhead: u32,
    /// How many there are in each tick, as far as that is known.
    pub bullets: &'a [u32],
}

impl Scrubber<'_> {
    pub const HEIGHT: f32 = 26.0;

    /// Returns the tick that it is dragged to.
    pub fn show(&self, ui: &mut Ui) -> Option<u32> {
        let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), Self::HEIGHT));
        let response = super::canvas(ui, rect, self.name);
        let length = self.length.max(1) as f32;
        let pointer = super::primary_pointer(ui, &response);
        let sought = pointer.map(|at| (((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * length).round() as u32);
        if sought.is_some() {
            ui.ctx().request_repaint();
        }
        let theme = Theme::of(ui);
        let painter = ui.painter();
        painter.rect_filled(rect, 3.0, theme.canvas);
        let x_of = |tick: u32| rect.left() + (tick as f32 / length).min(1.0) * rect.width();
        let peak = self.bullets.iter().copied().max().unwrap_or(0).max(1) as f32;
        for column in (0..rect.width() as u32).step_by(2) {
            let Some(count) = self.bullets.get((column as f32 / rect.width() * length) as usize) else { break };
            let left = rect.left() + column as f32;
            let top = rect.bottom() - *count as f32 / peak * (rect.height() - 4.0);
            let bar = Rect::from_min_max(pos2(left, top), pos2(left + 2.0, rect.bottom()));
            painter.rect_filled(bar, 0.0, theme.bullets.gamma_multiply(0.45));
        }
        for tick in (0..self.length).step_by(TICKS_PER_SECOND as usize).skip(1) {
            painter.vline(x_of(tick), rect.top()..=rect.top() + 4.0, (1.0, Color32::GRAY));
        }
        painter.vline(x_of(sought.unwrap_or(self.playhead)), rect.y_range(), (2.0, ui.visuals().strong_text_color()));
        sought
    }
}
