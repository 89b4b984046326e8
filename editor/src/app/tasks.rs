//! The slow work that file dialogs start, and what the window does when it has finished.

use std::path::{Path, PathBuf};

use curtain_runtime::pilot::{PilotKind, Skill};
use curtain_runtime::replay::Replay;
use curtain_runtime::world::Cue;
use curtain_runtime::{Progress, Setup};
use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::{Event, Project};
use curtain_shared::part::{Folder, Part};

use super::Editor;
use super::dialogs::{Dialog, KindsDialog};
use super::lab::Revisited;
use super::saving::Next;
use crate::background::Task;
use crate::document::Document;
use crate::edits::assets::Incoming;
use crate::edits::order;
use crate::export::Bundle;
use crate::import::{self, Choices, Imported};
use crate::playtest::Build;
use crate::studies::testers::TestersRuns;

/// What a background task has come to.
pub enum Finished {
    Failed {
        title: &'static str,
        cause: String,
    },
    /// With what to tell the user.
    Exported(Vec<String>),
    ForBrowser(Bundle),
    Imported {
        folder: PathBuf,
        notes: Vec<String>,
    },
    Opened(Box<Document>),
    Decoded(Incoming),
    Surveyed(KindsDialog),
    Added(Box<Added>),
    Replayed(Box<Replayed>),
    /// What an arcade run brings to the open stage.
    Carried(Box<Setup>),
    Runs(TestersRuns),
    Revisited(Box<Revisited>),
}

/// An import into the open project.
pub struct Added {
    /// The edit's name.
    label: &'static str,
    before: Project,
    imported: Imported,
    /// What it has added or updated. The first is opened.
    parts: Vec<Part>,
}

/// A replay, and what playing it has shown.
pub struct Replayed {
    replay: Replay,
    stage: String,
    /// The moment to show.
    tick: u32,
    /// The event behind the last death.
    killer: Option<Event>,
    complaint: Option<String>,
}

impl Editor {
    /// An error of the work is shown under `failure_title`.
    pub(super) fn start_task(
        &mut self,
        ctx: &egui::Context,
        failure_title: &'static str,
        work: impl FnOnce(&Progress) -> Result<Finished, Error> + Send + 'static,
    ) {
        let failed = move |error: Error| Finished::Failed { title: failure_title, cause: error.message };
        self.task = Some(Task::spawn(ctx, move |progress| work(progress).unwrap_or_else(failed)));
    }

    pub(super) fn take_in_finished_task(&mut self, ctx: &egui::Context) {
        let Some(finished) = Task::finish(&mut self.task) else { return };
        let failed = |cause: String| Finished::Failed { title: "Not finished", cause };
        match finished.unwrap_or_else(|panicked| failed(panicked.to_string())) {
            Finished::Failed { title, cause } => self.dialogs.push(Dialog::error(title, cause)),
            Finished::Exported(mut lines) if lines.len() == 1 => self.notice = lines.remove(0),
            Finished::Exported(lines) => self.dialogs.push(Dialog::report("Exported", lines)),
            Finished::ForBrowser(bundle) => self.serve(ctx, bundle),
            Finished::Imported { folder, notes } => {
                self.report_import(notes);
                self.leave_for(ctx, Next::Open(folder));
            }
            Finished::Opened(document) => self.replace_document(ctx, *document),
            Finished::Surveyed(map) if !map.has_questions() => self.import_map(ctx, map, false),
            Finished::Surveyed(map) => self.dialogs.push(Dialog::Kinds(map)),
            Finished::Decoded(incoming) => self.add_asset(incoming),
            Finished::Added(added) => self.take_in_added(*added),
            Finished::Replayed(replayed) => self.show_replay(*replayed),
            Finished::Runs(runs) => self.take_in_runs(runs),
            Finished::Revisited(revisited) => self.show_revisited(*revisited),
            Finished::Carried(setup) => {
                self.playtest.forget_recording();
                self.playtest.set_bench(self.playtest.bench.clone().starting_as(&setup));
                self.notice =
                    format!("{} now starts with the score, lives, Power and variables of a run.", setup.stage);
            }
        }
    }

