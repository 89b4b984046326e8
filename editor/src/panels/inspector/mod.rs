//! The inspector: the fields of whatever is selected.

mod behaviour;
mod events;
mod handles;
mod part;
mod pattern;
mod stage;

use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Group, Path, Refers};
use curtain_shared::uses::Named;
use egui::Ui;

use crate::context::{Context, Prompt, View};
use crate::form::{describe_path, scoped};
use crate::playtest::preview::Preview;
use crate::widgets::{self, Icon, icon_button};

pub use behaviour::show_handles;

/// Without `with_handles`, those of a class or a ship are in another panel.
pub fn show(ui: &mut Ui, cx: &mut Context, preview: &mut Preview, with_handles: bool) {
    let view = cx.workspace.view.clone();
    search(ui, cx);
    let space = ui.available_rect_before_wrap();
    let mut body = ui.new_child(egui::UiBuilder::new().max_rect(space));
    body.shrink_clip_rect(space.expand2(egui::vec2(6.0, 0.0)));
    // Each thing has its own folds, and is shown from its top.
    let step = if matches!(view, View::Pattern(_)) { cx.step } else { None };
    let shown = (view.clone(), cx.workspace.piece.clone(), step, cx.workspace.selection.is_empty());
    let thing = egui::IdSalt::new((&shown, cx.query));
    let shown_id = ui.scope_id().with("shown");
    let before = ui.data(|data| data.get_temp(shown_id)).unwrap_or(thing);
    ui.data_mut(|data| data.insert_temp(shown_id, thing));
    let area = egui::ScrollArea::vertical().id_salt(&shown).auto_shrink(false);
    let area = if before == thing { area } else { area.vertical_scroll_offset(0.0) };
    area.show(&mut body, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        scoped(ui, &shown, |ui| match (&view, view.owner()) {
            (_, Some(owner)) => behaviour::show(ui, cx, &owner, with_handles),
            (View::Pattern(name), _) => pattern::show(ui, cx, name),
            (View::Tileset(name), _) => tileset(ui, cx, name),
            (View::Hud, _) => hud(ui, cx),
            (View::Sprites, _) => sprite(ui, cx),
            (View::Stage, _) if !cx.workspace.selection.is_empty() => events::show(ui, cx, preview),
            (View::Stage, _) if cx.opened_wave.is_some() => events::show_open_wave(ui, cx),
            _ => stage::show(ui, cx),
        });
        ui.add_space(super::problems::ROOM_FOR_MENTIONS);
    });
    ui.advance_cursor_after_rect(space);
}

pub fn search_id() -> egui::Id {
    egui::Id::unique("search for fields")
}

/// The field that narrows the forms below it.
pub fn search(ui: &mut Ui, cx: &mut Context) {
    const HINT: &str = "Find a field";
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let query = &mut cx.workspace.query;
            let clear = egui::Button::new(Icon::Remove.image()).image_tint_follows_text_color(true).frame(false);
            let clear = ui.add_visible(!query.is_empty(), clear);
            let field = egui::TextEdit::singleline(query).id(search_id()).hint_text(HINT).desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name(HINT);
            let is_cancelled = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape));
            if clear.accessible_name("Show every field").clicked() || is_cancelled {
                query.clear();
            }
        });
    });
}

fn tileset(ui: &mut Ui, cx: &mut Context, name: &str) {
    let Some(tileset) = cx.project.tilesets.get(name) else { return };
    widgets::heading(ui, "Tileset", |ui| part_button(ui, cx, Folder::Tilesets, name));
    cx.edit_in_form(cx.form(path!["tilesets", name]), &**tileset, |form, draft| {
        form.key_row(ui, name, Refers::Tileset);
        form.fields(ui, draft);
    });
}

