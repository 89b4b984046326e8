//! Opening, importing and exporting from the window.

use std::path::{Path, PathBuf};

use curtain_runtime::pilot::PilotKind;
use curtain_runtime::world::Cue;
use curtain_runtime::{Game, Progress};
use curtain_shared::error::Error;
use curtain_shared::model::{AssetKind, Project};
use curtain_shared::part::{Folder, Part};
use curtain_shared::{disk, limits, pack};

use super::Editor;
use super::dialogs::{Dialog, FileDialog, FilePurpose};
use super::saving::Next;
use crate::context::View;
use crate::edits::assets::Incoming;
use crate::form::describe_path;
use crate::import::{self, Imported};
use crate::replays::read_replay;
use crate::task::Task;
use crate::words::counted;
use crate::{problems, samples};

/// What a background task has come to.
pub enum Finished {
    Failed(&'static str, String),
    Exported(Vec<String>),
    Imported(PathBuf, Vec<String>),
    /// The project as it was, the import, and the new stage's name.
    AddedMap(Box<(Project, Imported, String)>),
}

/// What the player finds beside itself.
const GAME_PACK: &str = "game.pack.ron";

impl Editor {
    /// Takes in dropped files and finished tasks.
    pub(super) fn take_in_files(&mut self, ctx: &egui::Context) {
        for path in
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>())
        {
            let name = path.to_string_lossy().to_lowercase();
            let purpose = match () {
                () if AssetKind::of(&name).is_some() => FilePurpose::AddAsset,
                () if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx")) => {
                    FilePurpose::AddTiledMap
                }
                () if path.is_file() && read_replay(&path).is_ok_and(|replay| !replay.inputs.is_empty()) => {
                    FilePurpose::OpenReplay
                }
                () => FilePurpose::Open,
            };
            if let Err(cause) = self.use_file(ctx, &FileDialog::new(purpose, self), &path) {
                self.dialogs.push(Dialog::error("The file cannot be used", cause.message));
            }
        }
        if let Some(finished) = Task::finish(&mut self.task) {
            self.finish(ctx, finished);
        }
    }

    /// Does what a file dialog was opened for. An error is shown in that dialog.
    pub(super) fn use_file(&mut self, ctx: &egui::Context, dialog: &FileDialog, path: &Path) -> Result<(), Error> {
        let (project, path) = (self.document.project().clone(), path.to_owned());
        match dialog.purpose.clone() {
            FilePurpose::NewProject => {
                disk::create_project(&path, &samples::starter_in(&path))?;
                self.leave_for(ctx, Next::Open(path));
            }
            FilePurpose::Open => {
                disk::open(&path)?;
                self.leave_for(ctx, Next::Open(path));
            }
            FilePurpose::SaveAs(next) | FilePurpose::FindFolder(next) => self.save_in(ctx, &path, next)?,
            FilePurpose::AddAsset => match Incoming::read(&path)? {
                image if image.kind == AssetKind::Image => self.dialogs.push(Dialog::NewImage(image)),
                sound => self.edit("Add a sound", move |project, workspace| {
                    sound.add_to(project);
                    workspace.open(View::Sounds);
                }),
            },
            FilePurpose::AddTiledMap => self.start(ctx, move |_| match import::add_tiled_map(&project, &path) {
                Ok((imported, stage)) => Finished::AddedMap(Box::new((project, imported, stage))),
                Err(problem) => Finished::Failed("The map was not added", problem.to_string()),
            }),
            FilePurpose::Import => {
                let folder = dialog.destination();
                disk::require_vacant(&folder)?;
                self.start(ctx, move |progress| {
                    import_into(&path, folder, progress)
                        .unwrap_or_else(|cause| Finished::Failed("Nothing was imported", cause.message))
                });
            }
            purpose @ (FilePurpose::Export | FilePurpose::ExportGame) => {
                let stages = dialog.chosen_stages()?;
                let as_game = purpose == FilePurpose::ExportGame;
                let source = self.document.source().clone();
                self.start(ctx, move |progress| {
                    let stages: Vec<_> = stages.iter().map(String::as_str).collect();
                    let used = pack::only_used(&project, &stages);
                    let errors = problems::in_game(&source, &Game::compile(&used))
                        .into_iter()
                        .filter(curtain_shared::problem::Problem::is_error);
                    let errors: Vec<_> =
                        errors.take(12).map(|p| format!("{}: {}", describe_path(&used, &p.path), p.message)).collect();
                    let exported = match () {
                        () if !errors.is_empty() => {
                            Err(Error::invalid(format!("Mend these errors first:\n{}", errors.join("\n"))))
                        }
                        () if progress.is_cancelled() => Ok(Vec::new()),
                        () if as_game => export_game(&path, &project, &stages),
                        () => disk::export(&path, &project, &stages).map(|()| {
                            vec![format!("Wrote {} with {}.", path.display(), counted(stages.len(), "stage"))]
                        }),
                    };
                    exported.map_or_else(|cause| Finished::Failed("Not exported", cause.message), Finished::Exported)
                });
            }
            FilePurpose::SaveReplay => {
                disk::Output::Replay.write(&path, self.playtest.replay()?.to_ron().as_bytes())?;
                self.notice = format!("Wrote {}.", path.display());
                self.options.last_replay = path.to_string_lossy().into_owned();
            }
            FilePurpose::OpenReplay => self.open_replay(&path)?,
        }
        Ok(())
    }

    fn open_replay(&mut self, path: &Path) -> Result<(), Error> {
        let replay = read_replay(path)?;
        let (game, mut death) = (Game::compile(self.document.project()), None);
        let playback = replay.play(&game, limits::RUN_TICKS, |_, world| {
            death = world
                .cues
                .iter()
                .find_map(|cue| if let Cue::Death(source) = cue { Some((world.tick, source.generator)) } else { None })
                .or(death);
        })?;
        let stage = playback.world.stage(&game).name.clone();
        self.workspace.open_part(&Part::Named(Folder::Stages, stage.clone()));
        if let Some((_, Some(event))) = death {
            let killer = &playback.world.stage(&game).source.events[event as usize];
            self.workspace.select(&killer.id);
            self.notice =
                format!("This is half a second before the last death, by {}, which is selected.", killer.summary());
        }
        // A replay in a bug report is mostly about its last death.
        let tick = playback.differs_at.or(death.map(|(tick, _)| tick.saturating_sub(30))).unwrap_or(replay.start);
        let inputs = replay.inputs().collect();
        self.playtest.open_run(curtain_runtime::Setup { stage, ..replay.setup }, PilotKind::Shoot, inputs, tick);
        self.dialogs
            .extend(playback.complaint().map(|complaint| Dialog::report("The replay differs", vec![complaint])));
        Ok(())
    }

    fn start(&mut self, ctx: &egui::Context, work: impl FnOnce(&Progress) -> Finished + Send + 'static) {
        self.task = Some(Task::spawn(ctx, work));
    }

    fn finish(&mut self, ctx: &egui::Context, finished: Finished) {
        let report = |notes: Vec<String>| {
            (!notes.is_empty()).then(|| Dialog::report("What the import left out or replaced", notes))
        };
        match finished {
            Finished::Failed(title, cause) => self.dialogs.push(Dialog::error(title, cause)),
            Finished::Exported(mut lines) if lines.len() == 1 => self.notice = lines.remove(0),
            Finished::Exported(lines) => self.dialogs.push(Dialog::report("Exported", lines)),
            Finished::Imported(folder, notes) => {
                self.dialogs.extend(report(notes));
                self.leave_for(ctx, Next::Open(folder));
            }
            Finished::AddedMap(added) => {
                let (before, Imported { mut project, report: notes }, stage) = *added;
                crate::edits::order::put_last(&mut project, Folder::Stages, &stage);
                let added = Part::differing(&before, &project);
                self.document.edit_at_once("Add a Tiled map", |edited| {
                    added.iter().for_each(|part| part.copy(&project, edited));
                });
                self.workspace.open_part(&Part::Named(Folder::Stages, stage));
                self.dialogs.extend(report(notes.iter().map(ToString::to_string).collect()));
            }
        }
    }
}

