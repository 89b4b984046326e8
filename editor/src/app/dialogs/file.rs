//! Choosing a file or a folder. There is always a field to type in, since a system may have no file dialog.

use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::model::AssetKind;
use curtain_shared::part::file_name;
use egui::Ui;

use super::{ClipChoice, Outcome, choose, error_text, first_field};
use crate::app::Editor;
use crate::app::saving::Next;
use crate::background::Task;
use crate::export::{Players, Target, is_zip};
use crate::samples::Template;
use crate::widgets::note;

pub struct FileDialog {
    pub purpose: FilePurpose,
    path: String,
    /// Where an import goes.
    destination: String,
    /// Each stage, and whether it is exported.
    stages: Vec<(String, bool)>,
    pub for_testers: bool,
    pub clip: ClipChoice,
    pub template: Template,
    pub target: Target,
    /// What relative paths start from.
    base: PathBuf,
    error: String,
    browsing: Option<Task<Option<Vec<PathBuf>>>>,
    is_new: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    NewProject,
    Open,
    SaveAs(Option<Next>),
    /// A save has found the project's folder gone.
    FindFolder(Option<Next>),
    AddAsset,
    AddMap,
    AddBulletml,
    Import,
    Export,
    ExportGame,
    ExportClip,
    OpenRuns,
    SaveReplay,
    OpenReplay,
}

impl FilePurpose {
    /// The title, what to choose, and the button.
    fn texts(&self) -> [&'static str; 3] {
        match self {
            Self::NewProject => {
                ["New project", "A folder that is new or empty. The project starts with a stage that plays.", "Create"]
            }
            Self::Open => ["Open", "A project's folder, or a pack.", "Open"],
            Self::SaveAs(_) => ["Save as", "A folder that is new or empty.", "Save"],
            Self::FindFolder(_) => [
                "Not saved: the project's folder is gone",
                "It has been moved or deleted. Your edits are still here. \
                 Choose the folder that it was moved to, or one that is new or empty.",
                "Save",
            ],
            Self::AddAsset => [
                "Add an image or a sound",
                "An image, a sound or a font to copy into the project, or a folder of them. You can also drop files on the window.",
                "Add",
            ],
            Self::AddMap => [
                "Add or update a map",
                "A Tiled map or an LDtk project. It becomes a new stage, or updates one that came from it.",
                "Add",
            ],
            Self::AddBulletml => [
                "Add BulletML patterns",
                "A BulletML .xml file, or a folder of them. Each becomes a pattern of this project.",
                "Add",
            ],
            Self::Import => [
                "Import as a new project",
                "An RPG Maker MV game's folder or its Game.rpgproject, a Tiled map or an LDtk project. It is only read.",
                "Import",
            ],
            Self::Export => {
                ["Export a pack", "One file with these stages and all that they use, for curtain-player.", "Export"]
            }
            Self::ExportGame => ["Export game", "The game with its player, to hand to others.", "Export"],
            Self::ExportClip => [
                "Export a GIF",
                "A looping picture of the open pattern, or of the playtest's run. Shift-drag on the timeline to choose its range.",
                "Export",
            ],
            Self::OpenRuns => [
                "Open testers' runs",
                "A folder of replays, such as the “runs” beside an export for testers. You can also drop it on the window.",
                "Open",
            ],
            Self::SaveReplay => {
                ["Save the replay", "A small file that plays this run again, in the editor or the player.", "Save"]
            }
            Self::OpenReplay => ["Open a replay", "It opens just before its last death.", "Open"],
        }
    }
}

