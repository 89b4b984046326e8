//! The playtest: one run of the open stage, with one playhead.
//!
//! A run is what has been recorded, if anything, and then a pilot up to the end. After every edit it is made again
//! from the start on another thread, and the playhead stays on its tick.

mod bench;
mod live;
pub mod preview;
mod worker;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use curtain_runtime::game::millionths;
use curtain_runtime::pilot::PilotKind;
use curtain_runtime::replay::Replay;
use curtain_runtime::run::{Run, Sample, Timeline, WaitRange, rush_input};
use curtain_runtime::{Buttons, Game, Input, Setup, Switch, World};
use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_view::clock::Clock;
use curtain_view::message::Messages;

pub use bench::Bench;
pub use live::{Devices, REWIND_KEY};
pub use worker::DANGER_INTERVAL;
use worker::{Job, Update, Worker};

use crate::document::Document;

pub struct Playtest {
    pub bench: Bench,
    pub speed: f64,
    pub looped: Option<Range<u32>>,
    pub messages: Messages,
    /// The whole stage, as of the last run that finished. It is replaced and never emptied, so the timeline never blanks.
    pub forecast: Option<Arc<Forecast>>,
    /// By the index of the generator in the forecast's stage.
    pub wait_ranges: BTreeMap<usize, WaitRange>,
    /// The part of the playfield that is safe, every [`DANGER_INTERVAL`] ticks.
    pub safe_shares: Vec<f32>,
    pub problems: Arc<Vec<Problem>>,
    /// Why there is nothing to play.
    pub failure: Option<String>,
    mode: Mode,
    setup: Setup,
    pilot: PilotKind,
    /// The inputs of a person or a replay, from tick 0.
    recorded: Vec<Input>,
    /// Where the person took over.
    recording_start: u32,
    playhead: u32,
    /// The run, and its world at the playhead.
    current: Option<(Run, World)>,
    /// Rises whenever that world may have changed other than by a tick.
    run_number: u64,
    /// To be thrown in the next ticks.
    switches: VecDeque<Switch>,
    shielded_ticks: u32,
    clock: Clock,
    worker: Worker,
    /// The document's revision in the last job, or `None` if a new job is due.
    submitted: Option<u64>,
    /// The first job whose run the live game has to change over to.
    changeover: Option<u64>,
    /// An event to put the playhead on, once the run has it.
    wanted_event: Option<String>,
    /// The tick that the playhead was last put on for that reason.
    pub event_tick: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    /// The run plays by itself.
    Watching,
    /// A person has the controls, and the keyboard belongs to the game.
    Playing,
}

/// A run to its end, as the timeline shows it.
pub struct Forecast {
    pub game: Arc<Game>,
    pub stage: usize,
    pub samples: Vec<Sample>,
    pub timeline: Timeline,
    /// The row of each of the timeline's bars, such that none overlap.
    pub lanes: Vec<usize>,
    pub end: World,
    pub pilot: PilotKind,
    /// The ticks that come from a recording and not from the pilot.
    pub recorded: u32,
}

impl Playtest {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            bench: Bench::default(),
            speed: 1.0,
            looped: None,
            messages: Messages::default(),
            forecast: None,
            wait_ranges: BTreeMap::new(),
            safe_shares: Vec::new(),
            problems: Arc::default(),
            failure: None,
            mode: Mode::Paused,
            setup: Setup::default(),
            pilot: PilotKind::Shoot,
            recorded: Vec::new(),
            recording_start: 0,
            playhead: 0,
            current: None,
            run_number: 0,
            switches: VecDeque::new(),
            shielded_ticks: 0,
            clock: Clock::default(),
            worker: Worker::start(ctx),
            submitted: None,
            changeover: None,
            wanted_event: None,
            event_tick: None,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn pilot(&self) -> PilotKind {
        self.pilot
    }

    pub fn run(&self) -> Option<&Run> {
        self.current.as_ref().map(|(run, _)| run)
    }

    /// The game and its world at the playhead.
    pub fn moment(&self) -> Option<(&Arc<Game>, &World)> {
        self.current.as_ref().map(|(run, world)| (run.game(), world))
    }

    pub fn tick(&self) -> u32 {
        self.moment().map_or(0, |(_, world)| world.tick)
    }

    /// Differs whenever the moment may, for caches.
    pub fn moment_key(&self) -> (u64, u32) {
        (self.run_number, self.tick())
    }

    /// How far to draw the last tick.
    pub fn progress(&self) -> f32 {
        self.clock.progress()
    }

