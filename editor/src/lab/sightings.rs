//! What happened in other runs, placed on the timeline of the playtest's.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use curtain_runtime::attempt::Entrant;
use curtain_runtime::journal::{Incident, Journal};

use crate::playtest::Forecast;

#[derive(Default)]
pub struct Sightings {
    /// By their tick.
    all: Vec<Sighting>,
    /// Those of a part of the stage that the playtest's run does not come to. Their tick is the nearest that it has.
    unplaced: Vec<Sighting>,
    /// What they were placed on.
    forecast: Option<Arc<Forecast>>,
}

pub struct Sighting {
    /// On the playtest's timeline.
    pub tick: u32,
    /// The number that its run was given with.
    pub run: usize,
    pub incident: Incident,
    /// Its run had a tester's switch on.
    pub switches: bool,
}

/// A run that can be played again, to see what happened in it.
#[derive(Clone)]
pub enum Witness {
    Bot(Box<Entrant>),
    /// With the stage's place in the file.
    Tester(PathBuf, usize),
}

impl Sightings {
    pub fn of<'a>(journals: impl Iterator<Item = (usize, &'a Journal)>, forecast: &Arc<Forecast>) -> Self {
        let mut sightings = Self { forecast: Some(forecast.clone()), ..Self::default() };
        for (run, journal) in journals {
            for incident in &journal.incidents {
                let placed = forecast.milestones.place(&incident.when, &forecast.samples);
                let is_behind = forecast.milestones.began_after(&incident.when, &forecast.samples);
                let tick = placed.unwrap_or(if is_behind { 0 } else { forecast.end.tick });
                let list = if placed.is_some() { &mut sightings.all } else { &mut sightings.unplaced };
                list.push(Sighting { tick, run, incident: incident.clone(), switches: journal.switches });
            }
        }
        sightings.all.sort_by_key(|sighting| sighting.tick);
        sightings
    }

    pub fn unplaced(&self) -> &[Sighting] {
        &self.unplaced
    }

    pub fn are_on(&self, forecast: &Arc<Forecast>) -> bool {
        self.forecast.as_ref().is_some_and(|own| Arc::ptr_eq(own, forecast))
    }

    pub fn all(&self) -> &[Sighting] {
        &self.all
    }

    pub fn within(&self, ticks: Range<u32>) -> &[Sighting] {
        let before = |tick: u32| self.all.partition_point(|sighting| sighting.tick < tick);
        &self.all[before(ticks.start)..before(ticks.end.max(ticks.start))]
    }
}
