//! The selected step of a pattern, or else its description, parameters and variables.

use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use egui::Ui;

use crate::context::Context;
use crate::edits::{parts, steps};
use crate::form::kind_name;
use crate::widgets::{self, Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context, name: &str) {
    let (Some(scope), Some(pattern)) = (cx.project.pattern(name), parts::pattern(cx.project, name)) else { return };
    let part = Part::Named(Folder::Patterns, name.to_owned());
    let is_own = part.is_in(cx.project);
    let step = cx.step.and_then(|path| steps::get(steps::root_of(cx.project, path), path));
    match step {
        Some(step) => widgets::heading(ui, &kind_name(step), |ui| {
            if icon_button(ui, Icon::Pattern, "Show the pattern's parameters and variables").clicked() {
                cx.workspace.step = None;
            }
        }),
        None => widgets::heading(ui, "Pattern", |ui| super::part_button(ui, cx, Folder::Patterns, name)),
    }
    if !is_own {
        widgets::note(ui, "A built-in pattern cannot be changed. Edit a copy, or set its parameters where it is used.");
    }
    let mut form = cx.form(part.path()).in_class(&scope);
    form.is_locked = !is_own;
    cx.edit_in_form(form, pattern, |form, draft| {
        if step.is_some() {
            form.selected_step_fields(ui, draft);
        } else {
            form.mention_problems();
            form.key_row(ui, name, Refers::Pattern);
            form.fields(ui, draft);
        }
    });
    if step.is_none() {
        super::used_by(ui, cx, &Named::new(Refers::Pattern, name));
    }
}
