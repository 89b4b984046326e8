//! The game as the editor runs it.
//!
//! After every edit there is a new [`Build`]. The [`Analysis`] finds its problems, and a [`Runner`] plays the open stage
//! again, each on a thread of its own. The [`Transport`] keeps the playhead on its tick meanwhile, and the
//! [`Playtest`] is a runner under a transport, as the user works them.

mod analysis;
mod bench;
mod build;
mod live;
mod peaks;
pub mod preview;
mod run_job;
mod runner;
mod transport;

use std::sync::Arc;

use curtain_runtime::game::nanorows;
use curtain_runtime::pilot::PilotKind;
use curtain_runtime::run::{Run, rush_input};
use curtain_runtime::{Buttons, Game, Input, Setup, World};
use curtain_view::message::Messages;

pub use analysis::Analysis;
pub use bench::Bench;
pub use build::Build;
pub use live::Devices;
pub use peaks::Peaks;
pub use run_job::{DANGER_INTERVAL, Details, Forecast};
pub use runner::{Runner, Script};
use transport::{Live, State};
pub use transport::{Mode, Transport};

#[derive(Default)]
pub struct Playtest {
    pub transport: Transport,
    pub runner: Runner,
    pub bench: Bench,
    pub messages: Messages,
    /// An event to put the playhead on, once the run has it.
    wanted_event: Option<String>,
    /// The tick that the playhead was last put on for that reason.
    pub event_tick: Option<u32>,
}

impl Playtest {
    pub fn mode(&self) -> Mode {
        self.transport.mode()
    }

    /// The game and its world at the playhead.
    pub fn moment(&self) -> Option<(&Arc<Game>, &World)> {
        self.runner.moment()
    }

    pub fn tick(&self) -> u32 {
        self.runner.tick()
    }

    /// How far a slow run has caught up with the playhead, from 0 to 1.
    pub fn catching_up(&self) -> Option<f32> {
        Some((self.runner.progress()? as f32 / self.transport.playhead.max(1) as f32).min(1.0))
    }

    fn is_over(&self) -> bool {
        self.moment().is_some_and(|(_, world)| world.is_over())
    }

    /// Whether the person has had the controls for under two seconds, and has not used them yet.
    pub fn has_just_begun(&self) -> bool {
        let script = self.runner.script();
        let since = script.recorded.get(script.recording_start as usize..).unwrap_or_default();
        since.len() < 120 && since.iter().all(|input| input.direction == (0, 0) && input.buttons == Buttons::default())
    }

    pub fn has_recording(&self) -> bool {
        !self.runner.script().recorded.is_empty()
    }

    /// Keeps up with the project and the open stage.
    pub fn follow(&mut self, ctx: &egui::Context, build: &Build, stage: &str) {
        if self.runner.script().setup.stage != stage {
            stage.clone_into(&mut self.runner.script_mut().setup.stage);
            self.bench.card = None;
            self.forget_recording();
            self.transport.playhead = 0;
            self.transport.looped = None;
        }
        self.let_go_of_missing_names(build.project());
        if let Some(live) = self.transport.live() {
            if self.runner.follow_live(ctx, build) {
                live.shielded_ticks = Run::GRACE_AFTER_CHANGE;
            }
        } else {
            self.runner.follow(ctx, build, self.transport.playhead);
        }
        if self.runner.failure().is_some() {
            self.pause();
        }
        self.go_to_wanted_event();
    }

    /// Has the paused playtest show an event, unless it does already, or shows a recorded moment that the event led to.
    pub fn show_event(&mut self, id: &str) {
        self.wanted_event = (self.mode() == Mode::Paused).then(|| id.to_owned());
    }

