//! Playing a stage to its end on a worker, from the last moment that an edit has left as it was.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use curtain_runtime::game::{EventId, StageId};
use curtain_runtime::journal::Milestones;
use curtain_runtime::pilot::PilotKind;
use curtain_runtime::run::{Bar, MarkKind, Plot, Run, Sample, Timeline, WaitRange, wait_ranges};
use curtain_runtime::{Game, World, danger};
use curtain_shared::error::Error;

use super::{Build, Peaks, Script};
use crate::background::{Job, Outbox};

pub const DANGER_INTERVAL: u32 = 15;
/// The ticks past the playhead that come with its moment, for the trails.
const LOOK_AHEAD: u32 = 60;
/// A job tries for this long to reach the playhead after a newer one has come, so that a drag shows its effect as it goes.
const PATIENCE: Duration = Duration::from_millis(80);
/// The time between two reports of progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

pub struct RunJob {
    pub build: Build,
    pub script: Script,
    pub playhead: u32,
    /// The run that is on screen.
    pub earlier: Option<Arc<Run>>,
}

/// A job's results, in the order in which they come.
pub enum Update {
    Failed(String),
    /// The tick that a run has got to, if it is slow to reach the playhead.
    Progress(u32),
    /// First as far as the playhead, then whole.
    Run(Arc<Run>),
    Forecast(Arc<Forecast>),
    Details(Details),
}

/// A run to its end, as the timeline shows it.
pub struct Forecast {
    pub game: Arc<Game>,
    pub stage: StageId,
    pub samples: Vec<Sample>,
    pub bullet_peaks: Peaks,
    pub enemy_peaks: Peaks,
    /// Of each of the game's variables, and last of the score.
    pub plots: Vec<Plot>,
    pub timeline: Timeline,
    pub milestones: Milestones,
    /// The row of each of the timeline's bars, such that none overlap.
    pub lanes: Vec<usize>,
    pub end: World,
    pub pilot: PilotKind,
    /// The ticks that come from a recording and not from the pilot.
    pub recorded: u32,
}

/// What the timeline shows besides, which takes longer to find.
#[derive(Default)]
pub struct Details {
    /// By the index of the generator in the forecast's stage.
    pub wait_ranges: BTreeMap<EventId, WaitRange>,
    /// The part of the playfield that is safe, every [`DANGER_INTERVAL`] ticks.
    pub safe_shares: Vec<f32>,
}

impl Job for RunJob {
    type Update = Update;

    fn run(self, outbox: &Outbox<Update>) {
        let mut run = match self.first_part() {
            Ok(run) => run,
            Err(cause) => return outbox.send(Update::Failed(cause.message)),
        };
        if !self.play(&mut run, outbox) {
            return;
        }
        let run = Arc::new(run);
        outbox.send(Update::Run(run.clone()));
        outbox.send(Update::Forecast(Arc::new(self.forecast(&run))));
        if let Some(details) = details(&run, outbox) {
            outbox.send(Update::Details(details));
        }
    }
}

impl RunJob {
    /// What can be kept of the earlier run, or else a new one.
    fn first_part(&self) -> Result<Run, Error> {
        let Script { setup, recorded, pilot, .. } = &self.script;
        let game = self.build.game();
        let earlier = self.earlier.as_ref().filter(|earlier| earlier.setup() == setup);
        match earlier.and_then(|earlier| earlier.resumed(game, recorded, *pilot)) {
            Some(run) => Ok(run),
            None => Run::new(game.clone(), setup.clone()),
        }
    }

    /// Says whether it got to the end, and did not give way to a newer job.
    fn play(&self, run: &mut Run, outbox: &Outbox<Update>) -> bool {
        let began = Instant::now();
        let mut next_report = REPORT_INTERVAL;
        let mut has_sent_moment = false;
        let mut is_abandoned = false;
        let mut go_on = |run: &Run| {
            if !has_sent_moment && run.end() >= self.playhead.saturating_add(LOOK_AHEAD) {
                has_sent_moment = true;
                outbox.send(Update::Run(Arc::new(run.clone())));
            }
            if !has_sent_moment && run.end().is_multiple_of(16) && began.elapsed() > next_report {
                next_report += REPORT_INTERVAL;
                outbox.send(Update::Progress(run.end()));
            }
            is_abandoned = !outbox.is_newest() && (has_sent_moment || began.elapsed() > PATIENCE);
            !is_abandoned
        };
        for input in self.script.recorded.iter().skip(run.end() as usize) {
            if !go_on(run) {
                return false;
            }
            run.push(*input);
        }
        run.fly(self.script.pilot, go_on);
        !is_abandoned
    }

    fn pilot_dodges(&self) -> bool {
        matches!(self.script.pilot, PilotKind::Bot(_))
    }

    fn forecast(&self, run: &Run) -> Forecast {
        let recorded = run.end().min(self.script.recorded.len() as u32);
        let mut timeline = Timeline::of(run);
        if !self.pilot_dodges() {
            // It is hit all the time, which says nothing.
            timeline.marks.retain(|mark| mark.tick <= recorded || !matches!(mark.kind, MarkKind::HitIgnored(_)));
        }
        Forecast {
            bullet_peaks: Peaks::of(run.samples().iter().map(|sample| sample.bullets)),
            enemy_peaks: Peaks::of(run.samples().iter().map(|sample| sample.enemies.into())),
            game: run.game().clone(),
            stage: run.head().stage,
            samples: run.samples().to_vec(),
            plots: run.plots().to_vec(),
            milestones: Milestones::of(run.game(), run.head().stage(run.game()), &timeline, run.samples()),
            lanes: lanes(&timeline.bars),
            timeline,
            end: run.head().clone(),
            pilot: self.script.pilot,
            recorded,
        }
    }
}

/// There are none if a newer job comes first.
fn details(run: &Run, outbox: &Outbox<Update>) -> Option<Details> {
    let wait_ranges = wait_ranges(run.game(), run.setup(), || outbox.is_newest());
    let mut world = run.world_at(0);
    let mut safe_shares = Vec::new();
    for tick in (0..=run.end()).step_by(DANGER_INTERVAL as usize) {
        if !outbox.is_newest() {
            return None;
        }
        run.seek(&mut world, tick);
        safe_shares.push(danger::safe_share(run.game(), &world));
    }
    Some(Details { wait_ranges, safe_shares })
}

/// Gives each generator's bar the first lane that is free. Other events have no length, and take none.
fn lanes(bars: &[Bar]) -> Vec<usize> {
    let mut lanes = Vec::new();
    let mut ends: Vec<u32> = Vec::new();
    for bar in bars {
        let lane = ends.iter().position(|end| *end <= bar.ticks.start).unwrap_or(ends.len());
        if !bar.ticks.is_empty() {
            ends.resize(ends.len().max(lane + 1), 0);
            ends[lane] = bar.ticks.end;
        }
        lanes.push(lane);
    }
    lanes
}
