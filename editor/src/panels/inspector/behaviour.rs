//! A class or a ship: the whole, one state, or what holds in any state.

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Class, Map, State};
use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Group, Refers};
use curtain_shared::uses::Named;
use egui::{RichText, Ui};

use super::handles::Handles;
use crate::context::{Context, Piece, Prompt};
use crate::edits::parts::{self, behaviour_path};
use crate::form::Form;
use crate::widgets::{self, Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context, owner: &Part) {
    let (Some(resolved), Part::Named(folder, name)) = (parts::resolve(cx.project, owner), owner) else { return };
    if let Piece::Part(part) = &cx.workspace.piece
        && let Some((part, _)) = resolved.parts.get_key_value(part.as_str())
    {
        return super::part::show(ui, cx, owner, &resolved, part);
    }
    let is_own = owner.is_in(cx.project);
    let state = if let Piece::State(state) = &cx.workspace.piece {
        resolved.states.get_key_value(state.as_str())
    } else {
        None
    };
    let title = match state {
        Some((_, (_, state))) if state.card.is_some() => "Card",
        Some(_) => "State",
        None if cx.workspace.piece == Piece::AnyState => "In any state",
        None => folder.noun(),
    };
    widgets::heading(ui, title, |ui| match state {
        Some((state, (0, _))) if is_own && icon_button(ui, Icon::Delete, "Delete the state").clicked() => {
            cx.prompt(Prompt::Delete(Named { owner: Some(owner.clone()), ..Named::new(Refers::State, state) }));
        }
        Some(_) => {}
        None => super::part_button(ui, cx, *folder, name),
    });
    if !is_own {
        widgets::note(ui, "A built-in class cannot be changed. Extend it, or customise it for this project.");
    }
    if is_own && let Some((state_name, (1.., state))) = state {
        offer_override(ui, cx, owner, &resolved, state_name, state);
    }

    let mut form = cx.form(behaviour_path(owner)).in_class(&resolved);
    let mut draft = resolved.class().clone();
    let is_inherited = state.is_some_and(|(_, (from, _))| *from > 0);
    form.is_locked = !is_own || is_inherited;
    match state {
        Some((name, (_, state))) => state_fields(ui, &mut form, &resolved, &mut draft, name, state),
        None if cx.workspace.piece == Piece::AnyState => {
            let in_any_state = |group| group == Group::AnyState;
            form.fields_in(ui, &mut draft, in_any_state);
            class_handles(ui, &mut form, &resolved, &mut draft, |handles, ui, draft| {
                handles.fields(ui, draft, in_any_state);
            });
        }
        None if *folder == Folder::Ships => {
            ship_fields(ui, cx, name, &resolved);
            form.fields_in(ui, &mut draft, |group| group.is_in_form() && group != Group::NotForShips);
        }
        None => {
            form.mention_problems();
            form.key_row(ui, name, Refers::Class);
            form.fields(ui, &mut draft);
            class_handles(ui, &mut form, &resolved, &mut draft, |handles, ui, draft| {
                handles.fields(ui, draft, Group::is_in_form);
            });
        }
    }
    if let Some(label) = form.changed.take() {
        cx.replace(&label, behaviour_path(owner), draft);
    }
    cx.answer(form);
    if *folder == Folder::Classes && state.is_none() {
        super::used_by(ui, cx, &Named::new(Refers::Class, name));
    }
}

/// The handles of a class's parameters, and those that `more` adds.
fn class_handles(
    ui: &mut Ui,
    form: &mut Form,
    resolved: &Resolved,
    draft: &mut Class,
    more: impl FnOnce(&mut Handles, &Ui, &mut Class),
) {
    handles_section(ui, form, |ui, form| {
        Handles::show(ui, form.project(), resolved, &draft.values.clone(), form, |handles, ui| {
            // A ship has a hitbox of its own, and does not aim.
            let is_ship = resolved.lineage[0].name.is_empty();
            if !is_ship {
                handles.parameters(ui, resolved, &mut draft.values);
            }
            more(handles, ui, draft);
        });
    });
}

fn handles_section(ui: &mut Ui, form: &mut Form, show: impl FnOnce(&mut Ui, &mut Form)) {
    if form.is_searching() {
        return;
    }
    ui.add_space(4.0);
    let header = egui::CollapsingHeader::new(RichText::new("Hitbox and aim").strong()).default_open(true);
    header.show_unindented(ui, |ui| ui.add_enabled_ui(!form.is_locked, |ui| show(ui, form)));
}

fn offer_override(ui: &mut Ui, cx: &mut Context, owner: &Part, resolved: &Resolved, name: &str, state: &State) {
    widgets::note(ui, &format!("This state is inherited from {}.", resolved.lineage[resolved.states[name].0].name));
    if ui.button("Override it here").clicked() {
        let owner = owner.clone();
        let name = name.to_owned();
        let state = state.clone();
        cx.edit("Override a state", move |project, _| {
            if let Some(class) = parts::behaviour_mut(project, &owner) {
                class.states.insert(name, state);
            }
        });
    }
    ui.add_space(4.0);
}

fn state_fields(ui: &mut Ui, form: &mut Form, resolved: &Resolved, class: &mut Class, name: &str, state: &State) {
    let mut draft = state.clone();
    form.key_row(ui, name, Refers::State);
    form.below(ui, Some("states".into()), |form, ui| {
        form.below(ui, Some(name.into()), |form, ui| {
            form.mention_problems();
            if resolved.lineage[0].name.is_empty() {
                form.fields_in(ui, &mut draft, |group| group.is_in_form() && group != Group::NotForShips);
            } else {
                form.fields(ui, &mut draft);
            }
        });
    });
    class_handles(ui, form, resolved, class, |handles, ui, _| handles.fields(ui, &mut draft, Group::is_in_form));
    if let Some(own) = class.states.get_mut(name) {
        *own = draft;
    }
}

fn ship_fields(ui: &mut Ui, cx: &mut Context, name: &str, resolved: &Resolved) {
    let Some(ship) = cx.project.ships.get(name) else { return };
    cx.edit_in_form(cx.form(path!["ships", name]).in_class(resolved), &**ship, |form, draft| {
        form.mention_problems();
        form.key_row(ui, name, Refers::Ship);
        form.fields(ui, draft);
        handles_section(ui, form, |ui, form| {
            Handles::show(ui, form.project(), resolved, &Map::default(), form, |handles, ui| {
                handles.fields(ui, draft, Group::is_in_form);
            });
        });
    });
}
