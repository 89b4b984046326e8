//! The ways from any number in a form to a sweep of it.

use curtain_shared::reflect::Step;
use egui::{CursorIcon, Response, Sense, StrokeKind, Ui};

use super::leaves::NumberField;
use super::{Ask, Form};
use crate::studies::knob::Knob;
use crate::widgets::Theme;

impl Form<'_> {
    /// `shown` is the widget of the number that is being drawn, or of one of its components.
    pub(super) fn offer_sweep(&mut self, ui: &Ui, shown: &Response, field: &NumberField, component: usize, value: f64) {
        if self.is_locked {
            return;
        }
        let mut is_asked = false;
        if self.is_picking {
            let cover = ui.interact(shown.rect, shown.id.with("sweep"), Sense::click_and_drag());
            let cover = cover.on_hover_cursor(CursorIcon::Crosshair).accessible_name(format!("Sweep {}", field.name));
            let width = if cover.hovered() { 2.0 } else { 1.0 };
            ui.painter().rect_stroke(shown.rect, 3.0, (width, Theme::of(ui).accent), StrokeKind::Inside);
            is_asked = cover.clicked();
        }
        shown.context_menu(|ui| is_asked |= ui.button("Sweep this number").clicked());
        if is_asked {
            let NumberField { unit, range, whole, .. } = field.clone();
            let knob =
                Knob { path: self.path.clone(), component, range, whole, unit: unit.to_owned(), events: Vec::new() };
            self.asks.push(Ask::Sweep(knob, value));
        }
    }

    /// Draws something that lies some steps further down, on the same line.
    pub fn within(&mut self, steps: impl IntoIterator<Item = Step<'static>>, draw: impl FnOnce(&mut Self)) {
        let depth = self.path.len();
        self.path.extend(steps);
        draw(self);
        self.path.truncate(depth);
    }
}
