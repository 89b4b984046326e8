//! The project's sounds and images, as files.

use curtain_shared::model::AssetKind;
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use egui::Ui;

use crate::context::{Command, Context, Prompt, Request, View};
use crate::edits::assets::{add_sprite, add_tileset};
use crate::widgets::{self, Icon, icon_button};

pub fn show(ui: &mut Ui, cx: &mut Context) {
    super::page(
        ui,
        "Sounds and files",
        "Drop an image or a sound on the window, or put it in the project's folder.",
        |ui| {
            if ui.add(widgets::labelled_button(Icon::Add, "Add a file…")).clicked() {
                cx.command(Command::AddAsset);
            }
            for (kind, title) in [(AssetKind::Sound, "Sounds and music"), (AssetKind::Image, "Images")] {
                ui.add_space(8.0);
                widgets::heading(ui, title, |_| {});
                let mut files =
                    cx.project.assets.iter().filter(|(path, _)| AssetKind::of(path) == Some(kind)).peekable();
                if files.peek().is_none() {
                    widgets::note(ui, "None of the project's own yet.");
                }
                for (path, asset) in files {
                    ui.horizontal(|ui| file(ui, cx, kind, path, asset.bytes().len()));
                }
            }
        },
    );
}

fn file(ui: &mut Ui, cx: &mut Context, kind: AssetKind, path: &str, bytes: usize) {
    let stem = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    ui.spacing_mut().item_spacing.x = 2.0;
    if kind == AssetKind::Sound && icon_button(ui, Icon::Play, &format!("Listen to {path}")).clicked() {
        cx.requests.push(Request::Listen(path.to_owned()));
    }
    if kind == AssetKind::Image {
        let name = stem.clone();
        let image = path.to_owned();
        if icon_button(ui, Icon::Grid, &format!("Make a tileset of {path}")).clicked() {
            cx.edit("Add a tileset", move |project, workspace| {
                workspace.open(View::Tileset(add_tileset(project, &name, &image)));
            });
        }
        let image = path.to_owned();
        if icon_button(ui, Icon::Image, &format!("Make a sprite of {path}")).clicked() {
            cx.edit("Add a sprite", move |project, workspace| {
                workspace.sprite = add_sprite(project, &stem, &image);
                workspace.open(View::Sprites);
            });
        }
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if icon_button(ui, Icon::Delete, &format!("Delete {path}")).clicked() {
            cx.prompt(Prompt::Delete(Named::new(
                if kind == AssetKind::Image { Refers::Image } else { Refers::Sound },
                path,
            )));
        }
        ui.weak(format!("{} KB", bytes.div_ceil(1024)));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(path).truncate())
        });
    });
}
