//! The project's sounds and images, as files.

use curtain_shared::builtin::builtin;
use curtain_shared::media::sound::SoundFacts;
use curtain_shared::model::{Asset, AssetKind, Map, SoundSettings};
use curtain_shared::path;
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use egui::collapsing_header::{CollapsingState, paint_default_icon};
use egui::{Align, Layout, Ui};

use crate::context::{Command, Context, Prompt, Request};
use crate::form::scoped;
use crate::widgets::{self, Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let hint = "Drop an image, a sound or a font on the window, or put it in the project's folder.";
    super::page(ui, "Sounds and files", hint, |ui| {
        if ui.add(widgets::labelled_button(Icon::Add, "Add a file…")).clicked() {
            cx.command(Command::AddAsset);
        }
        let own = &cx.project.assets;
        for (kind, title) in
            [(AssetKind::Sound, "Sounds and music"), (AssetKind::Image, "Images"), (AssetKind::Font, "Fonts")]
        {
            ui.add_space(8.0);
            widgets::heading(ui, title, |_| {});
            if of_kind(own, kind).next().is_none() {
                widgets::note(ui, "None of the project's own yet.");
            }
            for (path, asset) in of_kind(own, kind) {
                scoped(ui, path, |ui| match kind {
                    AssetKind::Sound => sound(ui, cx, path, asset),
                    AssetKind::Font => _ = ui.horizontal(|ui| file(ui, cx, Refers::Font, path, asset)),
                    AssetKind::Image => _ = ui.horizontal(|ui| image(ui, cx, path, asset)),
                });
            }
        }
        ui.add_space(8.0);
        widgets::heading(ui, "Built-in sounds", |_| {});
        for (path, asset) in of_kind(&builtin().assets, AssetKind::Sound).filter(|(path, _)| !own.contains_key(*path)) {
            scoped(ui, path, |ui| sound(ui, cx, path, asset));
        }
    });
}

fn of_kind(assets: &Map<Asset>, kind: AssetKind) -> impl Iterator<Item = (&String, &Asset)> {
    assets.iter().filter(move |(path, _)| AssetKind::of(path) == Some(kind))
}

/// A sound's row, which folds out to its settings.
fn sound(ui: &mut Ui, cx: &mut Context, path: &str, asset: &Asset) {
    let settings_path = path!["sounds", path];
    let mut fold = CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with("settings"), false);
    if cx.reveal.is_some_and(|wanted| wanted.starts_with(&settings_path)) {
        fold.set_open(true);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let toggle = fold.show_toggle_button(ui, paint_default_icon);
        toggle.accessible_name(format!("Settings of {path}")).on_hover_text("Volume, pitch and loop");
        if icon_button(ui, Icon::Play, &format!("Listen to {path}")).clicked() {
            cx.requests.push(Request::Listen(path.to_owned()));
        }
        file(ui, cx, Refers::Sound, path, asset);
    });
    fold.show_body_unindented(ui, |ui| ui.indent("form", |ui| sound_settings(ui, cx, path, asset)));
    fold.store(ui.ctx());
}

fn sound_settings(ui: &mut Ui, cx: &mut Context, path: &str, asset: &Asset) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let before = cx.project.sounds.get(path).cloned().unwrap_or_default();
    let mut draft = before.clone();
    let mut form = cx.form(path!["sounds", path]);
    form.fields(ui, &mut draft);
    match asset.sound_facts() {
        Ok(facts) => {
            // A point that is switched on starts where the loop has been.
            let looped = facts.loop_with(&before);
            if before.loop_start.is_none() && draft.loop_start.is_some() {
                draft.loop_start = Some(facts.seconds(looped.start));
            }
            if before.loop_end.is_none() && draft.loop_end.is_some() {
                draft.loop_end = Some(facts.seconds(looped.end));
            }
            widgets::note(ui, &describe(&facts, &before));
        }
        Err(cause) => widgets::note(ui, &cause.to_string()),
    }
    ui.add_space(4.0);
    if let Some(label) = form.changed.take() {
        let path = path.to_owned();
        cx.edit(&label, move |project, _| {
            if draft == SoundSettings::default() {
                project.sounds.shift_remove(&path);
            } else {
                project.sounds.insert(path, draft);
            }
        });
    }
    cx.answer(form);
}

fn describe(facts: &SoundFacts, settings: &SoundSettings) -> String {
    let looped = facts.loop_with(settings);
    let [length, start, end] = [facts.length, looped.start, looped.end].map(|frames| facts.seconds(frames));
    format!(
        "It lasts {length:.2} s. As music it repeats {start:.2} to {end:.2} s. \
         Move a point while you listen to hear the seam."
    )
}

fn image(ui: &mut Ui, cx: &mut Context, path: &str, asset: &Asset) {
    let stem = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let image = path.to_owned();
    ui.spacing_mut().item_spacing.x = 2.0;
    let makes_tileset = icon_button(ui, Icon::Grid, &format!("Make a tileset of {path}")).clicked();
    let makes_sprite = icon_button(ui, Icon::Image, &format!("Make a sprite of {path}")).clicked();
    if makes_tileset {
        cx.edit("Add a tileset", move |project, workspace| workspace.add_tileset(project, &stem, &image));
    } else if makes_sprite {
        cx.edit("Add a sprite", move |project, workspace| workspace.add_sprite(project, &stem, &image));
    }
    file(ui, cx, Refers::Image, path, asset);
}

/// The rest of a row: the file's name, its size, and a button to delete it if it is the project's own.
fn file(ui: &mut Ui, cx: &mut Context, refers: Refers, path: &str, asset: &Asset) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if cx.project.assets.contains_key(path) && icon_button(ui, Icon::Delete, &format!("Delete {path}")).clicked() {
            cx.prompt(Prompt::Delete(Named::new(refers, path)));
        }
        ui.weak(format!("{} KB", asset.bytes().len().div_ceil(1024)));
        if cx.project.sounds.contains_key(path) {
            ui.weak("adjusted ·");
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(path).truncate()));
    });
}