    fn go_to_wanted_event(&mut self) {
        let (Some(id), Some(forecast)) = (&self.wanted_event, self.runner.current_forecast()) else { return };
        if self.runner.awaits_edit() {
            return;
        }
        let stage = &forecast.game.stages[forecast.stage];
        let Some(bar) = forecast.timeline.bars.iter().find(|bar| stage.event_id(bar.event) == id) else {
            if !self.runner.is_busy() {
                self.wanted_event = None;
            }
            return;
        };
        self.wanted_event = None;
        let playhead = self.transport.playhead;
        let has_led_here = (bar.ticks.start..=forecast.recorded).contains(&playhead);
        if self.mode() == Mode::Paused && !bar.ticks.contains(&playhead) && !has_led_here {
            // Far enough in for its first enemies to be on screen.
            let tick = bar.ticks.start + (bar.ticks.len() as u32 * 2 / 3).min(180);
            self.event_tick = Some(tick);
            self.move_playhead(tick);
        }
    }

    pub fn seek(&mut self, tick: u32) {
        if self.mode() == Mode::Playing {
            self.pause();
        }
        self.wanted_event = None;
        self.move_playhead(tick);
    }

    /// Pauses, and goes some ticks forward or back.
    pub fn step(&mut self, ticks: i32) {
        self.pause();
        self.seek(self.tick().saturating_add_signed(ticks));
    }

    fn move_playhead(&mut self, tick: u32) {
        self.messages.clear();
        self.transport.playhead = tick;
        self.runner.seek(tick);
    }

    pub fn pause(&mut self) {
        if self.mode() == Mode::Playing {
            // The pilot plays on from where the person has stopped.
            self.runner.run_again();
        }
        self.transport.enter(State::Paused);
        self.messages.clear();
    }

    pub fn watch(&mut self) {
        self.pause();
        if self.is_over() {
            self.move_playhead(0);
        }
        self.transport.enter(State::Watching);
    }

    /// Hands the ship to the person, from the playhead on.
    pub fn take_controls(&mut self) {
        if self.tick() == 0 || self.is_over() {
            self.play_from_start();
        } else {
            self.begin_playing(0);
        }
    }

    pub fn play_from_start(&mut self) {
        self.forget_recording();
        if self.runner.restart(|_| None) {
            self.begin_playing(0);
        }
    }

    /// Plays from the start, with the results that a retry keeps in the game.
    pub fn retry(&mut self) {
        let Some((_, world)) = self.moment() else { return };
        let Setup { retries, lives_lost, bombs_used, .. } = self.runner.script().setup.retry(&world.results);
        self.forget_recording();
        let setup = &mut self.runner.script_mut().setup;
        *setup = Setup { retries, lives_lost, bombs_used, ..setup.clone() };
        if self.runner.restart(|_| None) {
            self.begin_playing(0);
        }
    }

    /// Plays from just before a row, which the real game reaches with its waits skipped.
    pub fn play_from_row(&mut self, row: f64) {
        self.forget_recording();
        if self.runner.restart(|run| rush_input(run.game(), run.head(), nanorows(row))) {
            self.begin_playing(Run::GRACE_AFTER_CHANGE);
        }
    }

    fn begin_playing(&mut self, shielded_ticks: u32) {
        self.runner.record_from_here();
        let switches = self.switches_for_bench().into();
        self.transport.playhead = self.tick();
        self.transport.enter(State::Playing(Live { switches, shielded_ticks }));
        self.messages.clear();
    }

    /// Leaves the whole run to the pilot.
    pub fn forget_recording(&mut self) {
        self.pause();
        let script = self.runner.script_mut();
        *script = Script { setup: self.bench.setup(&script.setup.stage), pilot: script.pilot, ..Script::default() };
    }

    pub fn set_pilot(&mut self, pilot: PilotKind) {
        self.runner.script_mut().pilot = pilot;
        self.forget_recording();
    }

    /// Shows a run of a pilot, or of these inputs, from a tick.
    pub fn open_run(&mut self, setup: Setup, pilot: PilotKind, recorded: Vec<Input>, tick: u32) {
        self.pause();
        self.bench = Bench::of(&setup);
        let recording_start = if recorded.is_empty() { 0 } else { tick };
        *self.runner.script_mut() = Script { setup, recorded, recording_start, pilot };
        self.transport.playhead = tick;
        self.transport.looped = None;
    }
}
