//! What the window does for the test lab.

use std::path::PathBuf;

use curtain_runtime::attempt::Entrant;
use curtain_runtime::journal::{Incident, IncidentKind};
use curtain_runtime::replay::Playback;
use curtain_runtime::run::Run;
use curtain_runtime::trace::clock;
use curtain_runtime::world::Outcome;
use curtain_runtime::{Game, Input, Progress, Setup, Switch, World};
use curtain_shared::error::Error;
use curtain_shared::limits::RUN_TICKS;
use curtain_shared::part::{Folder, Part};

use super::Editor;
use super::dialogs::{ClipChoice, Dialog};
use super::tasks::Finished;
use crate::context::{BottomTab, View};
use crate::lab::{LabRequest, Pin, SweepRequest, Sweeper, Testers, Witness};
use crate::playtest::Build;
use crate::replays::read_replay;
use crate::studies::clip::{Clip, check_length};
use crate::studies::knob::Knob;
use crate::studies::testers::TestersRuns;
use crate::words::{counted, one_line};

/// An incident of another run, and that run if the present game still plays it that far.
pub struct Revisited {
    incident: Incident,
    /// Where it lies on the timeline.
    placed_at: u32,
    run: Option<(Setup, Vec<Input>)>,
}

/// A death or a bomb opens this many ticks early.
const LEAD_IN: u32 = 60;

impl Editor {
    pub(super) fn pin(&mut self, build: Build, origin: &'static str) {
        let mut pin = Pin::new(build, origin);
        pin.view = self.lab.pin.as_ref().map_or(pin.view, |earlier| earlier.view);
        self.lab.pin = Some(pin);
        self.show_tab(BottomTab::Compare);
    }

    pub(super) fn toggle_picking(&mut self) {
        self.lab.is_picking = !self.lab.is_picking;
        self.options.inspector_panel = true;
        self.show_tab(BottomTab::Sweep);
    }

    pub(super) fn begin_sweep(&mut self, ctx: &egui::Context, knob: Knob, value: f64) {
        self.lab.is_picking = false;
        let mut sweeper = Sweeper::new(knob.anchored(self.document.project(), &self.workspace.selection), value);
        if let Err(cause) = sweeper.knob.set(&mut self.document.project().clone(), sweeper.plan.ends[0]) {
            return self.dialogs.push(Dialog::error("This number cannot be swept", cause.message));
        }
        // Hardly anybody loses every life in one card, so the question there is whether they lose any.
        let entrant = self.lab.entrant_for(&sweeper.knob, self.document.project(), &self.playtest);
        sweeper.plan.target.flawless = entrant.setup.card.is_some();
        self.lab.sweeper = Some(sweeper);
        self.lab.carry_out(ctx, LabRequest::Sweep(SweepRequest::Run), self.document.project(), &self.playtest);
        self.show_tab(BottomTab::Sweep);
    }

    pub(super) fn open_runs(&mut self, ctx: &egui::Context, folder: PathBuf) {
        let build = self.build.clone();
        self.start_task(ctx, "No runs were opened", move |progress| {
            Ok(Finished::Runs(TestersRuns::read(build.game(), &folder, progress)?))
        });
    }

    pub(super) fn take_in_runs(&mut self, runs: TestersRuns) {
        if runs.files == 0 && runs.problems.is_empty() {
            let cause = format!("There is no replay in {}.", runs.folder.display());
            return self.dialogs.push(Dialog::error("No runs were opened", cause));
        }
        let is_shown = runs.stages.iter().any(|played| played.stage == self.workspace.stage);
        let known = runs.stages.iter().find(|played| self.document.project().stages.contains_key(&played.stage));
        if !is_shown && let Some(played) = known {
            self.workspace.open_part(&Part::Named(Folder::Stages, played.stage.clone()));
        }
        self.options.deaths = true;
        self.show_tab(BottomTab::Testers);
        self.notice =
            format!("Opened {}. The timeline and the playfield show what happened, too.", counted(runs.files, "run"));
        self.lab.testers = Some(Testers::new(runs));
    }