    /// Has a bot play the stages that come before the open one.
    pub(super) fn carry_in(&mut self, ctx: &egui::Context) {
        let build = self.build.clone();
        let setup = self.playtest.bench.clone().starting_as(&Setup::default()).setup(&self.workspace.stage);
        let pilot = match self.playtest.runner.script().pilot {
            bot @ PilotKind::Bot(_) => bot,
            PilotKind::Idle | PilotKind::Shoot => PilotKind::Bot(Skill::Average),
        };
        self.start_task(ctx, "Nothing was carried in", move |progress| {
            Ok(Finished::Carried(setup.as_carried(build.game(), pilot, || !progress.is_cancelled())?.into()))
        });
    }

    fn report_import(&mut self, notes: Vec<String>) {
        if !notes.is_empty() {
            self.dialogs.push(Dialog::report("Notes on the import", notes));
        }
    }

    fn take_in_added(&mut self, Added { label, before, imported, parts }: Added) {
        self.document.edit_at_once(label, |project| {
            for part in Part::differing(&before, &imported.project) {
                part.copy(&imported.project, project);
            }
            for part in parts.iter().filter(|part| !part.is_in(&before)) {
                if let Part::Named(Folder::Stages, stage) = part {
                    order::put_last(project, Folder::Stages, stage);
                }
            }
        });
        self.workspace.open_part(&parts[0]);
        self.report_import(imported.report.iter().map(ToString::to_string).collect());
    }

    fn show_replay(&mut self, Replayed { replay, stage, tick, killer, complaint }: Replayed) {
        self.workspace.open_part(&Part::Named(Folder::Stages, stage.clone()));
        if let Some(killer) = killer {
            self.workspace.select(&killer.id);
            self.notice =
                format!("This is half a second before the last death, by {}, which is selected.", killer.summary());
        }
        let inputs = replay.inputs().collect();
        self.playtest.open_run(Setup { stage, ..replay.setup }, PilotKind::Shoot, inputs, tick);
        if let Some(complaint) = complaint {
            self.dialogs.push(Dialog::report("The replay differs", vec![complaint]));
        }
    }
}

pub fn add_map(before: Project, file: &Path, choices: &Choices, progress: &Progress) -> Result<Finished, Error> {
    let (imported, stages) = import::add_maps(&before, file, choices, progress)?;
    let parts = stages.into_iter().map(|stage| Part::Named(Folder::Stages, stage)).collect();
    let label = if choices.updates { "Import a map again" } else { "Add a map" };
    Ok(Finished::Added(Box::new(Added { label, before, imported, parts })))
}

pub fn add_bulletml(before: Project, sources: &[PathBuf], progress: &Progress) -> Result<Finished, Error> {
    let (imported, pattern) = import::add_bulletml(&before, sources, progress)?;
    let parts = vec![Part::Named(Folder::Patterns, pattern)];
    Ok(Finished::Added(Box::new(Added { label: "Import BulletML", before, imported, parts })))
}

pub fn import_into(source: &Path, folder: PathBuf, choices: &Choices, progress: &Progress) -> Result<Finished, Error> {
    let imported = import::import_into(source, &folder, choices, progress)?;
    Ok(Finished::Imported { folder, notes: imported.report.iter().map(ToString::to_string).collect() })
}

pub fn play_replay(build: &Build, replay: Replay) -> Result<Finished, Error> {
    let game = build.game();
    let mut death_tick = None;
    let mut killer = None;
    let playback = replay.play(game, limits::RUN_TICKS, |_, world| {
        for cue in &world.cues {
            if let Cue::Death(source) = cue {
                death_tick = Some(world.tick);
                killer = source.generator;
            }
        }
    })?;
    // A replay in a bug report is mostly about its last death.
    let before_death = death_tick.map(|tick| tick.saturating_sub(30));
    let stage = playback.world.stage(game);
    Ok(Finished::Replayed(Box::new(Replayed {
        stage: stage.name.clone(),
        tick: playback.differs_at.or(before_death).unwrap_or(replay.start),
        killer: killer.map(|event| Event::clone(&stage.source.events[stage.events[event].placed])),
        complaint: playback.complaint(),
        replay,
    })))
}
