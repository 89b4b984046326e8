//! Using a file that was chosen in a dialog or dropped on the window.

use std::path::{Path, PathBuf};

use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::model::{AssetKind, Project};

use super::Editor;
use super::dialogs::{Dialog, FileDialog, FilePurpose, KindsDialog};
use super::saving::Next;
use super::tasks::{self, Finished};
use crate::context::View;
use crate::edits::assets::Incoming;
use crate::import::{Choices, is_bulletml, is_map, survey};
use crate::playtest::Build;
use crate::replays::read_replay;
use crate::studies::testers::holds_runs;

impl Editor {
    pub(super) fn take_in_dropped_files(&mut self, ctx: &egui::Context) {
        let dropped: Vec<_> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.dropped.extend(dropped);
        // There is one task at a time, so the other files wait for it.
        if self.task.is_some() {
            return;
        }
        let bulletml: Vec<_> = self.dropped.extract_if(.., |path| is_bulletml(path)).collect();
        if !bulletml.is_empty() {
            return self.add_bulletml(ctx, bulletml);
        }
        while self.task.is_none() && !self.dropped.is_empty() {
            let path = self.dropped.remove(0);
            if let Err(cause) = self.use_file(ctx, &FileDialog::new(purpose_of(&path), self), &path) {
                self.dialogs.push(Dialog::error("The file cannot be used", cause.message));
            }
        }
    }

    /// Does what a file dialog was opened for. An error is shown in that dialog.
    pub(super) fn use_file(&mut self, ctx: &egui::Context, dialog: &FileDialog, path: &Path) -> Result<(), Error> {
        let path = path.to_owned();
        let build = Build::of(&self.document);
        match dialog.purpose.clone() {
            FilePurpose::NewProject => {
                disk::create_project(&path, &dialog.template.project_in(&path))?;
                self.leave_for(ctx, Next::Open(path));
            }
            FilePurpose::Open => {
                if path.is_dir() {
                    disk::require_project(&path)?;
                }
                self.leave_for(ctx, Next::Open(path));
            }
            FilePurpose::SaveAs(next) | FilePurpose::FindFolder(next) => self.save_in(ctx, path, next)?,
            FilePurpose::AddAsset if path.is_dir() => self.dropped.extend(Incoming::files_in(&path)?),
            FilePurpose::AddAsset => {
                // A wrong path is shown in the dialog, where it can be corrected.
                Incoming::kind_of(&path)?;
                self.start_task(ctx, "The file cannot be used", move |_| Ok(Finished::Decoded(Incoming::read(&path)?)));
            }
            FilePurpose::AddMap => self.survey_map(ctx, path, None),
            FilePurpose::AddBulletml => self.add_bulletml(ctx, vec![path]),
            FilePurpose::Import => {
                let folder = dialog.destination();
                disk::require_vacant(&folder)?;
                if is_map(&path) {
                    self.survey_map(ctx, path, Some(folder));
                } else {
                    self.start_task(ctx, "Nothing was imported", move |progress| {
                        tasks::import_into(&path, folder, &Choices::default(), progress)
                    });
                }
            }
            FilePurpose::ExportClip => self.export_clip(ctx, &dialog.clip, path)?,
            FilePurpose::OpenRuns => self.open_runs(ctx, path),
            FilePurpose::Export | FilePurpose::ExportGame => self.export(ctx, dialog, path)?,
            FilePurpose::SaveReplay => {
                disk::Output::Replay.write(&path, self.playtest.runner.replay()?.to_ron().as_bytes())?;
                self.notice = format!("Wrote {}.", path.display());
                self.options.last_replay = path.to_string_lossy().into_owned();
            }
            FilePurpose::OpenReplay => {
                let mut replay = read_replay(&path)?;
                if replay.then.is_some() {
                    let has_open_stage = replay.stages().any(|stage| stage.setup.stage == self.workspace.stage);
                    replay = replay.in_stage(if has_open_stage { &self.workspace.stage } else { &replay.setup.stage });
                    "This is one stage of an arcade run. For another, open that stage and then the replay."
                        .clone_into(&mut self.notice);
                }
                self.start_task(ctx, "The replay cannot be played", move |_| tasks::play_replay(&build, replay));
            }
        }
        Ok(())
    }

    /// Finds a map's kinds of object, to ask about them. Without a folder, the map is for the open project.
    fn survey_map(&mut self, ctx: &egui::Context, file: PathBuf, folder: Option<PathBuf>) {
        let project = if folder.is_some() { Project::default() } else { self.document.project().clone() };
        self.start_task(ctx, "Nothing was imported", move |_| {
            Ok(Finished::Surveyed(KindsDialog { survey: survey(&file, &project)?, file, folder }))
        });
    }

    pub(super) fn import_map(
        &mut self,
        ctx: &egui::Context,
        KindsDialog { file, folder, survey }: KindsDialog,
        updates: bool,
    ) {
        let kinds = survey.kinds.into_iter().map(|kind| (kind.name, kind.treatment)).collect();
        let choices = Choices { kinds, scrolls: Some(survey.scrolls), updates };
        let project = self.document.project().clone();
        self.start_task(ctx, "Nothing was imported", move |progress| match folder {
            Some(folder) => tasks::import_into(&file, folder, &choices, progress),
            None => tasks::add_map(project, &file, &choices, progress),
        });
    }

    fn add_bulletml(&mut self, ctx: &egui::Context, sources: Vec<PathBuf>) {
        let project = self.document.project().clone();
        self.start_task(ctx, "Nothing was imported", move |progress| tasks::add_bulletml(project, &sources, progress));
    }

    pub(super) fn add_asset(&mut self, incoming: Incoming) {
        match incoming.kind {
            AssetKind::Image => self.dialogs.push(Dialog::NewImage(incoming)),
            AssetKind::Font => self.edit("Add a font", move |project, workspace| {
                project.hud.font = incoming.add_to(project);
                workspace.element = None;
                workspace.open(View::Hud);
            }),
            AssetKind::Sound => self.edit("Add a sound", move |project, workspace| {
                incoming.add_to(project);
                workspace.open(View::Sounds);
            }),
        }
    }
}

fn purpose_of(dropped: &Path) -> FilePurpose {
    if AssetKind::of(&dropped.to_string_lossy()).is_some() {
        FilePurpose::AddAsset
    } else if is_map(dropped) {
        FilePurpose::AddMap
    } else if holds_runs(dropped) {
        FilePurpose::OpenRuns
    } else if read_replay(dropped).is_ok_and(|replay| !replay.inputs.is_empty()) {
        FilePurpose::OpenReplay
    } else {
        FilePurpose::Open
    }
}
