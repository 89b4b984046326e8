//! When a run comes to each row of its map, also past its own end.

use super::Sample;
use crate::game::{Nanorows, Stage, as_rows, nanorows};
use crate::{Game, World};

pub struct Arrivals<'a> {
    stage: &'a Stage,
    samples: &'a [Sample],
    end: &'a World,
    /// The first tick in which events can fire.
    start: usize,
}

/// Samples are not exact.
const SLACK: f64 = 1e-4;

impl<'a> Arrivals<'a> {
    pub fn new(game: &'a Game, samples: &'a [Sample], end: &'a World) -> Self {
        let start = samples.iter().position(|sample| sample.stage_y != samples[0].stage_y);
        Self { stage: end.stage(game), samples, end, start: start.unwrap_or(samples.len()) }
    }

    /// The tick at which an event on this row would fire, unless it is a ground generator.
    pub fn in_the_air(&self, row: f64) -> Option<u32> {
        self.first_at(nanorows(row), |sample| sample.stage_y, self.end.scroll.stage_y)
    }

    /// The tick at which a ground generator on this row would fire. A picture that ever scrolls backwards has none.
    pub fn on_the_ground(&self, row: f64) -> Option<u32> {
        if *self.stage.speeds.start() < 0 {
            return None;
        }
        self.first_at(self.stage.top_that_fires(nanorows(row)), |sample| sample.top, self.end.scroll.top)
    }

    /// When a coordinate that only ever falls, and is `last` as the run ends, reaches `goal`.
    fn first_at(&self, goal: Nanorows, coordinate: fn(&Sample) -> f32, last: Nanorows) -> Option<u32> {
        let is_before = |sample: &Sample| f64::from(coordinate(sample)) > as_rows(goal) + SLACK;
        let tick = self.start + self.samples[self.start..].partition_point(is_before);
        if tick < self.samples.len() {
            return Some(tick as u32);
        }
        // Nothing holds the stage any more, so both coordinates move as one.
        let scroll = &self.end.scroll;
        let ticks = scroll.ticks_to(self.stage, self.end.difficulty, scroll.stage_y - (last - goal)).ok()?;
        self.end.tick.checked_add(ticks.try_into().ok()?)
    }
}