fn hud(ui: &mut Ui, cx: &mut Context) {
    let scope = cx.project.game_scope();
    let hud = &*cx.project.hud;
    let Some((index, element)) = cx.workspace.element.and_then(|index| Some((index, hud.elements.get(index)?))) else {
        widgets::heading(ui, "HUD", |_| {});
        cx.edit_in_form(cx.form(path!["hud"]).in_class(&scope), hud, |form, draft| form.fields(ui, draft));
        return widgets::note(ui, "For a font of your own, drop a TTF or OTF file on the window.");
    };
    widgets::heading(ui, "Element", |_| {});
    let form = cx.form(path!["hud", "elements", index]).in_class(&scope);
    scoped(ui, index, |ui| cx.edit_in_form(form, element, |form, draft| form.fields(ui, draft)));
}

fn sprite(ui: &mut Ui, cx: &mut Context) {
    let name = cx.workspace.sprite.clone();
    let Some(sprite) = cx.project.sprites.get(&name) else {
        return widgets::empty_state(ui, "Choose a sprite, or drop an image on the window to make one.");
    };
    widgets::heading(ui, "Sprite", |ui| {
        if icon_button(ui, Icon::Delete, "Delete the sprite").clicked() {
            cx.prompt(Prompt::Delete(Named::new(Refers::Sprite, &name)));
        }
        if icon_button(ui, Icon::Duplicate, "Another sprite from this image").clicked() {
            let copy = sprite.clone();
            let name = cx.project.sprites.unused_name(&name);
            cx.edit("Duplicate sprite", move |project, workspace| {
                project.sprites.insert(name.clone(), copy);
                workspace.sprite = name;
            });
        }
    });
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 110.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 4.0, widgets::theme::OVER_ART.canvas);
    let age = if response.hovered() { (ui.input(|input| input.time) * 60.0) as u32 } else { 0 };
    curtain_view::art::SpriteArt::of(cx.project, sprite).paint(ui.painter(), rect.shrink(6.0), age, 3.0);
    if response.on_hover_text("It animates while the pointer is here").hovered() {
        ui.ctx().request_repaint();
    }
    ui.add_space(4.0);
    scoped(ui, &name, |ui| {
        cx.edit_in_form(cx.form(path!["sprites", name.as_str()]), sprite, |form, draft| {
            form.key_row(ui, &name, Refers::Sprite);
            if draft.tag.is_some() {
                form.fields_in(ui, draft, |group| group.is_in_form() && group != Group::Cutting);
            } else {
                form.fields(ui, draft);
            }
        });
    });
}

/// A button with the menu that the project tree has for the same part.
pub fn part_button(ui: &mut Ui, cx: &mut Context, folder: Folder, name: &str) {
    let button = icon_button(ui, Icon::More, &format!("Options for this {}", folder.noun()));
    egui::Popup::menu(&button).show(|ui| super::project::part_menu(ui, cx, folder, name));
}

/// The places that use something, each a link.
pub fn used_by(ui: &mut Ui, cx: &mut Context, named: &Named) {
    ui.add_space(6.0);
    egui::CollapsingHeader::new("Where it is used").show(ui, |ui| {
        // Finding them walks the whole project, so it is done once for each edit.
        let id = ui.scope_id().with("uses");
        let revision = cx.document.revision();
        let known = ui.data(|data| data.get_temp::<(u64, Vec<Path>)>(id)).filter(|(known, _)| *known == revision);
        let (_, uses) = known.unwrap_or_else(|| (revision, named.uses(cx.project).into_iter().take(200).collect()));
        if uses.is_empty() {
            ui.weak("Nowhere yet");
        }
        for path in uses.iter().filter(|path| Part::of_path(path).is_some()) {
            let text = egui::RichText::new(describe_path(cx.project, &path[..path.len() - 1]))
                .color(ui.visuals().hyperlink_color);
            if ui.add(egui::Button::new(text).frame(false).truncate()).clicked() {
                cx.workspace.go_to(cx.project, path);
            }
        }
        ui.data_mut(|data| data.insert_temp(id, (revision, uses)));
    });
}
