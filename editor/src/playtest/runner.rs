//! One run of a stage, kept up to date by its own worker. It knows no clock, so one transport can move several.

use std::sync::Arc;

use curtain_runtime::pilot::PilotKind;
use curtain_runtime::replay::Replay;
use curtain_runtime::run::Run;
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::error::Error;

use super::Build;
use super::run_job::{Details, Forecast, RunJob, Update};
use crate::background::{JobId, Worker};

/// How a run is played: what has been recorded, if anything, and then a pilot up to the end.
#[derive(Clone)]
pub struct Script {
    pub setup: Setup,
    /// The inputs of a person or a replay, from tick 0.
    pub recorded: Vec<Input>,
    /// Where the person took over.
    pub recording_start: u32,
    pub pilot: PilotKind,
}

#[derive(Default)]
pub struct Runner {
    script: Script,
    state: State,
    /// Rises whenever the run is replaced.
    generation: u64,
    /// Of the last run that finished, with its job. It stays until the next, so that the timeline never blanks.
    forecast: Option<(JobId, Arc<Forecast>)>,
    details: Details,
    worker: Worker<RunJob>,
    /// The build of the last job, or `None` if a new job is due.
    submitted: Option<Build>,
    /// The last job that an edit caused, and that the run has yet to come from.
    awaited_edit: Option<JobId>,
    /// The tick that a slow job has got to, on its way to the playhead.
    progress: Option<u32>,
}

#[derive(Default)]
enum State {
    #[default]
    Starting,
    Ready(Box<Ready>),
    Failed(String),
}

struct Ready {
    run: Arc<Run>,
    /// At the playhead.
    world: World,
    /// The job that the run is from.
    job: JobId,
}

impl Default for Script {
    fn default() -> Self {
        Self { setup: Setup::default(), recorded: Vec::new(), recording_start: 0, pilot: PilotKind::Shoot }
    }
}

impl Runner {
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The run is then made again.
    pub fn script_mut(&mut self) -> &mut Script {
        self.run_again();
        &mut self.script
    }

    pub fn run_again(&mut self) {
        self.submitted = None;
    }

