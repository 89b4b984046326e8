//! Moving a step by dragging it.

use curtain_shared::model::PatternStep;
use curtain_shared::reflect::Path;
use egui::{Response, Ui, vec2};

use super::INDENT;
use super::sentence::branches;
use crate::edits::steps::{self, Edit};
use crate::form::{Ask, Form};
use crate::widgets::Theme;

/// The step that is being dragged.
pub(super) struct Dragged(pub Path);

const SCROLLING_EDGE: f32 = 18.0;

impl Form<'_> {
    /// A step that is dropped on another goes before it, into it or after it, by the height at which it is let go.
    pub(super) fn drop_on_step(&mut self, ui: &Ui, row: &Response, step: &PatternStep) {
        if !row.contains_pointer() {
            return;
        }
        let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
        let rect = row.rect;
        let down = (pointer.y - rect.top()) / rect.height();
        let inner = branches(step).into_iter().next().filter(|first| {
            let is_shown = first.is_expected || steps::list_at(step, &first.path).is_some_and(|list| !list.is_empty());
            down > 0.35 && (is_shown || down < 0.65)
        });
        match inner {
            Some(first) => {
                let place = steps::place_in(&[&self.path[..], &first.path].concat(), 0);
                self.take_drop(ui, row, place, rect.left_bottom() + vec2(INDENT * 2.0, 0.0));
            }
            None if down < 0.5 => self.take_drop(ui, row, self.path.clone(), rect.left_top()),
            None => self.take_drop(ui, row, steps::after(&self.path), rect.left_bottom()),
        }
    }

    /// Shows with a line from `mark` where the dragged step would go, and moves it there when it is let go.
    pub(super) fn take_drop(&mut self, ui: &Ui, target: &Response, place: Path, mark: egui::Pos2) {
        let Some(dragged) = target.dnd_hover_payload::<Dragged>() else { return };
        if place.starts_with(&dragged.0) {
            return;
        }
        let accent = Theme::of(ui).accent;
        ui.painter().hline(mark.x..=target.rect.right(), mark.y, (2.0, accent));
        ui.painter().circle_filled(mark, 3.5, accent);
        if target.dnd_release_payload::<Dragged>().is_some() {
            self.asks.push(Ask::EditSteps(Edit::Move { from: dragged.0.clone(), place }));
        }
    }
}

/// Scrolls while a step is held near the top or the bottom of what shows.
pub(super) fn scroll_at_edges(ui: &Ui) {
    let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
    let calm = ui.clip_rect().y_range().shrink(SCROLLING_EDGE);
    let beyond = calm.clamp(pointer.y) - pointer.y;
    if beyond != 0.0 && egui::DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx()) {
        ui.scroll_with_delta_animation(
            vec2(0.0, beyond.clamp(-40.0, 40.0) / 2.0),
            egui::style::ScrollAnimation::none(),
        );
        ui.ctx().request_repaint();
    }
}