impl FileDialog {
    pub fn new(purpose: FilePurpose, editor: &Editor) -> Self {
        let document = &editor.document;
        let beside_project = document.origin().path().and_then(Path::parent).map(Path::to_owned);
        let base = beside_project.or_else(std::env::home_dir).unwrap_or_default();
        let title = file_name(&document.project().settings.title);
        let unused = |stem: &str, extension: &str| {
            let numbered = (2..1000).map(|number| format!("{stem}-{number}{extension}"));
            let names = std::iter::once(format!("{stem}{extension}")).chain(numbered);
            names.map(|name| base.join(name)).find(|path| !path.exists()).unwrap_or_default()
        };
        let with_choice = |stage| {
            let is_chosen = !editor.workspace.unexported.contains(&stage);
            (stage, is_chosen)
        };
        let clip = ClipChoice::new(editor);
        let target =
            Target::offered().find(|target| target.name() == editor.options.last_target).unwrap_or(Target::OWN);
        let path = match purpose {
            FilePurpose::NewProject => unused("my-game", ""),
            FilePurpose::SaveAs(_) => unused(&title, ""),
            FilePurpose::Export => base.join(format!("{title}.pack.ron")),
            FilePurpose::ExportGame => base.join(format!("{title}-{}", target.name())),
            FilePurpose::SaveReplay => unused(&format!("{}-replay", file_name(&editor.workspace.stage)), ".ron"),
            FilePurpose::ExportClip => unused(&file_name(&clip.subject), ".gif"),
            FilePurpose::OpenRuns => match (&editor.lab.testers, &editor.workspace.testers_folder) {
                (Some(open), _) => open.runs.folder.clone(),
                (None, Some(folder)) if folder.is_dir() => folder.clone(),
                (None, _) => PathBuf::new(),
            },
            FilePurpose::OpenReplay => editor.options.last_replay.clone().into(),
            _ => PathBuf::new(),
        };
        Self {
            purpose,
            path: path.to_string_lossy().into_owned(),
            destination: unused("imported", "").to_string_lossy().into_owned(),
            stages: document.project().stage_names().into_iter().map(str::to_owned).map(with_choice).collect(),
            for_testers: false,
            clip,
            template: Template::default(),
            target,
            base,
            error: String::new(),
            browsing: None,
            is_new: true,
        }
    }

    /// Shows why, and gives the path's field the keyboard again.
    pub fn refuse(&mut self, cause: String) {
        self.error = cause;
        self.is_new = true;
    }

    pub fn destination(&self) -> PathBuf {
        self.resolve(&self.destination)
    }

    pub fn chosen_stages(&self) -> Result<Vec<String>, Error> {
        let chosen: Vec<_> = self.stages.iter().filter(|(_, chosen)| *chosen).map(|(name, _)| name.clone()).collect();
        if chosen.is_empty() { Err(Error::invalid("Choose at least one stage.")) } else { Ok(chosen) }
    }

    pub fn stages_left_out(&self) -> Vec<String> {
        self.stages.iter().filter(|(_, chosen)| !chosen).map(|(name, _)| name.clone()).collect()
    }

    /// A path as people type or paste one: in quotes, from `~`, or from the folder that holds the project.
    fn resolve(&self, typed: &str) -> PathBuf {
        let typed = typed.trim().trim_matches('"');
        match (typed.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.base.join(typed),
        }
    }

    /// The system to export for, and whether as a zip. The path's ending follows both.
    fn choose_target(&mut self, ui: &mut Ui, players: &Players) {
        let old_target = self.target;
        let was_zip = is_zip(Path::new(&self.path));
        let mut zips = was_zip;
        ui.horizontal(|ui| {
            ui.label("For");
            for target in Target::offered() {
                ui.radio_value(&mut self.target, target, target.label());
            }
            ui.separator();
            ui.checkbox(&mut zips, "As a zip");
        });
        if self.target != old_target || zips != was_zip {
            if was_zip {
                self.path.truncate(self.path.len() - ".zip".len());
            }
            if let Some(start) = self.path.strip_suffix(&old_target.name()) {
                self.path = format!("{start}{}", self.target.name());
            }
            if zips {
                self.path += ".zip";
            }
            self.error.clear();
        }
        let advice = match self.target {
            Target::Web => "itch.io takes the zip as it is. A folder goes on any web site.",
            _ => "It needs no installing, and starts with a double-click.",
        };
        ui.vertical(|ui| {
            // Room for either text, so that the choices stay under the pointer.
            ui.set_min_height(34.0);
            match players.find(self.target) {
                Ok(_) => note(ui, advice),
                Err(missing) if self.error.is_empty() => error_text(ui, &missing.message),
                Err(_) => {}
            }
        });
    }

