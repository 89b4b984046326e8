//! How a number has changed during a run.

use std::ops::Range;

/// It keeps only the changes, so a number that rests costs nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// Each value with the tick from which it held. The first is of tick 0.
    changes: Vec<(u32, f64)>,
}

/// A fall all the way back, as when a chain breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Break {
    pub tick: u32,
    /// What it had come to.
    pub from: f64,
}

impl Plot {
    pub(super) fn starting_at(value: f64) -> Self {
        Self { changes: vec![(0, value)] }
    }

    pub(super) fn add(&mut self, tick: u32, value: f64) {
        if self.changes.last().is_some_and(|(_, last)| *last != value) {
            self.changes.push((tick, value));
        }
    }

    pub(super) fn truncate(&mut self, tick: u32) {
        self.changes.truncate(self.index_at(tick) + 1);
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.changes)
    }

    pub fn ever_changes(&self) -> bool {
        self.changes.len() > 1
    }

    pub fn at(&self, tick: u32) -> f64 {
        self.changes[self.index_at(tick)].1
    }

    /// The least and the greatest value in some ticks.
    pub fn extent(&self, ticks: Range<u32>) -> (f64, f64) {
        let last = ticks.end.saturating_sub(1).max(ticks.start);
        let values = self.changes[self.index_at(ticks.start)..=self.index_at(last)].iter().map(|(_, value)| *value);
        (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max))
    }

    /// Each fall to `floor` by more than 1 at once. So a gauge that drains has none, and neither has a chain of one.
    pub fn breaks(&self, floor: f64) -> impl Iterator<Item = Break> {
        let falls = self.changes.array_windows().filter(move |[(_, from), (_, to)]| *to == floor && from - to > 1.0);
        falls.map(|[(_, from), (tick, _)]| Break { tick: *tick, from: *from })
    }

    fn index_at(&self, tick: u32) -> usize {
        self.changes.partition_point(|(from, _)| *from <= tick) - 1
    }
}