    /// Whether the person has had the controls for under two seconds, and has not used them yet.
    pub fn has_just_begun(&self) -> bool {
        let since = self.recorded.get(self.recording_start as usize..).unwrap_or_default();
        since.len() < 120 && since.iter().all(|input| input.direction == (0, 0) && input.buttons == Buttons::default())
    }

    pub fn has_recording(&self) -> bool {
        !self.recorded.is_empty()
    }

    /// Whether what is shown lags behind the last edit.
    pub fn is_busy(&self) -> bool {
        self.submitted.is_none() || self.worker.is_busy()
    }

    /// Takes in what the worker has finished, and gives it the document if that has changed.
    pub fn follow(&mut self, document: &Document, stage: &str) {
        if self.setup.stage != stage {
            stage.clone_into(&mut self.setup.stage);
            self.pause();
            self.forget_recording();
            (self.playhead, self.looped) = (0, None);
        }
        self.bench.fit(document.project(), &mut self.setup);
        while let Some((job, update)) = self.worker.receive() {
            self.take(job, update);
        }
        if self.submitted == Some(document.revision()) {
            return self.go_to_wanted_event();
        }
        let is_edit = self.moment().is_some_and(|(game, _)| game.project != *document.project());
        if let Some((run, _)) = self.current.as_ref().filter(|_| self.mode == Mode::Playing && is_edit) {
            self.recorded = run.shielded_inputs();
            self.changeover = self.changeover.or(Some(self.worker.next_job()));
        }
        self.submitted = Some(document.revision());
        self.worker.submit(Job {
            project: document.project().clone(),
            source: document.source().clone(),
            setup: self.setup.clone(),
            recorded: self.recorded.clone(),
            pilot: self.pilot,
            playhead: self.playhead,
        });
    }

    fn take(&mut self, job: u64, update: Update) {
        match update {
            Update::Failed(cause) => {
                (self.failure, self.current, self.forecast, self.mode) = (Some(cause), None, None, Mode::Paused);
            }
            Update::Run(run) => self.adopt(job, *run),
            Update::Forecast(forecast) => self.forecast = Some(forecast),
            Update::Problems(problems) => self.problems = Arc::new(problems),
            Update::Details(ranges, shares) => (self.wait_ranges, self.safe_shares) = (ranges, shares),
        }
    }

    fn adopt(&mut self, job: u64, mut run: Run) {
        let common = run.inputs().iter().zip(&self.recorded).take_while(|(a, b)| a == b).count();
        if *run.setup() != self.setup || self.mode == Mode::Playing && self.changeover.is_none_or(|first| job < first) {
            return;
        }
        if self.mode == Mode::Playing {
            // The ticks that were played while it was being made.
            run.truncate(common as u32);
            for input in &mut self.recorded[common..] {
                input.shield = true;
                run.push(*input);
            }
            self.recorded.truncate(run.end() as usize);
            self.shielded_ticks = Run::GRACE_AFTER_CHANGE;
            self.changeover = Some(job + 1).filter(|next| *next < self.worker.next_job());
        } else if common < self.recorded.len().min(run.inputs().len()) {
            return;
        }
        let world = run.world_at(self.playhead);
        (self.current, self.failure) = (Some((run, world)), None);
        self.run_number += 1;
    }

    /// Has the paused playtest show an event, unless it does already or a recorded moment would be left.
    pub fn show_event(&mut self, id: &str) {
        self.wanted_event = Some(id.to_owned()).filter(|_| self.mode == Mode::Paused && !self.has_recording());
    }

    fn go_to_wanted_event(&mut self) {
        let is_current =
            |forecast: &Arc<Forecast>| self.moment().is_some_and(|(game, _)| Arc::ptr_eq(game, &forecast.game));
        let Some((id, forecast)) = self.wanted_event.as_ref().zip(self.forecast.clone().filter(is_current)) else {
            return;
        };
        let stage = &forecast.game.stages[forecast.stage];
        let ticks =
            forecast.timeline.bars.iter().find(|bar| stage.event_id(bar.event) == id).map(|bar| bar.ticks.clone());
        if ticks.is_some() || !self.is_busy() {
            self.wanted_event = None;
        }
        if let Some(ticks) = ticks.filter(|ticks| !ticks.contains(&self.playhead) && self.mode == Mode::Paused) {
            // Far enough in for its first enemies to be on screen.
            self.event_tick = Some(ticks.start + (ticks.len() as u32 * 2 / 3).min(180));
            self.move_playhead(self.event_tick.unwrap_or(0));
        }
    }

