//! One part of a class or a ship.

use curtain_shared::inherit::Resolved;
use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Group, Refers};
use egui::Ui;

use crate::context::Context;
use crate::edits::assembly;
use crate::edits::parts::behaviour_path;
use crate::widgets;

pub fn show(ui: &mut Ui, cx: &mut Context, owner: &Part, class: &Resolved, name: &str) {
    let (from, part) = class.parts[name];
    widgets::heading(ui, "Part", |_| {});
    let is_own = owner.is_in(cx.project);
    if is_own && from > 0 {
        let ancestor = class.lineage[from].name;
        widgets::note(ui, &format!("This part is inherited from {ancestor}. A change here overrides it."));
    }
    let mut form = cx.form([behaviour_path(owner), path!["parts", name]].concat()).in_class(class);
    let mut draft = part.clone();
    form.is_locked = !is_own;
    form.mention_problems();
    if from == 0 {
        form.key_row(ui, name, Refers::Part);
    }
    if matches!(owner, Part::Named(Folder::Ships, _)) {
        form.fields_in(ui, &mut draft, |group| group.is_in_form() && group != Group::Damage);
    } else {
        form.fields(ui, &mut draft);
    }
    if let Some(label) = form.changed.take() {
        let owner = owner.clone();
        let name = name.to_owned();
        cx.edit(&label, move |project, _| {
            if let Some(part) = assembly::part_mut(project, &owner, &name) {
                *part = draft;
            }
        });
    }
    cx.answer(form);
}
