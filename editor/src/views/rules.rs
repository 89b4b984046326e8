//! A rule or an item, as a page beside the playtest.

use curtain_shared::model::Item;
use curtain_shared::part::{Content, Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Refers, Reflect};
use curtain_shared::uses::Named;
use egui::Ui;

use crate::context::{Context, NamePurpose, Prompt};
use crate::form::{Form, scoped};
use crate::panels::inspector::{part_button, used_by};
use crate::widgets;

pub fn show_rule(ui: &mut Ui, cx: &mut Context, name: &str) {
    let Some(rule) = cx.project.rules.get(name) else { return };
    let scope = cx.project.game_scope();
    super::page(ui, name, "How the game reacts to what happens in it.", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::heading(ui, "Rule", |ui| part_button(ui, cx, Folder::Rules, name));
        cx.edit_in_form(cx.form(path!["rules", name]).in_class(&scope), &**rule, |form, draft| {
            form.fields(ui, draft);
            field_named(ui, form, draft, "reactions");
        });
        ui.add_space(10.0);
        widgets::heading(ui, "Shared by all rules, enemies and patterns", |_| {});
        scoped(ui, "variables", |ui| {
            cx.edit_in_form(cx.form(path!["settings"]), &*cx.project.settings, |form, draft| {
                field_named(ui, form, draft, "variables");
            });
        });
    });
}

pub fn show_item(ui: &mut Ui, cx: &mut Context, name: &str) {
    let Some(item) = cx.project.item(name) else { return };
    let scope = cx.project.game_scope();
    let is_own = cx.project.items.contains_key(name);
    super::page(ui, name, "Something that the ship collects by touching it.", |ui| {
        if !is_own {
            ui.horizontal(|ui| built_in_buttons(ui, cx, name, &item));
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::heading(ui, "Item", |ui| part_button(ui, cx, Folder::Items, name));
        let mut form = cx.form(path!["items", name]).in_class(&scope);
        form.is_locked = !is_own;
        cx.edit_in_form(form, &*item, |form, draft| {
            form.key_row(ui, name, Refers::Item);
            form.fields(ui, draft);
        });
        used_by(ui, cx, &Named::new(Refers::Item, name));
    });
}

fn built_in_buttons(ui: &mut Ui, cx: &mut Context, name: &str, item: &Item) {
    let help = "Makes a copy of this name in the project, which then takes the built-in item's place";
    if widgets::primary_button(ui, "Customise").on_hover_text(help).clicked() {
        let part = Part::Named(Folder::Items, name.to_owned());
        let copy = Content::Items(item.clone().into());
        cx.edit("Customise an item", move |project, _| part.set(project, copy));
    }
    if ui.button("Edit a copy…").on_hover_text("A built-in item cannot be changed").clicked() {
        cx.prompt(Prompt::Name(NamePurpose::Duplicate(Folder::Items, name.to_owned())));
    }
}

fn field_named(ui: &mut Ui, form: &mut Form, record: &mut dyn Reflect, name: &str) {
    if let Some(index) = record.fields().iter().position(|field| field.name == name) {
        form.field(ui, record, index);
    }
}
