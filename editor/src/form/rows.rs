//! The rows and folding sections that a form is laid out in.

use curtain_shared::reflect::Path;
use egui::collapsing_header::CollapsingState;
use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::collections::added_item_id;
use super::{Ask, Form};
use crate::widgets::Theme;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub label: &'a str,
    pub help: &'a str,
    pub standing: Standing,
    /// The editor goes under the label, at full width.
    pub tall: bool,
}

impl<'a> Row<'a> {
    pub fn plain(label: &'a str, help: &'a str) -> Self {
        Self { label, help, standing: Standing::Plain, tall: false }
    }
}

/// How a row's label looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Plain,
    Inherited,
    Overridden,
}

const ROW_HEIGHT: f32 = 21.0;
const SIDE_BUTTON: f32 = 22.0;

impl Form<'_> {
    pub(super) fn section(
        &mut self,
        ui: &mut Ui,
        title: &str,
        help: &str,
        open: bool,
        side: &mut dyn FnMut(&mut Ui),
        body: impl FnOnce(&mut Self, &mut Ui),
    ) {
        // What a search opens is as it was afterwards.
        let id = ui.scope_id().with(("section", self.is_searching()));
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, open || self.is_searching());
        let added = ui.data(|data| data.get_temp::<Path>(added_item_id()));
        if [self.reveal, added.as_ref()].into_iter().flatten().any(|wanted| wanted.starts_with(&self.path)) {
            state.set_open(true);
            if added.as_ref() == Some(&self.path) {
                ui.data_mut(|data| data.remove::<Path>(added_item_id()));
            }
        }
        let rect = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
        let (main, button) = rect.split_left_right_at_x(rect.right() - SIDE_BUTTON);
        in_rect(ui, main, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            state
                .show_toggle_button(ui, egui::collapsing_header::paint_default_icon)
                .accessible_name(format!("Fold {title}"));
            let has_problem = self.problems.iter().any(|problem| problem.path.starts_with(&self.path));
            let text = if has_problem && !state.is_open() {
                RichText::new(title).color(Theme::of(ui).error)
            } else {
                RichText::new(title).strong()
            };
            let header = ui.add(egui::Label::new(text).truncate().sense(egui::Sense::CLICK));
            let header = if help.is_empty() { header } else { header.on_hover_text(help) };
            if header.clicked() {
                state.toggle(ui);
            }
        });
        in_rect(ui, button, side);
        self.show_problems(ui, rect);
        state.show_body_unindented(ui, |ui| ui.indent("body", |ui| body(self, ui)));
        state.store(ui.ctx());
    }

    pub(super) fn row(
        &mut self,
        ui: &mut Ui,
        row: Row,
        editor: impl FnOnce(&mut Self, &mut Ui),
        side: &mut dyn FnMut(&mut Ui),
    ) {
        let rect = self.bare_row(ui, row, editor, side);
        self.show_problems(ui, rect);
    }

    pub(super) fn bare_row(
        &mut self,
        ui: &mut Ui,
        row: Row,
        editor: impl FnOnce(&mut Self, &mut Ui),
        side: &mut dyn FnMut(&mut Ui),
    ) -> Rect {
        let rect = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
        // Editors line up at every depth, as far as the labels leave room.
        let panel = ui.clip_rect().intersect(ui.max_rect().with_min_x(rect.left() - 60.0));
        let editor_left = (rect.right() - (panel.width() * 0.56).clamp(120.0, 300.0))
            .max(rect.left() + 56.0)
            .min(rect.right() - 60.0);
        let (label, rest) = rect.split_left_right_at_x(if row.tall { rect.right() - SIDE_BUTTON } else { editor_left });
        let (middle, button) = rest.split_left_right_at_x(rect.right() - SIDE_BUTTON);
        in_rect(ui, label.shrink2(vec2(2.0, 0.0)), |ui| {
            let text = match row.standing {
                Standing::Plain => RichText::new(row.label),
                Standing::Inherited => RichText::new(row.label).weak(),
                Standing::Overridden => RichText::new(row.label).color(Theme::of(ui).accent),
            };
            let label = ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));
            label.on_hover_ui(|ui| {
                ui.strong(row.label);
                ui.label(row.help);
            });
        });
        if row.standing == Standing::Overridden {
            ui.painter().vline(rect.left() - 2.0, rect.y_range().shrink(3.0), (2.0, Theme::of(ui).accent));
        }
        if row.tall {
            ui.horizontal(|ui| self.unless_locked(ui, editor));
        } else {
            let bottom = in_rect(ui, middle, |ui| {
                if row.standing == Standing::Inherited {
                    ui.multiply_opacity(0.82);
                }
                self.unless_locked(ui, editor);
            });
            // A formula wraps, and may have a remark under it.
            if bottom > rect.bottom() + 2.0 {
                ui.add_space(bottom - rect.bottom());
            }
        }
        in_rect(ui, button, side);
        rect
    }

    /// Draws widgets that change something. In a locked form they can still be read.
    fn unless_locked(&mut self, ui: &mut Ui, draw: impl FnOnce(&mut Self, &mut Ui)) {
        self.lock(ui);
        draw(self, ui);
    }

    pub(super) fn lock(&self, ui: &mut Ui) {
        if self.is_locked && ui.is_enabled() {
            ui.visuals_mut().disabled_alpha = 0.8;
            ui.disable();
        }
    }

    /// Marks a row whose value has a problem, and scrolls to it if it is being looked for.
    fn show_problems(&mut self, ui: &mut Ui, row: Rect) {
        if self.reveal == Some(&self.path) {
            ui.scroll_to_rect(row, Some(Align::Center));
        }
        if let Some(problem) = self.problems.iter().find(|problem| problem.path == self.path) {
            let colour = Theme::of(ui).of_problem(problem);
            ui.painter().rect_stroke(row.expand2(vec2(2.0, 0.0)), 3.0, (1.0, colour), egui::StrokeKind::Inside);
        }
        self.mention_problems();
    }

    /// Has what is wrong with the value as a whole said at the foot of the panel, where that moves no row.
    pub fn mention_problems(&mut self) {
        let own = self.problems.iter().filter(|problem| problem.path == self.path);
        self.asks.extend(own.take(3).cloned().map(Ask::Mention));
    }
}

/// Draws in a part of a row that has been allocated already, so that nothing can widen the panel.
/// Returns the y at which the drawing ends.
fn in_rect(ui: &mut Ui, rect: Rect, draw: impl FnOnce(&mut Ui)) -> f32 {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    child.shrink_clip_rect(rect.expand(1.0).with_max_y(f32::INFINITY));
    draw(&mut child);
    child.min_rect().bottom()
}
