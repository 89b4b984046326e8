//! The menus of a list of steps.

use curtain_shared::model::PatternStep;
use curtain_shared::reflect::{Model, Path, Shape, words};
use egui::Ui;

use super::sentence::branches;
use crate::edits::steps::{self, Edit};
use crate::form::{Ask, Clipboard, Form};
use crate::widgets::{Icon, labelled_button};

impl Form<'_> {
    /// Every kind of step, to add at a place.
    pub fn add_step_menu(&mut self, ui: &mut Ui, place: &Path) {
        let Shape::Choice(info) = PatternStep::declared_shape() else { return };
        let variable = self.class.and_then(|class| class.variable_names().next()).unwrap_or_default();
        ui.set_width(230.0);
        ui.columns(2, |columns| {
            for (index, variant) in info.variants.iter().enumerate() {
                let ui = &mut columns[index * 2 / info.variants.len()];
                if ui.button(words(variant.name)).on_hover_text(variant.help).clicked() {
                    let steps = vec![steps::new_step(index, variable)];
                    self.asks.push(Ask::EditSteps(Edit::Insert { place: place.clone(), steps }));
                }
            }
        });
    }

    /// For the step that is being drawn, in a list of `count`.
    pub(super) fn step_menu(&mut self, ui: &mut Ui, step: &PatternStep, count: usize) {
        let path = self.path.clone();
        let Some((list, index)) = steps::split(&path) else { return };
        let mut clipboard = vec![("Copy", Clipboard::Copy)];
        if !self.is_locked {
            ui.menu_button("Add after it", |ui| self.add_step_menu(ui, &steps::after(&path)));
            if let Some(first) = branches(step).first() {
                let title = if matches!(step, PatternStep::Fire(_)) { "Add to its bullet" } else { "Add inside it" };
                let place = steps::place_in(&[&path[..], &first.path].concat(), 0);
                ui.menu_button(title, |ui| self.add_step_menu(ui, &place));
            }
            ui.separator();
            clipboard.extend([("Cut", Clipboard::Cut), ("Paste after it", Clipboard::Paste)]);
        }
        for (text, what) in clipboard {
            if ui.button(text).clicked() {
                self.asks.extend([Ask::SelectStep(path.clone()), Ask::Clipboard(what)]);
            }
        }
        if self.is_locked {
            return;
        }
        ui.separator();
        let move_to = |index| Edit::Move { from: path.clone(), place: steps::place_in(list, index) };
        for (icon, text, is_enabled, edit) in [
            (Icon::Up, "Move up", index > 0, move_to(index.saturating_sub(1))),
            (Icon::Down, "Move down", index + 1 < count, move_to(index + 2)),
            (Icon::Duplicate, "Duplicate", true, Edit::Duplicate(path.clone())),
            (Icon::Delete, "Delete", true, Edit::Remove(path.clone())),
        ] {
            if ui.add_enabled(is_enabled, labelled_button(icon, text)).clicked() {
                self.asks.push(Ask::EditSteps(edit));
            }
        }
    }
}
