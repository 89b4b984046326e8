//! Images cut into cells: tilesets and sprites.

use curtain_shared::model::{Asset, Pair, Sprite, Terrain, TerrainLayout, TileAnimation, TileFrame, Tileset};
use curtain_shared::part::Folder;
use curtain_shared::path;
use egui::Ui;

use crate::context::{Command, Context};
use crate::edits::tiles::Area;
use crate::form::sprite_groups;
use crate::widgets::sheet::{Sheet, pair};
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct SheetView {
    /// The selected tiles, with their tileset.
    selected: Option<(String, Area)>,
    choosing: Cells,
}

/// Which of a sprite's lists of cells a drag over its sheet fills.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Cells {
    #[default]
    Frames,
    Banking,
    Facing,
}

impl Cells {
    fn of(self, sprite: &mut Sprite) -> &mut Vec<Pair> {
        match self {
            Self::Frames => &mut sprite.frames,
            Self::Banking => &mut sprite.banking,
            Self::Facing => &mut sprite.facing,
        }
    }
}

fn area_at(corner: Pair, size: Pair) -> Area {
    Area::at((corner.0.min(100_000) as i32, corner.1.min(100_000) as i32), size)
}

impl SheetView {
    pub fn show_tileset(&mut self, ui: &mut Ui, cx: &mut Context, name: &str) {
        let Some(tileset) = cx.project.tilesets.get(name) else { return };
        let selected = self.selected.as_ref().filter(|(known, _)| known == name).map(|(_, area)| *area);
        super::toolbar(ui, |ui| tileset_tools(ui, cx, name, tileset, selected));
        egui::ScrollArea::both().auto_shrink(false).content_margin(10).show(ui, |ui| {
            let Some(sheet) = Sheet::show(ui, cx.project, tileset, "Sheet", 20.0) else { return };
            for tile in &tileset.solid {
                sheet.badge(ui, area_at(*tile, Pair(1, 1)), Icon::Locked, OVER_ART.stopped);
            }
            for animation in &tileset.animations {
                sheet.badge(ui, area_at(animation.tile, Pair(1, 1)), Icon::Play, OVER_ART.good);
            }
            for terrain in &tileset.terrains {
                sheet.outline(ui, area_at(terrain.at, terrain.layout.size()), OVER_ART.waiting);
                sheet.label(ui, area_at(terrain.at, Pair(1, 1)), &terrain.name, OVER_ART.waiting);
            }
            if let Some(area) = sheet.dragged.or(selected) {
                sheet.outline(ui, area, OVER_ART.accent);
                self.selected = Some((name.to_owned(), area));
            }
            if sheet.hovered {
                cx.workspace.hint = "Drag over tiles, then make them solid, an animation or a terrain";
            }
        });
    }

    pub fn show_sprites(&mut self, ui: &mut Ui, cx: &mut Context) {
        let project = cx.project;
        if !project.sprites.contains_key(&cx.workspace.sprite) {
            cx.workspace.sprite = project.sprites.keys().next().cloned().unwrap_or_default();
        }
        super::page(
            ui,
            "Sprites",
            "The project's own. Rename one to a built-in sprite's name to replace that.",
            |ui| {
                if ui.add(widgets::labelled_button(Icon::Add, "Add an image…")).clicked() {
                    cx.command(Command::AddAsset);
                }
                let names: Vec<_> = project.sprites.keys().map(String::as_str).collect();
                if let Some(name) = sprite_groups(ui, project, &names, &cx.workspace.sprite, "") {
                    cx.workspace.sprite = name;
                }
                let name = cx.workspace.sprite.clone();
                let Some(sprite) = project.sprites.get(&name) else { return };
                ui.add_space(6.0);
                choose_tag(ui, cx, &name, sprite);
                ui.horizontal(|ui| {
                    for (cells, label) in
                        [(Cells::Frames, "Animation"), (Cells::Banking, "Banking"), (Cells::Facing, "Facing")]
                    {
                        if widgets::tab(ui, label, self.choosing == cells) {
                            self.choosing = cells;
                        }
                    }
                });
                let can_choose = sprite.tag.is_none() || self.choosing != Cells::Frames;
                let hint = match self.choosing {
                    Cells::Frames if can_choose => {
                        "Set the size of a frame in the inspector, then drag over the cells to show in turn."
                    }
                    Cells::Frames => &format!(
                        "Its size, frames and times follow the project's {} whenever that is saved.",
                        sprite.image
                    ),
                    Cells::Banking => {
                        "Drag over the cells that it shows as it moves sideways, from hard left to hard right."
                    }
                    Cells::Facing => "Drag over the cells that it shows for each way that it faces, clockwise from up.",
                };
                widgets::note(ui, hint);
                let mut draft = sprite.clone();
                let mut sprite = sprite.as_cut(project).into_owned();
                let cells = Tileset {
                    image: sprite.image.clone(),
                    tile: sprite.size,
                    margin: sprite.margin,
                    spacing: sprite.spacing,
                    ..Tileset::default()
                };
                let Some(sheet) = Sheet::show(ui, project, &cells, "Sheet", 4.0) else { return };
                let chosen = self.choosing.of(&mut sprite);
                for (number, cell) in chosen.iter().enumerate() {
                    sheet.outline(ui, area_at(*cell, Pair(1, 1)), OVER_ART.accent);
                    if !chosen[..number].contains(cell) {
                        sheet.label(ui, area_at(*cell, Pair(1, 1)), &(number + 1).to_string(), OVER_ART.accent);
                    }
                }
                if can_choose && let Some(area) = sheet.dragged {
                    if self.choosing != Cells::Frames {
                        // It has one kind of pose or the other.
                        draft.banking.clear();
                        draft.facing.clear();
                    }
                    *self.choosing.of(&mut draft) = area.cells().map(pair).collect();
                    cx.replace("Choose frames", path!["sprites", name.as_str()], draft);
                }
            },
        );
    }
}

