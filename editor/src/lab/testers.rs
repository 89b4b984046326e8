//! The testers' runs that are open.

use std::sync::Arc;

use super::{Sighting, Sightings, Witness};
use crate::background::{Job, Outbox, Worker};
use crate::playtest::{Build, Forecast};
use crate::studies::testers::{Editions, PlayedStage, TestersRuns};

pub struct Testers {
    pub runs: Arc<TestersRuns>,
    /// Of the runs of the open stage.
    pub sightings: Sightings,
    editions: Option<Editions>,
    submitted: Option<Build>,
    worker: Worker<FindEditions>,
}

impl Testers {
    pub fn new(runs: TestersRuns) -> Self {
        Self {
            runs: runs.into(),
            sightings: Sightings::default(),
            editions: None,
            submitted: None,
            worker: Worker::default(),
        }
    }

    pub(super) fn follow(&mut self, ctx: &egui::Context, build: &Build, forecast: Option<&Arc<Forecast>>) {
        while let Some((_, found)) = self.worker.receive() {
            self.editions = found.ok();
        }
        if self.submitted.as_ref() != Some(build) {
            self.submitted = Some(build.clone());
            self.worker.submit(ctx, FindEditions(build.clone(), self.runs.clone()));
        }
        if let Some(forecast) = forecast.filter(|forecast| !self.sightings.are_on(forecast)) {
            let stage = &forecast.game.stages[forecast.stage].name;
            let played = self.runs.stages.iter().enumerate().filter(|(_, played)| played.stage == *stage);
            self.sightings = Sightings::of(played.map(|(run, played)| (run, &played.journal)), forecast);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.submitted.is_none() || self.worker.is_busy()
    }

    pub fn is_old(&self, played: &PlayedStage) -> bool {
        self.editions.as_ref().is_some_and(|editions| editions.is_old(played))
    }

    pub fn witness(&self, sighting: &Sighting) -> Witness {
        let played = &self.runs.stages[sighting.run];
        Witness::Tester(self.runs.folder.join(&played.file), played.place)
    }

    /// Its file, and what sets its run apart.
    pub fn source_of(&self, sighting: &Sighting) -> String {
        let played = &self.runs.stages[sighting.run];
        let old = if self.is_old(played) { " · old" } else { "" };
        let switches = if played.journal.switches { " · switches on" } else { "" };
        format!("{}{old}{switches}", played.file.display())
    }
}

struct FindEditions(Build, Arc<TestersRuns>);

impl Job for FindEditions {
    type Update = Editions;

    fn run(self, outbox: &Outbox<Editions>) {
        let Self(build, runs) = self;
        outbox.send(runs.editions(build.game()));
    }
}
