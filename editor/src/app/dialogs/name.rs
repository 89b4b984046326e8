//! Naming something new, or renaming it.

use std::path::Path;

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{Class, Item, Map, Project, Sprite, Value};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::{Refers, words};
use curtain_shared::uses::{Named, known_names, rename_part};
use egui::Ui;

use super::{Outcome, choose, error_text, first_field};
use crate::app::Editor;
use crate::context::{ClassStart, NamePurpose, Workspace};
use crate::edits::{making, names, order, steps, waves};
use crate::form::sprite_groups;
use crate::samples;
use crate::widgets::note;

const SPRITES_HEIGHT: f32 = 230.0;

pub struct NameDialog {
    purpose: NamePurpose,
    name: String,
    /// The sprite that has been clicked, for a new class.
    sprite: Option<String>,
    /// The latest of the project's sprites that nothing shows yet, which a new class is likely to be for.
    spare_sprite: Option<String>,
    is_new: bool,
}

impl NameDialog {
    pub fn new(purpose: NamePurpose, project: &Project) -> Self {
        let is_unused = |name: &&String| Named::new(Refers::Sprite, name).uses(project).is_empty();
        let spare_sprite = match purpose {
            NamePurpose::NewClass(_) => project.sprites.keys().next_back().filter(is_unused).cloned(),
            _ => None,
        };
        Self { name: purpose.suggested_name(project), purpose, sprite: None, spare_sprite, is_new: true }
    }

    /// For a new class: the one that was clicked, or that has its name, or that is spare. Without one, its start says.
    fn sprite(&self, project: &Project) -> Option<String> {
        let name = self.name.trim();
        // An image that is called as a built-in sprite has given a sprite of another name.
        let is_of_its_image = |sprite: &Sprite| Path::new(&sprite.image).file_stem() == Some(name.as_ref());
        let pictured = project.sprites.iter().find(|(_, sprite)| is_of_its_image(sprite)).map(|(own, _)| own.as_str());
        let built_in = builtin().sprites.contains_key(name).then_some(name);
        let namesake = if project.sprites.contains_key(name) { Some(name) } else { pictured.or(built_in) };
        let chosen = self.sprite.as_deref().or(namesake).map(str::to_owned);
        match self.purpose {
            NamePurpose::NewClass(ClassStart::Enemy | ClassStart::Boss) => chosen.or_else(|| self.spare_sprite.clone()),
            _ => chosen,
        }
    }

    fn choose_sprite(&mut self, ui: &mut Ui, project: &Project, start: &ClassStart) {
        let class = start.class(self.sprite(project));
        let none = Map::default();
        let current = project.behaviour(&class).sprite(&none);
        let names = known_names(project, None, Refers::Sprite);
        let list = egui::ScrollArea::vertical().min_scrolled_height(SPRITES_HEIGHT).max_height(SPRITES_HEIGHT);
        // The enemies come first, and stay there whatever is clicked.
        let shown = list.auto_shrink(false).show(ui, |ui| sprite_groups(ui, project, &names, current, "gunner"));
        if let Some(clicked) = shown.inner {
            self.sprite = Some(clicked);
        }
    }

    fn check(&self, project: &Project) -> Result<(), Error> {
        let own = if let NamePurpose::Rename(_, own) = &self.purpose { own.as_str() } else { "" };
        match self.purpose.folder().refers() {
            Some(refers) => names::check_name(project, &Named::new(refers, own), self.name.trim()),
            None => names::check_unused(&self.purpose.folder().names(project), own, self.name.trim()),
        }
    }
}

impl ClassStart {
    fn class(&self, sprite: Option<String>) -> Class {
        let mut class = match self {
            Self::Enemy => making::new_class(),
            Self::Boss => samples::boss(),
            Self::Extends(base) => Class { extends: base.clone(), ..Class::default() },
        };
        if let Some(sprite) = sprite {
            class.values.insert("sprite".to_owned(), Value::Text(sprite));
        }
        class
    }
}

impl NamePurpose {
    fn suggested_name(&self, project: &Project) -> String {
        let wanted = match self {
            Self::Rename(_, name) => return name.clone(),
            Self::NewStage => format!("stage{}", project.stages.len() + 1),
            Self::NewClass(ClassStart::Extends(base)) | Self::Duplicate(_, base) => format!("{base}2"),
            Self::NewClass(ClassStart::Enemy) => "enemy".to_owned(),
            Self::NewClass(ClassStart::Boss) => "boss".to_owned(),
            Self::NewRule { preset } if !preset.is_empty() => preset.clone(),
            _ => self.folder().noun().to_owned(),
        };
        self.folder().unused_name(project, &wanted)
    }

    fn folder(&self) -> Folder {
        match self {
            Self::NewStage => Folder::Stages,
            Self::NewClass(_) => Folder::Classes,
            Self::NewPattern => Folder::Patterns,
            Self::NewRule { .. } => Folder::Rules,
            Self::NewItem => Folder::Items,
            Self::NewShip { .. } => Folder::Ships,
            Self::NewWave => Folder::Waves,
            Self::Duplicate(folder, _) | Self::Rename(folder, _) => *folder,
        }
    }