/// For a sprite of an Aseprite file: which of the file's animations it shows.
fn choose_tag(ui: &mut Ui, cx: &mut Context, name: &str, sprite: &Sprite) {
    let sheet = cx.project.asset(&sprite.image).and_then(Asset::frame_sheet);
    if sheet.is_none() && sprite.tag.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label("Frames");
        for tag in sheet.into_iter().flat_map(|sheet| sheet.animations.keys()) {
            let label = if tag.is_empty() { "All frames" } else { tag };
            if ui.selectable_label(sprite.tag.as_ref() == Some(tag), label).clicked() {
                cx.replace("Choose a tag", path!["sprites", name], Sprite { tag: Some(tag.clone()), ..sprite.clone() });
            }
        }
        if ui.selectable_label(sprite.tag.is_none(), "Cut by hand").clicked() {
            cx.replace(
                "Cut by hand",
                path!["sprites", name],
                Sprite { tag: None, ..sprite.as_cut(cx.project).into_owned() },
            );
        }
    });
    let mut form = cx.form(path!["sprites", name, "tag"]);
    form.mention_problems();
    cx.answer(form);
}

fn tileset_tools(ui: &mut Ui, cx: &mut Context, name: &str, tileset: &Tileset, selected: Option<Area>) {
    let cells: Vec<_> = selected.into_iter().flat_map(Area::cells).map(pair).collect();
    let mut change = |label: &str, change: &dyn Fn(&mut Tileset)| {
        let mut draft = tileset.clone();
        change(&mut draft);
        cx.replace(label, path![Folder::Tilesets.name(), name], draft);
    };
    let button = |ui: &mut Ui, text: &str, enabled, help: &str| {
        ui.add_enabled(enabled, egui::Button::new(text)).on_hover_text(help).on_disabled_hover_text(help).clicked()
    };

    let is_solid = !cells.is_empty() && cells.iter().all(|cell| tileset.solid.contains(cell));
    if button(
        ui,
        if is_solid { "Make passable" } else { "Make solid" },
        !cells.is_empty(),
        "Solid tiles can crash the ship and stop shots. Each stage says which, under Solid tiles",
    ) {
        change("Change solid tiles", &|draft| {
            draft.solid.retain(|tile| !cells.contains(tile));
            if !is_solid {
                draft.solid.extend(&cells);
            }
        });
    }
    if button(
        ui,
        "Animate",
        cells.len() > 1,
        "Select two or more tiles: wherever the first is painted, they show in turn",
    ) {
        change("Animate tiles", &|draft| {
            draft.animations.retain(|animation| animation.tile != cells[0]);
            let frames = cells.iter().map(|tile| TileFrame { tile: *tile, ..TileFrame::default() }).collect();
            draft.animations.push(TileAnimation { tile: cells[0], frames });
        });
    }
    let layout =
        TerrainLayout::ALL.into_iter().find(|layout| selected.is_some_and(|area| area.size() == layout.size()));
    let help = "Select a 3×3 box of corners, edges and centre; 5×3 with inner corners to its right; or 4×4 with strips";
    if button(ui, "Make a terrain", layout.is_some(), help)
        && let Some(layout) = layout
    {
        change("Make a terrain", &|draft| {
            draft.terrains.push(Terrain {
                name: format!("terrain {}", draft.terrains.len() + 1),
                at: cells[0],
                layout,
            });
        });
    }
}
