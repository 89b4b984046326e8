//! Naming something new, or renaming it.

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{Class, Item, Project};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::words;
use curtain_shared::uses::{Named, rename_part};
use egui::Ui;

use super::{Outcome, choose, error_text, first_field};
use crate::app::Editor;
use crate::context::{NamePurpose, Workspace};
use crate::edits::{order, parts, steps, waves};
use crate::widgets::note;

pub struct NameDialog {
    purpose: NamePurpose,
    name: String,
    is_new: bool,
}

impl NameDialog {
    pub fn new(purpose: NamePurpose, project: &Project) -> Self {
        let folder = purpose.folder();
        let name = match &purpose {
            NamePurpose::Rename(_, name) => name.clone(),
            NamePurpose::NewStage => folder.unused_name(project, &format!("stage{}", project.stages.len() + 1)),
            NamePurpose::NewClass { extends: base } | NamePurpose::Duplicate(_, base) if !base.is_empty() => {
                folder.unused_name(project, &format!("{base}2"))
            }
            NamePurpose::NewClass { .. } => folder.unused_name(project, "enemy"),
            NamePurpose::NewRule { preset } if !preset.is_empty() => folder.unused_name(project, preset),
            _ => folder.unused_name(project, folder.noun()),
        };
        Self { purpose, name, is_new: true }
    }

    fn check(&self, project: &Project) -> Result<(), Error> {
        let own = if let NamePurpose::Rename(_, own) = &self.purpose { own.as_str() } else { "" };
        match self.purpose.folder().refers() {
            Some(refers) => parts::check_name(project, &Named::new(refers, own), self.name.trim()),
            None => parts::check_unused(&self.purpose.folder().names(project), own, self.name.trim()),
        }
    }
}

impl NamePurpose {
    fn folder(&self) -> Folder {
        match self {
            Self::NewStage => Folder::Stages,
            Self::NewClass { .. } | Self::NewBoss => Folder::Classes,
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

    fn apply(self, name: &str, project: &mut Project, workspace: &mut Workspace) {
        let folder = self.folder();
        let key = name.to_owned();
        match &self {
            Self::NewStage => {
                let stage = parts::new_stage(project);
                project.stages.insert(key, stage.into());
            }
            Self::NewClass { extends } if extends.is_empty() => {
                project.classes.insert(key, parts::new_class().into());
            }
            Self::NewClass { extends } => {
                project.classes.insert(key, Class { extends: extends.clone(), ..Class::default() }.into());
            }
            Self::NewBoss => _ = project.classes.insert(key, crate::samples::boss().into()),
            Self::NewPattern => _ = project.patterns.insert(key, steps::new_pattern().into()),
            Self::NewRule { preset } => parts::add_rule(project, name, preset),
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
        first_field(ui, &mut dialog.name, "Name", f32::INFINITY, &mut dialog.is_new);
        match &mut dialog.purpose {
            NamePurpose::NewClass { .. } | NamePurpose::NewBoss => starting_point(ui, project, &mut dialog.purpose),
            NamePurpose::NewShip { preset } => {
                ui.horizontal(|ui| {
                    for (name, ship) in builtin().ships.iter() {
                        ui.selectable_value(preset, name.clone(), &ship.title);
                    }
                });
                note(ui, &builtin().ships[&*preset].description);
            }
            NamePurpose::NewRule { preset } => {
                let before = preset.clone();
                rule_presets(ui, preset);
                // A name that has not been typed follows the preset.
                let is_suggested =
                    dialog.name == NameDialog::new(NamePurpose::NewRule { preset: before }, project).name;
                if is_suggested {
                    dialog.name = NameDialog::new(dialog.purpose.clone(), project).name;
                }
            }
            NamePurpose::NewWave => note(ui, "The wave appears in the palette, for any stage."),
            NamePurpose::Rename(..) => note(ui, "All that uses it follows the new name."),
            _ => {}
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
                self.edit(&title, move |project, workspace| purpose.apply(&name, project, workspace));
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

fn starting_point(ui: &mut Ui, project: &Project, purpose: &mut NamePurpose) {
    let extending = |name: &str| NamePurpose::NewClass { extends: name.to_owned() };
    ui.horizontal(|ui| {
        ui.selectable_value(purpose, extending(""), "A plain enemy");
        ui.selectable_value(purpose, NamePurpose::NewBoss, "A boss with two phases");
        let shown = match purpose {
            NamePurpose::NewClass { extends } if !extends.is_empty() => format!("Extends {extends}"),
            _ => "Extend a class".to_owned(),
        };
        let combo = egui::ComboBox::from_id_salt("extends").selected_text(shown).width(170.0).truncate();
        let list = combo.show_ui(ui, |ui| {
            for name in project.class_names() {
                ui.selectable_value(purpose, extending(name), name);
            }
        });
        list.response.accessible_name("Builds on");
    });
}