    fn ready(&self) -> Option<&Ready> {
        match &self.state {
            State::Ready(ready) => Some(ready),
            State::Starting | State::Failed(_) => None,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.ready().map(|ready| &*ready.run)
    }

    /// The game and its world at the playhead.
    pub fn moment(&self) -> Option<(&Arc<Game>, &World)> {
        self.ready().map(|ready| (ready.run.game(), &ready.world))
    }

    pub fn tick(&self) -> u32 {
        self.ready().map_or(0, |ready| ready.world.tick)
    }

    /// Differs whenever the moment may, for caches.
    pub fn moment_key(&self) -> (u64, u32) {
        (self.generation, self.tick())
    }

    /// Why there is nothing to play.
    pub fn failure(&self) -> Option<&str> {
        match &self.state {
            State::Failed(cause) => Some(cause),
            State::Starting | State::Ready(_) => None,
        }
    }

    pub fn forecast(&self) -> Option<&Arc<Forecast>> {
        self.forecast.as_ref().map(|(_, forecast)| forecast)
    }

    /// The forecast, unless the run has been replaced since.
    pub fn current_forecast(&self) -> Option<&Arc<Forecast>> {
        let (job, forecast) = self.forecast.as_ref()?;
        (*job == self.ready()?.job).then_some(forecast)
    }

    pub fn details(&self) -> &Details {
        &self.details
    }

    /// Whether what is shown lags behind the last edit.
    pub fn is_busy(&self) -> bool {
        self.submitted.is_none() || self.worker.is_busy()
    }

    /// Whether the run is still from before the last edit.
    pub fn awaits_edit(&self) -> bool {
        self.awaited_edit.is_some()
    }

    /// Whether a new picture, or the first timeline, is only moments away.
    pub fn is_about_to_show(&self) -> bool {
        let lags = self.awaits_edit() || self.forecast.is_none();
        lags && self.worker.is_busy() && self.progress.is_none()
    }

    /// The tick that the run after an edit has got to, if it is slow to reach the playhead.
    pub fn progress(&self) -> Option<u32> {
        self.progress
    }

    /// The run so far, or the whole of the pilot's.
    pub fn replay(&self) -> Result<Replay, Error> {
        let run = self.run().ok_or_else(|| Error::invalid("There is no run to save."))?;
        let inputs = if self.script.recorded.is_empty() { run.inputs() } else { &self.script.recorded };
        Replay::record(run.game(), run.setup(), inputs, self.script.recording_start)
    }

    /// Takes in what the worker has finished, and gives it the build if that is new.
    pub fn follow(&mut self, ctx: &egui::Context, build: &Build, playhead: u32) {
        while let Some((job, run)) = self.receive_run() {
            // A run of less than is now recorded is as good, as far as it goes.
            let has_same_inputs = run.inputs().iter().zip(&self.script.recorded).all(|(a, b)| a == b);
            if has_same_inputs {
                self.replace_run(job, run, playhead);
            }
        }
        self.submit(ctx, build, playhead);
    }

    /// As [`Self::follow`], while a person plays. Says whether their game has changed over to an edited project.
    pub fn follow_live(&mut self, ctx: &egui::Context, build: &Build) -> bool {
        let mut has_changed_over = false;
        while let Some((job, mut run)) = self.receive_run() {
            let is_edited = self.moment().is_some_and(|(game, _)| !Arc::ptr_eq(game, run.game()));
            if is_edited && self.awaited_edit.is_some() {
                self.catch_up(Arc::make_mut(&mut run));
                self.replace_run(job, run, self.tick());
                has_changed_over = true;
            }
        }
        let is_new_build = self.submitted.as_ref() != Some(build);
        if let Some(run) = self.run()
            && is_new_build
            && run.game().project != *build.project()
        {
            // The edited game may put a bullet where the person has flown, which must not end their run.
            self.script.recorded = run.shielded_inputs();
        }
        self.submit(ctx, build, self.tick());
        has_changed_over
    }

    fn submit(&mut self, ctx: &egui::Context, build: &Build, playhead: u32) {
        if self.submitted.as_ref() == Some(build) {
            return;
        }
        self.submitted = Some(build.clone());
        let earlier = self.ready().map(|ready| ready.run.clone());
        let job = RunJob { build: build.clone(), script: self.script.clone(), playhead, earlier };
        let job = self.worker.submit(ctx, job);
        if self.awaits_edit() || self.moment().is_some_and(|(game, _)| game.project != *build.project()) {
            self.awaited_edit = Some(job);
        }
    }

    /// Takes in the worker's updates, up to the next run of the present setup.
    fn receive_run(&mut self) -> Option<(JobId, Arc<Run>)> {
        loop {
            let update = self.worker.receive()?;
            self.progress = None;
            match update {
                (_, Ok(Update::Progress(tick))) => self.progress = Some(tick),
                (job, Ok(Update::Run(run))) if *run.setup() == self.script.setup => return Some((job, run)),
                (_, Ok(Update::Run(_))) => {}
                (job, Ok(Update::Forecast(forecast))) => self.forecast = Some((job, forecast)),
                (_, Ok(Update::Details(details))) => self.details = details,
                (_, Ok(Update::Failed(cause))) => self.fail(cause),
                (_, Err(panicked)) => self.fail(panicked.to_string()),
            }
        }
    }

    fn fail(&mut self, cause: String) {
        self.state = State::Failed(cause);
        self.forecast = None;
    }

    /// Adds the ticks that were played while a run was being made, shielded.
    fn catch_up(&mut self, run: &mut Run) {
        let recorded = &mut self.script.recorded;
        let common = run.inputs().iter().zip(recorded.iter()).take_while(|(a, b)| a == b).count();
        run.truncate(common as u32);
        for input in &mut recorded[common..] {
            input.shield = true;
            run.push(*input);
        }
        recorded.truncate(run.end() as usize);
    }

    fn replace_run(&mut self, job: JobId, run: Arc<Run>, playhead: u32) {
        let world = run.world_at(playhead);
        self.state = State::Ready(Box::new(Ready { run, world, job }));
        self.generation += 1;
        self.awaited_edit.take_if(|awaited| *awaited <= job);
    }

    pub fn seek(&mut self, tick: u32) {
        if let State::Ready(ready) = &mut self.state {
            ready.run.seek(&mut ready.world, tick);
        }
    }

    /// Begins the run anew with the game that it has, and plays the inputs that `next` gives. Says whether it could.
    pub fn restart(&mut self, mut next: impl FnMut(&Run) -> Option<Input>) -> bool {
        let Some(ready) = self.ready() else { return false };
        let Ok(mut run) = Run::new(ready.run.game().clone(), self.script.setup.clone()) else { return false };
        while let Some(input) = next(&run) {
            run.push(input);
        }
        let end = run.end();
        self.replace_run(ready.job, Arc::new(run), end);
        true
    }

    /// Makes all up to the playhead the recording, and forgets what came after.
    pub fn record_from_here(&mut self) {
        let State::Ready(ready) = &mut self.state else { return };
        let tick = ready.world.tick;
        if self.script.recorded.is_empty() || tick < self.script.recording_start {
            self.script.recording_start = tick;
        }
        Arc::make_mut(&mut ready.run).truncate(tick);
        self.script.recorded = ready.run.inputs().to_vec();
    }

    /// Adds a tick to the recording, which must end at the playhead.
    pub fn record_tick(&mut self, input: Input) {
        if let State::Ready(ready) = &mut self.state
            && !ready.world.is_over()
        {
            Arc::make_mut(&mut ready.run).push(input);
            ready.world.step(ready.run.game(), input);
            self.script.recorded.push(input);
        }
    }
}
