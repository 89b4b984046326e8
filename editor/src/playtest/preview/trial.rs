//! One pattern alone, under a playhead of its own. After an edit, a worker plays it anew up to the same tick.

use std::sync::Arc;

use curtain_runtime::math::Vec2;
use curtain_runtime::run::Run;
use curtain_runtime::trial::Trial;
use curtain_runtime::world::Cap;
use curtain_runtime::{Game, Input, TICKS_PER_SECOND, World};
use curtain_shared::model::{Map, Orientation};
use curtain_view::clock::Clock;

use crate::background::{Job, JobId, Outbox, Worker};
use crate::playtest::Build;

/// While the run is not complete, the window plays at most this many ticks itself to reach the playhead.
const MOST_TO_CATCH_UP: u32 = 64;

pub struct TrialPlayer {
    pub paused: bool,
    /// The ticks after which it starts again.
    pub length: u32,
    /// Where the ship and the source have been dragged to.
    pub target: Option<Vec2>,
    pub source: Option<Vec2>,
    /// Values to try for the game's variables.
    pub variables: Map<f64>,
    playhead: u32,
    /// What the newest job is for.
    wanted: Option<(Build, Trial, u32)>,
    /// The last one stays until the next is ready, so that the picture never blanks.
    shown: Option<Shown>,
    failure: Option<String>,
    clock: Clock,
    worker: Worker<TrialJob>,
}

struct Shown {
    job: JobId,
    game: Arc<Game>,
    world: World,
    run: Option<Box<Run>>,
}

impl Default for TrialPlayer {
    fn default() -> Self {
        Self {
            paused: false,
            length: 20 * TICKS_PER_SECOND,
            target: None,
            source: None,
            variables: Map::default(),
            playhead: 0,
            wanted: None,
            shown: None,
            failure: None,
            clock: Clock::default(),
            worker: Worker::default(),
        }
    }
}

impl TrialPlayer {
    /// Makes it show this pattern, and plays the ticks that are due. It rests while the window is in the background.
    pub fn follow(&mut self, ctx: &egui::Context, build: &Build, pattern: &str, orientation: Orientation) {
        if self.wanted.as_ref().is_some_and(|(_, trial, _)| trial.pattern != pattern) {
            self.playhead = 0;
            self.paused = false;
        }
        if !self.paused && ctx.input(|input| input.focused) {
            self.playhead += self.clock.ticks_due(ctx.input(|input| input.time), 1.0);
            if self.playhead > self.length {
                self.playhead = 0;
            }
            ctx.request_repaint();
        } else {
            self.clock.stop();
        }
        self.playhead = self.playhead.min(self.length);

        if self.trial().is_some_and(|trial| trial.orientation != orientation) {
            self.target = None;
            self.source = None;
        }
        let mut trial = Trial::scrolling(build.project(), pattern, orientation);
        trial.target = self.target.unwrap_or(trial.target);
        trial.source = self.source.unwrap_or(trial.source);
        self.variables.retain(|name, _| build.project().settings.variables.contains_key(name));
        trial.variables.clone_from(&self.variables);
        let wanted = Some((build.clone(), trial.clone(), self.length));
        if wanted != self.wanted {
            self.wanted = wanted;
            self.worker.submit(ctx, TrialJob { build: build.clone(), trial, tick: self.playhead, length: self.length });
        }
        self.receive();
        self.catch_up();
    }

    fn receive(&mut self) {
        while let Some((job, update)) = self.worker.receive() {
            match update.unwrap_or_else(|panicked| Update::Failed(panicked.to_string())) {
                Update::Moment(game, world) => {
                    self.shown = Some(Shown { job, game, world: *world, run: None });
                    self.failure = None;
                }
                Update::Run(run) => {
                    if let Some(shown) = &mut self.shown {
                        shown.run = Some(run);
                    }
                }
                Update::Failed(cause) => {
                    self.shown = None;
                    self.failure = Some(cause);
                }
            }
        }
    }

    fn catch_up(&mut self) {
        let Some(Shown { game, world, run, .. }) = &mut self.shown else { return };
        match run {
            Some(run) => run.seek(world, self.playhead),
            None if self.playhead <= world.tick + MOST_TO_CATCH_UP => {
                (world.tick..self.playhead).for_each(|_| world.step(game, Input::default()));
            }
            None => {}
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_working()
    }

    pub fn playhead(&self) -> u32 {
        self.playhead
    }

    /// Pauses at a tick.
    pub fn seek(&mut self, tick: u32) {
        self.playhead = tick.min(self.length);
        self.paused = true;
    }

    pub fn restart(&mut self) {
        self.playhead = 0;
    }

    pub fn trial(&self) -> Option<&Trial> {
        self.wanted.as_ref().map(|(_, trial, _)| trial)
    }

    pub fn moment(&self) -> Option<(&Arc<Game>, &World)> {
        self.shown.as_ref().map(|shown| (&shown.game, &shown.world))
    }

    /// It changes whenever the moment does.
    pub fn moment_key(&self) -> Option<(JobId, u32)> {
        self.shown.as_ref().map(|shown| (shown.job, shown.world.tick))
    }

    /// The whole of it, once that has been played.
    pub fn run(&self) -> Option<&Run> {
        self.shown.as_ref()?.run.as_deref()
    }

    /// The limits that it meets, as far as it has been played.
    pub fn caps(&self) -> &[Cap] {
        let Some(shown) = &self.shown else { return &[] };
        &shown.run.as_deref().map_or(&shown.world, Run::head).results.caps
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn progress(&self) -> f32 {
        self.clock.progress()
    }
}

struct TrialJob {
    build: Build,
    trial: Trial,
    tick: u32,
    length: u32,
}

enum Update {
    Moment(Arc<Game>, Box<World>),
    Run(Box<Run>),
    Failed(String),
}

impl Job for TrialJob {
    type Update = Update;

    fn run(self, outbox: &Outbox<Update>) {
        let prepared = self.trial.prepare(self.build.project());
        let mut run = match prepared.and_then(|(game, setup)| Run::new(Arc::new(game), setup)) {
            Ok(run) => run,
            Err(cause) => return outbox.send(Update::Failed(cause.message)),
        };
        // It goes on though a newer job waits, or a long drag would show no picture. Past a cap, that takes too long.
        for _ in 0..self.tick {
            run.push(Input::default());
            if !run.head().results.caps.is_empty() && !outbox.is_newest() {
                return;
            }
        }
        outbox.send(Update::Moment(run.game().clone(), Box::new(run.head().clone())));
        for _ in self.tick..self.length {
            if !outbox.is_newest() {
                return;
            }
            run.push(Input::default());
        }
        outbox.send(Update::Run(Box::new(run)));
    }
}