fn import_into(source: &Path, folder: PathBuf, progress: &Progress) -> Result<Finished, Error> {
    let imported = import::import(source)?;
    if !progress.is_cancelled() {
        disk::create_project(&folder, &imported.project)?;
    }
    Ok(Finished::Imported(folder, imported.report.iter().map(ToString::to_string).collect()))
}

/// Writes a folder with the pack and the player. Returns what to tell the user.
fn export_game(folder: &Path, project: &Project, stages: &[&str]) -> Result<Vec<String>, Error> {
    let (pack, name) = (folder.join(GAME_PACK), format!("curtain-player{}", std::env::consts::EXE_SUFFIX));
    if !pack.exists() {
        disk::require_vacant(folder)?;
    }
    disk::export(&pack, project, stages)?;
    let player =
        std::env::current_exe().map(|editor| editor.with_file_name(&name)).ok().filter(|player| player.is_file());
    let Some(player) = player else {
        return Ok(vec![
            format!("Wrote {}, but there is no {name} beside the editor to put with it.", pack.display()),
            "Build it with `cargo build --release -p curtain-player` and export again, or copy it into that folder."
                .to_owned(),
        ]);
    };
    let target = folder.join(&name);
    if target.canonicalize().ok() != player.canonicalize().ok() {
        // Removed first, as a player that is running cannot be written over.
        _ = std::fs::remove_file(&target);
        std::fs::copy(&player, &target)
            .map_err(|error| Error::system(format!("{} could not be written: {error}", target.display())))?;
    }
    Ok(vec![format!("Wrote the game to {}. Start {name} there to play it.", folder.display())])
}