    fn browse(&mut self, ctx: &egui::Context) {
        let purpose = self.purpose.clone();
        let base = self.base.clone();
        let path = self.resolve(&self.path);
        self.browsing = Some(Task::spawn(ctx, move |_| {
            let dialog = rfd::FileDialog::new().set_directory(base).set_title(purpose.texts()[0]);
            let picked = match purpose {
                FilePurpose::ExportGame if is_zip(&path) => {
                    dialog.set_file_name(path.file_name()?.to_string_lossy()).add_filter("Zip", &["zip"]).save_file()
                }
                FilePurpose::NewProject
                | FilePurpose::SaveAs(_)
                | FilePurpose::FindFolder(_)
                | FilePurpose::ExportGame
                | FilePurpose::OpenRuns
                | FilePurpose::Open => dialog.pick_folder(),
                FilePurpose::Export | FilePurpose::ExportClip | FilePurpose::SaveReplay => {
                    dialog.set_file_name(path.file_name()?.to_string_lossy()).save_file()
                }
                FilePurpose::AddAsset => {
                    let extensions = AssetKind::ALL.map(AssetKind::extensions).concat();
                    return dialog.add_filter("Images, sounds and fonts", &extensions).pick_files();
                }
                FilePurpose::AddMap => dialog.add_filter("Maps", &["tmx", "tmj", "json", "ldtk"]).pick_file(),
                FilePurpose::AddBulletml => dialog.add_filter("BulletML", &["xml"]).pick_file(),
                FilePurpose::Import => {
                    dialog.add_filter("Games and maps", &["rpgproject", "tmx", "tmj", "json", "ldtk"]).pick_file()
                }
                FilePurpose::OpenReplay => dialog.add_filter("Replays", &["ron"]).pick_file(),
            };
            Some(vec![picked?])
        }));
    }
}

impl Editor {
    pub(super) fn file_dialog(&mut self, ui: &mut Ui, dialog: &mut FileDialog) -> Outcome {
        let [title, help, verb] = dialog.purpose.texts();
        ui.heading(title);
        note(ui, help);
        match Task::finish(&mut dialog.browsing) {
            Some(Ok(Some(paths))) if paths.len() == 1 => {
                dialog.path = paths[0].to_string_lossy().into_owned();
                dialog.error.clear();
            }
            Some(Ok(Some(several))) => {
                self.dropped.extend(several);
                return Outcome::Closed;
            }
            Some(Err(panicked)) => dialog.error = panicked.to_string(),
            Some(Ok(None)) => {
                "Nothing was chosen. If no file dialog opened, type the path.".clone_into(&mut dialog.error);
            }
            None => {}
        }
        ui.horizontal(|ui| {
            if first_field(ui, &mut dialog.path, "Path", 390.0, &mut dialog.is_new).changed() {
                dialog.error.clear();
            }
            if ui.add_enabled(dialog.browsing.is_none(), egui::Button::new("Browse…")).clicked() {
                dialog.browse(ui.ctx());
            }
        });
        match dialog.purpose {
            FilePurpose::NewProject => {
                for template in Template::ALL {
                    ui.radio_value(&mut dialog.template, template, template.title());
                    ui.add_space(-ui.spacing().item_spacing.y);
                    ui.indent(template.title(), |ui| note(ui, template.description()));
                }
            }
            FilePurpose::Import => {
                note(ui, "The project goes in a folder that is new or empty:");
                first_field(ui, &mut dialog.destination, "Project folder", f32::INFINITY, &mut false);
            }
            FilePurpose::ExportClip => dialog.clip.show(ui),
            FilePurpose::Export | FilePurpose::ExportGame => {
                if dialog.purpose == FilePurpose::ExportGame {
                    dialog.choose_target(ui, &self.players());
                }
                note(
                    ui,
                    &format!(
                        "Players see the title “{}”, which Settings can change.",
                        self.document.project().settings.title
                    ),
                );
                egui::ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for (name, chosen) in &mut dialog.stages {
                        ui.checkbox(chosen, name.as_str());
                    }
                });
                ui.separator();
                ui.checkbox(&mut dialog.for_testers, "For testers");
                note(
                    ui,
                    "Adds a bench to the pause menu and notes on F2, and keeps every run: beside the game, or as a download.",
                );
            }
            _ => {}
        }
        error_text(ui, &dialog.error);
        match choose(ui, &[(verb, true), ("Cancel", false)]) {
            Some(true) if dialog.path.trim().is_empty() => dialog.refuse("Type a path.".to_owned()),
            Some(true) => match self.use_file(ui.ctx(), dialog, &dialog.resolve(&dialog.path)) {
                Ok(()) => return Outcome::Closed,
                Err(cause) => dialog.refuse(cause.message),
            },
            Some(false) => return Outcome::Closed,
            None => {}
        }
        Outcome::Open
    }
}