    fn run_again(&mut self) {
        self.submitted = None;
    }

    pub fn seek(&mut self, tick: u32) {
        if self.mode == Mode::Playing {
            self.pause();
        }
        self.wanted_event = None;
        self.move_playhead(tick);
    }

    fn move_playhead(&mut self, tick: u32) {
        self.messages.clear();
        self.playhead = tick;
        if let Some((run, world)) = &mut self.current {
            run.seek(world, tick);
        }
    }

    pub fn pause(&mut self) {
        if std::mem::replace(&mut self.mode, Mode::Paused) == Mode::Playing {
            self.changeover = None;
            self.run_again();
        }
        self.messages.clear();
        self.clock.stop();
    }

    pub fn watch(&mut self) {
        self.pause();
        if self.moment().is_some_and(|(_, world)| world.is_over()) {
            self.move_playhead(0);
        }
        self.mode = Mode::Watching;
    }

    /// Hands the ship to the person, from the playhead on.
    pub fn take_controls(&mut self) {
        if self.tick() == 0 || self.moment().is_some_and(|(_, world)| world.is_over()) {
            self.restart(false);
        } else {
            self.begin_playing();
        }
    }

    /// Plays from the first tick. A retry keeps the results that a retry keeps in the game.
    pub fn restart(&mut self, retry: bool) {
        let retried = self.moment().filter(|_| retry).map(|(_, world)| self.setup.retry(&world.results));
        self.forget_recording();
        if let Some(Setup { retries, lives_lost, bombs_used, .. }) = retried {
            self.setup = Setup { retries, lives_lost, bombs_used, ..self.setup.clone() };
        }
        self.start_with(|_| None);
    }

    /// Plays from just before a row, which the real game reaches with its waits skipped.
    pub fn play_from_row(&mut self, row: f64) {
        self.forget_recording();
        self.start_with(|run| rush_input(run.game(), run.head(), millionths(row) * 1000));
        self.shielded_ticks = Run::GRACE_AFTER_CHANGE;
    }

    fn start_with(&mut self, mut next: impl FnMut(&Run) -> Option<Input>) {
        let Some(Ok(mut run)) = self.moment().map(|(game, _)| Run::new(game.clone(), self.setup.clone())) else {
            return;
        };
        while let Some(input) = next(&run) {
            run.push(input);
        }
        let world = run.head().clone();
        self.current = Some((run, world));
        self.run_number += 1;
        self.begin_playing();
    }

    fn begin_playing(&mut self) {
        let tick = self.tick();
        if tick as usize != self.recorded.len() && (self.recorded.is_empty() || tick < self.recording_start) {
            self.recording_start = tick;
        }
        self.cut();
        let Some((game, world)) = self.moment() else { return };
        self.switches = self.bench.switches_for(game, world).into();
        // An edit that is still on its way has to reach the live game too.
        self.changeover = Some(self.worker.next_job() - 1).filter(|_| self.worker.is_busy());
        (self.mode, self.playhead) = (Mode::Playing, tick);
        self.messages.clear();
        self.clock.stop();
    }

    /// Makes all up to the playhead the recording, and forgets what came after.
    fn cut(&mut self) {
        if let Some((run, world)) = &mut self.current {
            run.truncate(world.tick);
            self.recorded = run.inputs().to_vec();
        }
    }

    /// Leaves the whole run to the pilot.
    pub fn forget_recording(&mut self) {
        self.pause();
        (self.recorded, self.recording_start) = (Vec::new(), 0);
        self.setup = self.bench.setup(&self.setup.stage);
        self.run_again();
    }

    pub fn set_pilot(&mut self, pilot: PilotKind) {
        self.pilot = pilot;
        self.forget_recording();
    }

    /// The run so far, or the whole of the pilot's.
    pub fn replay(&self) -> Result<Replay, Error> {
        let run = self.run().ok_or_else(|| Error::invalid("There is no run to save."))?;
        let inputs = if self.has_recording() { &self.recorded } else { run.inputs() };
        Replay::record(run.game(), run.setup(), inputs, self.recording_start)
    }

    /// Shows a run of a pilot, or of these inputs, from a tick.
    pub fn open_run(&mut self, setup: Setup, pilot: PilotKind, recorded: Vec<Input>, tick: u32) {
        self.pause();
        self.bench = Bench::of(&setup);
        (self.setup, self.pilot, self.recorded, self.looped) = (setup, pilot, recorded, None);
        (self.recording_start, self.playhead) = (if self.recorded.is_empty() { 0 } else { tick }, tick);
        self.run_again();
    }
}
