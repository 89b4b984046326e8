//! The thread that compiles the project and runs the stage after every edit.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use curtain_runtime::pilot::PilotKind;
use curtain_runtime::run::{Bar, MarkKind, Run, Timeline, WaitRange, wait_ranges};
use curtain_runtime::{Game, Input, Setup, danger};
use curtain_shared::files::Source;
use curtain_shared::model::Project;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;

use super::Forecast;

pub const DANGER_INTERVAL: u32 = 15;
/// The ticks past the playhead that come with its moment, for the trails.
const LOOK_AHEAD: u32 = 60;
/// A job goes on for this long after a newer one has come, so that a drag shows its effect as it goes.
const PATIENCE: Duration = Duration::from_millis(80);

pub struct Job {
    pub project: Project,
    pub source: Arc<Source>,
    pub setup: Setup,
    pub recorded: Vec<Input>,
    pub pilot: PilotKind,
    pub playhead: u32,
}

/// A job's results, in the order in which they come.
pub enum Update {
    Failed(String),
    /// First as far as the playhead, then whole.
    Run(Box<Run>),
    Forecast(Arc<Forecast>),
    Problems(Vec<Problem>),
    Details(BTreeMap<usize, WaitRange>, Vec<f32>),
}

pub struct Worker {
    jobs: mpsc::Sender<(u64, Job)>,
    /// `None` says that the job is over.
    updates: mpsc::Receiver<(u64, Option<Update>)>,
    newest: Arc<AtomicU64>,
    finished: u64,
}

impl Worker {
    pub fn start(ctx: &egui::Context) -> Self {
        let ((jobs, inbox), (outbox, updates)) = (mpsc::channel::<(u64, Job)>(), mpsc::channel());
        let newest = Arc::new(AtomicU64::new(0));
        let (ctx, wanted) = (ctx.clone(), newest.clone());
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                let send = |update| {
                    _ = outbox.send((number, update));
                    ctx.request_repaint();
                };
                job.run(&|| wanted.load(Ordering::Relaxed) == number, &|update| send(Some(update)));
                send(None);
            }
        });
        Self { jobs, updates, newest, finished: 0 }
    }

    /// The number that the next job gets.
    pub fn next_job(&self) -> u64 {
        self.newest.load(Ordering::Relaxed) + 1
    }

    pub fn submit(&self, job: Job) {
        _ = self.jobs.send((self.newest.fetch_add(1, Ordering::Relaxed) + 1, job));
    }

    pub fn receive(&mut self) -> Option<(u64, Update)> {
        loop {
            match self.updates.try_recv().ok()? {
                (job, Some(update)) => return Some((job, update)),
                (job, None) => self.finished = job,
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        self.finished + 1 < self.next_job()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.newest.store(u64::MAX, Ordering::Relaxed);
    }
}

impl Job {
    fn run(&self, is_newest: &dyn Fn() -> bool, send: &dyn Fn(Update)) {
        let game = Arc::new(Game::compile(&self.project));
        let started = Run::new(game.clone(), self.setup.clone()).map_err(|cause| send(Update::Failed(cause.message)));
        // The bot takes seconds, which the problems should not wait for.
        let problems_first = matches!(self.pilot, PilotKind::Bot(_));
        if problems_first {
            send(Update::Problems(self.problems(&game)));
        }
        let run = started.ok().and_then(|run| self.play(run, is_newest, send));
        if !problems_first && is_newest() {
            send(Update::Problems(self.problems(&game)));
        }
        let Some(run) = run else { return };
        let ranges = wait_ranges(&game, &self.setup, is_newest);
        let mut world = run.world_at(0);
        let ticks = (0..=run.end()).step_by(DANGER_INTERVAL as usize).take_while(|_| is_newest());
        let shares = ticks.map(|tick| {
            run.seek(&mut world, tick);
            danger::safe_share(&game, &world)
        });
        let shares = shares.collect();
        if is_newest() {
            send(Update::Details(ranges, shares));
        }
    }

    /// The whole run, unless a newer job has come first.
    fn play(&self, mut run: Run, is_newest: &dyn Fn() -> bool, send: &dyn Fn(Update)) -> Option<Run> {
        let began = Instant::now();
        let (mut moment_sent, mut abandoned) = (false, false);
        let mut go_on = |run: &Run| {
            if !moment_sent && run.end() >= self.playhead.saturating_add(LOOK_AHEAD) {
                moment_sent = true;
                send(Update::Run(Box::new(run.clone())));
            }
            abandoned = !is_newest() && began.elapsed() > PATIENCE;
            !abandoned
        };
        for input in &self.recorded {
            if !go_on(&run) {
                return None;
            }
            run.push(*input);
        }
        // The simple pilots never dodge, so they are shielded to show the whole stage.
        run.finish(&mut *self.pilot.create(), !matches!(self.pilot, PilotKind::Bot(_)), go_on);
        if abandoned {
            return None;
        }
        let mut timeline = Timeline::of(&run);
        // A pilot that never dodges is hit all the time, which says nothing.
        let is_dodging = |tick: u32| matches!(self.pilot, PilotKind::Bot(_)) || tick as usize <= self.recorded.len();
        timeline.marks.retain(|mark| is_dodging(mark.tick) || !matches!(mark.kind, MarkKind::HitIgnored(_)));
        send(Update::Run(Box::new(run.clone())));
        send(Update::Forecast(Arc::new(Forecast {
            game: run.game().clone(),
            stage: run.head().stage,
            samples: run.samples().to_vec(),
            lanes: lanes(&timeline.bars),
            timeline,
            end: run.head().clone(),
            pilot: self.pilot,
            recorded: run.end().min(self.recorded.len() as u32),
        })));
        Some(run)
    }

    fn problems(&self, game: &Game) -> Vec<Problem> {
        let mut problems = crate::problems::in_game(&self.source, game);
        // A line of a file with unsaved edits would not be where the fault is.
        let unsaved = Part::differing(&self.project, &self.source.project);
        let is_saved =
            |problem: &&mut Problem| Part::of_path(&problem.path).is_some_and(|(part, _)| !unsaved.contains(&part));
        self.source.locate(problems.iter_mut().filter(is_saved));
        problems
    }
}

/// Gives each generator's bar the first lane that is free. Other events have no length, and take none.
fn lanes(bars: &[Bar]) -> Vec<usize> {
    let mut ends: Vec<u32> = Vec::new();
    let lane_of = |bar: &Bar| {
        let lane = ends.iter().position(|end| *end <= bar.ticks.start).unwrap_or(ends.len());
        if !bar.ticks.is_empty() {
            ends.resize(ends.len().max(lane + 1), 0);
            ends[lane] = bar.ticks.end;
        }
        lane
    };
    bars.iter().map(lane_of).collect()
}