    fn verb(&self) -> &'static str {
        match self {
            Self::Duplicate(..) => "Duplicate",
            Self::Rename(..) => "Rename",
            _ => "New",
        }
    }

    fn apply(self, name: &str, sprite: Option<String>, project: &mut Project, workspace: &mut Workspace) {
        let folder = self.folder();
        let key = name.to_owned();
        match &self {
            Self::NewStage => {
                let stage = making::new_stage(project);
                project.stages.insert(key, stage.into());
            }
            Self::NewClass(start) => _ = project.classes.insert(key, start.class(sprite).into()),
            Self::NewPattern => _ = project.patterns.insert(key, steps::new_pattern().into()),
            Self::NewRule { preset } => making::add_rule(project, name, preset),
            Self::NewItem => _ = project.items.insert(key, Item { score: 100.into(), ..Item::default() }.into()),
            Self::Duplicate(Folder::Items, from) => {
                let item = project.item(from).unwrap_or_default().into_owned();
                project.items.insert(key, item.into());
            }
            Self::NewShip { preset } => {
                let mut ship = builtin().ships[preset].clone();
                ship.title.clear();
                project.ships.insert(key, ship);
            }
            Self::NewWave => {
                if let Some(placement) = waves::save(project, &workspace.stage, &workspace.selection, name) {
                    workspace.select(&placement);
                }
            }
            Self::Duplicate(_, from) if !Part::Named(folder, from.clone()).is_in(project) => {
                if let Some(content) = Part::Named(folder, from.clone()).get(builtin()) {
                    Part::Named(folder, key).set(project, content);
                }
            }
            Self::Duplicate(_, from) => folder.duplicate(project, from, name),
            Self::Rename(_, from) => {
                order::keep_through(project, folder, from, name, |project| rename_part(project, folder, from, name));
            }
        }
        if !matches!(self, Self::Rename(..)) {
            order::put_last(project, folder, name);
        }
        workspace.open_part(&Part::Named(folder, name.to_owned()));
    }
}

impl Editor {
    pub(super) fn name_dialog(&mut self, ui: &mut Ui, dialog: &mut NameDialog) -> Outcome {
        let project = self.document.project();
        let title = format!("{} {}", dialog.purpose.verb(), dialog.purpose.folder().noun());
        ui.heading(&title);
        let is_typed = first_field(ui, &mut dialog.name, "Name", f32::INFINITY, &mut dialog.is_new).changed();
        let before = dialog.purpose.clone();
        match &mut dialog.purpose {
            NamePurpose::NewClass(start) => {
                starting_point(ui, project, start);
                let start = start.clone();
                dialog.choose_sprite(ui, project, &start);
            }
            NamePurpose::NewShip { preset } => {
                ui.horizontal(|ui| {
                    for (name, ship) in builtin().ships.iter() {
                        ui.selectable_value(preset, name.clone(), &ship.title);
                    }
                });
                note(ui, &builtin().ships[&*preset].description);
            }
            NamePurpose::NewRule { preset } => {
                if is_typed && builtin().rules.contains_key(&dialog.name) {
                    preset.clone_from(&dialog.name);
                }
                rule_presets(ui, preset);
            }
            NamePurpose::NewWave => note(ui, "The wave appears in the palette, for any stage."),
            NamePurpose::Rename(..) => note(ui, "All that uses it follows the new name."),
            _ => {}
        }
        // A name that has not been typed follows the choice.
        if dialog.purpose != before && dialog.name == before.suggested_name(project) {
            dialog.name = dialog.purpose.suggested_name(project);
        }
        let checked = dialog.check(project);
        if let Err(cause) = &checked {
            error_text(ui, &cause.message);
        }
        let verb = if dialog.purpose.verb() == "New" { "Create" } else { dialog.purpose.verb() };
        match choose(ui, &[(verb, true), ("Cancel", false)]) {
            Some(true) if checked.is_err() => dialog.is_new = true,
            Some(true) => {
                let purpose = dialog.purpose.clone();
                let name = dialog.name.trim().to_owned();
                let sprite = dialog.sprite(project);
                self.edit(&title, move |project, workspace| purpose.apply(&name, sprite, project, workspace));
                return Outcome::Closed;
            }
            Some(false) => return Outcome::Closed,
            None => {}
        }
        Outcome::Open
    }
}

fn rule_presets(ui: &mut Ui, preset: &mut String) {
    ui.horizontal_wrapped(|ui| {
        for name in builtin().rules.keys() {
            ui.selectable_value(preset, name.clone(), words(name));
        }
        ui.selectable_value(preset, String::new(), "Empty");
    });
    // The dialog keeps its size, so that the buttons stay under the pointer.
    ui.scope(|ui| {
        ui.set_min_height(76.0);
        note(ui, builtin().rules.get(preset).map_or("A rule with no reactions yet.", |rule| &rule.help));
    });
}

fn starting_point(ui: &mut Ui, project: &Project, start: &mut ClassStart) {
    ui.horizontal(|ui| {
        ui.selectable_value(start, ClassStart::Enemy, "A plain enemy");
        ui.selectable_value(start, ClassStart::Boss, "A boss with cards");
        let shown = match start {
            ClassStart::Extends(base) => format!("Extends {base}"),
            ClassStart::Enemy | ClassStart::Boss => "Extend a class".to_owned(),
        };
        let combo = egui::ComboBox::from_id_salt("extends").selected_text(shown).width(170.0).truncate();
        let list = combo.show_ui(ui, |ui| {
            for name in project.class_names() {
                ui.selectable_value(start, ClassStart::Extends(name.to_owned()), name);
            }
        });
        list.response.accessible_name("Builds on");
    });
}
