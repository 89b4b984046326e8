//! A run with its history: any tick of it can be shown again, and it can be cut and continued.

mod arrivals;
mod autopilot;
mod forecast;
mod plot;
mod rebase;
mod resume;
mod timeline;

use std::sync::Arc;

pub use arrivals::Arrivals;
pub use forecast::{STALL_TICKS, WaitRange, play_out, play_through, rush_input, wait_ranges};
pub use plot::{Break, Plot};
pub use timeline::{Bar, CardSpan, Mark, MarkKind, Span, Timeline};

use crate::game::as_rows;
use crate::world::{Cue, Scroll, StageState};
use crate::{Game, Input, Setup, World};
use autopilot::Autopilot;
use curtain_shared::error::Error;

/// Holds its game, so that no snapshot outlives the game that it belongs to.
#[derive(Clone)]
pub struct Run {
    game: Arc<Game>,
    setup: Setup,
    inputs: Vec<Input>,
    /// One for each tick, from 0.
    samples: Vec<Sample>,
    /// Of each of the game's variables, and last of the score.
    plots: Vec<Plot>,
    /// The cues worth showing on a timeline, with their ticks.
    log: Vec<(u32, Cue)>,
    /// The worlds at every `interval` ticks, from 0.
    snapshots: Vec<Arc<Snapshot>>,
    interval: u32,
    snapshot_bytes: usize,
    head: World,
    /// The one that played the last tick.
    autopilot: Option<Autopilot>,
    /// The stage's scroll before the first tick.
    start: Scroll,
}

/// It can be of an earlier version of the game, as far as that played the same.
struct Snapshot {
    world: World,
    autopilot: Option<Autopilot>,
}

/// What the plots show of one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub stage_y: f32,
    /// As [`Scroll::top`](crate::world::Scroll::top) counts it.
    pub top: f32,
    pub bullets: u32,
    pub enemies: u16,
    pub state: StageState,
    pub slow: bool,
    pub has_control: bool,
}

const FIRST_INTERVAL: u32 = 64;
/// Past this, every other snapshot is dropped, and seeking takes twice as long.
const SNAPSHOT_BUDGET: usize = 128 << 20;
const LOG_LIMIT: usize = 1_000_000;

impl Run {
    pub fn new(game: Arc<Game>, setup: Setup) -> Result<Self, Error> {
        let head = World::new(&game, &setup)?;
        Ok(Self {
            samples: vec![Sample::of(&head)],
            plots: plotted(&head).map(Plot::starting_at).collect(),
            start: Scroll::new(head.stage(&game), head.difficulty),
            autopilot: None,
            game,
            setup,
            inputs: Vec::new(),
            log: Vec::new(),
            snapshots: vec![Arc::new(Snapshot { world: head.clone(), autopilot: None })],
            interval: FIRST_INTERVAL,
            snapshot_bytes: 0,
            head,
        })
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The input at an index leads from that tick to the next.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Of each of the game's variables, and last of the score.
    pub fn plots(&self) -> &[Plot] {
        &self.plots
    }

    /// The world after the last input.
    pub fn head(&self) -> &World {
        &self.head
    }

    /// The last tick.
    pub fn end(&self) -> u32 {
        self.head.tick
    }

    /// Roughly the bytes that its history takes.
    pub fn memory(&self) -> usize {
        let plots: usize = self.plots.iter().map(Plot::memory).sum();
        plots + self.snapshot_bytes + size_of_val(&*self.inputs) + size_of_val(&*self.samples) + size_of_val(&*self.log)
    }

    /// Adds a tick, unless the stage is over.
    pub fn push(&mut self, input: Input) {
        self.autopilot = None;
        self.add_tick(input);
    }

    fn add_tick(&mut self, input: Input) {
        if !self.head.takes(input) {
            return;
        }
        self.head.step(&self.game, input);
        self.inputs.push(input);
        self.samples.push(Sample::of(&self.head));
        for (plot, value) in self.plots.iter_mut().zip(plotted(&self.head)) {
            plot.add(self.head.tick, value);
        }
        if self.log.len() < LOG_LIMIT {
            let notable = self.head.cues.iter().filter(|cue| !matches!(cue, Cue::Sound(_) | Cue::Scored { .. }));
            self.log.extend(notable.map(|cue| (self.head.tick, *cue)));
        }
        if self.head.tick.is_multiple_of(self.interval) {
            self.snapshots.push(Arc::new(Snapshot { world: self.head.clone(), autopilot: self.autopilot.clone() }));
            self.snapshot_bytes += self.head.memory();
            if self.snapshot_bytes > SNAPSHOT_BUDGET {
                self.interval *= 2;
                self.keep_snapshots(self.head.tick);
            }
        }
    }

    /// The world at a tick, or at the end if that is earlier.
    pub fn world_at(&self, tick: u32) -> World {
        if tick >= self.end() {
            return self.head.clone();
        }
        let mut world = self.restored(&self.snapshots[(tick / self.interval) as usize]);
        self.advance(&mut world, tick);
        world
    }

    /// Moves one of this run's worlds to a tick, stepping on from where it is if that is quicker.
    pub fn seek(&self, world: &mut World, tick: u32) {
        let tick = tick.min(self.end());
        if (tick - tick % self.interval..=tick).contains(&(world.tick + 1)) || world.tick == tick {
            self.advance(world, tick);
        } else {
            *world = self.world_at(tick);
        }
    }

    /// Forgets all that came after a tick.
    pub fn truncate(&mut self, tick: u32) {
        if tick < self.end() {
            self.head = self.world_at(tick);
            self.forget_after(tick);
        }
    }

    fn forget_after(&mut self, tick: u32) {
        self.autopilot = None;
        self.inputs.truncate(tick as usize);
        self.samples.truncate(tick as usize + 1);
        self.plots.iter_mut().for_each(|plot| plot.truncate(tick));
        self.log.truncate(self.log.partition_point(|(at, _)| *at <= tick));
        self.keep_snapshots(tick);
    }

    fn restored(&self, snapshot: &Snapshot) -> World {
        let mut world = snapshot.world.clone();
        world.scroll.recount(&self.start);
        world
    }

    /// Steps one of this run's worlds on to a later tick of it.
    pub fn advance(&self, world: &mut World, tick: u32) {
        for input in &self.inputs[world.tick as usize..tick as usize] {
            world.step(&self.game, *input);
        }
    }

    fn keep_snapshots(&mut self, until: u32) {
        self.snapshots.retain(|it| it.world.tick <= until && it.world.tick.is_multiple_of(self.interval));
        self.snapshot_bytes = self.snapshots.iter().map(|snapshot| snapshot.world.memory()).sum();
    }
}

fn plotted(world: &World) -> impl Iterator<Item = f64> {
    world.variables.iter().copied().chain([world.results.score as f64])
}

impl Sample {
    fn of(world: &World) -> Self {
        Self {
            stage_y: as_rows(world.scroll.stage_y) as f32,
            top: as_rows(world.scroll.top) as f32,
            bullets: world.enemy_bullets.len() as u32,
            enemies: world.enemies().count() as u16,
            state: world.scroll.state(),
            slow: world.slow_time > 0,
            has_control: world.player.has_control(),
        }
    }
}