    pub(super) fn revisit(&mut self, ctx: &egui::Context, witness: Witness, incident: Incident, placed_at: u32) {
        let build = self.build.clone();
        self.start_task(ctx, "That run cannot be opened", move |progress| {
            let run = match witness {
                Witness::Bot(entrant) => bots_run(build.game(), &entrant, &incident, progress)?,
                Witness::Tester(file, place) => testers_run(build.game(), &file, place, &incident)?,
            };
            Ok(Finished::Revisited(Revisited { incident, placed_at, run }.into()))
        });
    }

    pub(super) fn show_revisited(&mut self, Revisited { incident, placed_at, run }: Revisited) {
        self.workspace.open(View::Stage);
        self.options.playtest_panel = true;
        let (lead_in, what) = match &incident.kind {
            IncidentKind::Death(blame) => {
                if !blame.generator.is_empty() {
                    self.workspace.select(&blame.generator);
                }
                (LEAD_IN, format!("a second before a death by {blame}"))
            }
            IncidentKind::Bomb => (LEAD_IN, "a second before a bomb".to_owned()),
            IncidentKind::Quit => (1, "where a tester quit".to_owned()),
            IncidentKind::Note(text) => (0, format!("where a tester wrote “{}”", one_line(text))),
        };
        if let Some((setup, inputs)) = run {
            let pilot = self.playtest.runner.script().pilot;
            self.playtest.open_run(setup, pilot, inputs, incident.tick.saturating_sub(lead_in));
            self.notice = format!("This is {what}, at {} of that run. K watches it.", clock(incident.tick));
        } else {
            self.playtest.seek(placed_at.saturating_sub(lead_in));
            self.notice = format!("That run is old, and no longer plays as it did. By its events, this is {what}.");
        }
    }

    /// The run that a clip would be of: the open pattern's, or the playtest's.
    pub(super) fn run_for_clip(&self) -> Option<&Run> {
        if matches!(self.workspace.view, View::Pattern(_)) {
            self.panels.pattern.player.run()
        } else {
            self.playtest.runner.run()
        }
    }

    pub(super) fn export_clip(&mut self, ctx: &egui::Context, choice: &ClipChoice, file: PathBuf) -> Result<(), Error> {
        let run = self.run_for_clip().ok_or_else(|| Error::invalid("There is no run to draw yet."))?.clone();
        let ticks = choice.ticks();
        let scale = if choice.is_half_size { 0.5 } else { 1.0 };
        check_length(&ticks)?;
        self.start_task(ctx, "Not exported", move |progress| {
            Clip { run: &run, ticks, scale }.write(&file, progress)?;
            Ok(Finished::Exported(vec![format!("Wrote {}.", file.display())]))
        });
        Ok(())
    }
}

/// There is none if an edit has come between, and the bot no longer dies there.
fn bots_run(
    game: &Game,
    entrant: &Entrant,
    incident: &Incident,
    progress: &Progress,
) -> Result<Option<(Setup, Vec<Input>)>, Error> {
    let mut inputs = Vec::new();
    let record = |input, _: &World| {
        inputs.push(input);
        !progress.is_cancelled()
    };
    let attempt = entrant.attempt(game, record)?;
    let recurs =
        attempt.is_some_and(|attempt| attempt.journal.incidents.iter().any(|again| again.tick == incident.tick));
    inputs.truncate((incident.tick + LEAD_IN) as usize);
    Ok(recurs.then(|| (entrant.setup.clone(), inputs)))
}

fn testers_run(
    game: &Game,
    file: &std::path::Path,
    place: usize,
    incident: &Incident,
) -> Result<Option<(Setup, Vec<Input>)>, Error> {
    let replay = read_replay(file)?;
    let Some(replay) = replay.stages().nth(place) else { return Ok(None) };
    // A game that has lost the run's ship or card cannot even begin it, which makes it old like any other.
    let Ok(Playback { world, differs_at }) = replay.play(game, RUN_TICKS, |_, _| {}) else { return Ok(None) };
    if differs_at.is_some_and(|tick| tick <= incident.tick) || world.tick < incident.tick {
        return Ok(None);
    }
    // The pilot plays on from where the tester quit or lost, so that the timeline keeps the whole stage.
    let played = replay.inputs().take(world.tick as usize);
    let mut inputs: Vec<_> = played.take_while(|input| input.switch != Some(Switch::GiveUp)).collect();
    if world.results.outcome == Outcome::Lost {
        inputs.push(Input::CONTINUE);
    }
    Ok(Some((replay.setup.clone(), inputs)))
}
