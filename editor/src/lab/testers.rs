//! The testers' runs that are open.

use std::sync::Arc;

use super::{Sighting, Sightings, Witness};
use crate::background::{Job, Outbox, Panicked, Worker};
use crate::playtest::{Build, Forecast};
use crate::studies::testers::{Editions, PlayedStage, TestersRuns};

pub struct Testers {
    pub runs: Arc<TestersRuns>,
    /// Of the runs of the open stage.
    pub sightings: Sightings,
    editions: Option<Result<Editions, Panicked>>,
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
            self.editions = Some(found);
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
        matches!(&self.editions, Some(Ok(editions)) if editions.is_old(played))
    }

    /// Why it is not known which runs are old.
    pub fn failure(&self) -> Option<&Panicked> {
        self.editions.as_ref()?.as_ref().err()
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
