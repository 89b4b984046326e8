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
        let mut all = Vec::new();
        for (run, journal) in journals {
            for incident in &journal.incidents {
                if let Some(tick) = forecast.milestones.place(&incident.when, &forecast.samples) {
                    all.push(Sighting { tick, run, incident: incident.clone(), switches: journal.switches });
                }
            }
        }
        all.sort_by_key(|sighting| sighting.tick);
        Self { all, forecast: Some(forecast.clone()) }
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
