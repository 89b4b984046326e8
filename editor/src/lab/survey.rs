//! Bots that play the open stage after every edit, at low priority, until more of them would tell little more.

use std::sync::Arc;
use std::time::{Duration, Instant};

use curtain_runtime::attempt::{Attempt, Entrant, Tally};

use super::Sightings;
use crate::background::{Job, Outbox, Priority, Worker};
use crate::playtest::{Build, Forecast};

#[derive(Default)]
pub struct Survey {
    /// Those of the last version stay until the first of the new one is in, so that the lane never blanks.
    pub attempts: Vec<Attempt>,
    pub tally: Tally,
    pub sightings: Sightings,
    /// The attempts are from before the last edit.
    pub is_stale: bool,
    pub failure: Option<String>,
    wanted: Option<(Build, Entrant)>,
    worker: Worker<SurveyJob>,
}

/// It waits this long after an edit, so that a drag has the machine to itself.
const CALM: Duration = Duration::from_millis(300);
/// The window is redrawn for new attempts at most this often.
const REPORT_INTERVAL: Duration = Duration::from_millis(250);
const LEAST_RUNS: usize = 40;
const MOST_RUNS: usize = 200;
/// However heavy the stage, the machine comes to rest.
const LONGEST: Duration = Duration::from_mins(1);

impl Survey {
    /// Without an entrant, it rests and shows nothing.
    pub fn follow(
        &mut self,
        ctx: &egui::Context,
        build: &Build,
        entrant: Option<Entrant>,
        forecast: Option<&Arc<Forecast>>,
    ) {
        let wanted = entrant.map(|entrant| (build.clone(), entrant));
        if wanted != self.wanted {
            let stage =
                |wanted: &Option<(Build, Entrant)>| wanted.as_ref().map(|(_, entrant)| entrant.setup.stage.clone());
            if stage(&wanted) != stage(&self.wanted) {
                *self = Self::default();
            }
            if let Some((build, entrant)) = wanted.clone() {
                self.worker.submit(ctx, SurveyJob { build, entrant });
            }
            self.wanted = wanted;
            self.is_stale = true;
            self.failure = None;
        }
        let has_news = self.receive();
        if let Some(forecast) = forecast
            && (has_news || !self.sightings.are_on(forecast))
        {
            self.sightings = Sightings::of(self.attempts.iter().map(|attempt| &attempt.journal).enumerate(), forecast);
        }
    }

    fn receive(&mut self) -> bool {
        let mut has_news = false;
        while let Some((job, update)) = self.worker.receive() {
            if job != self.worker.newest_job() {
                continue;
            }
            if std::mem::take(&mut self.is_stale) {
                self.attempts.clear();
            }
            match update {
                Ok(Ok(attempts)) => self.attempts.extend(attempts),
                Ok(Err(cause)) => self.failure = Some(cause),
                Err(panicked) => self.failure = Some(panicked.to_string()),
            }
            self.tally = Tally::of(&self.attempts);
            has_news = true;
        }
        has_news
    }

    pub fn is_playing(&self) -> bool {
        self.worker.is_busy()
    }
}

struct SurveyJob {
    build: Build,
    entrant: Entrant,
}

impl Job for SurveyJob {
    type Update = Result<Vec<Attempt>, String>;

    fn run(self, outbox: &Outbox<Self::Update>) {
        Priority::Lowest.give_to_this_thread();
        std::thread::sleep(CALM);
        let began = Instant::now();
        let mut reported_at = began;
        let mut attempts = Vec::new();
        let mut reported = 0;
        while outbox.is_newest() && !is_enough(&attempts) && began.elapsed() < LONGEST {
            let entrant = self.entrant.with_seed(attempts.len() as u64);
            match entrant.attempt(self.build.game(), |_, _| outbox.is_newest()) {
                Ok(attempt) => attempts.extend(attempt),
                Err(cause) => return outbox.send(Err(cause.message)),
            }
            if reported_at.elapsed() > REPORT_INTERVAL {
                outbox.send(Ok(attempts[reported..].to_vec()));
                reported = attempts.len();
                reported_at = Instant::now();
            }
        }
        outbox.send(Ok(attempts.split_off(reported)));
    }
}

/// Whether the mean of deaths is known to within a tenth of a life, or of itself.
fn is_enough(attempts: &[Attempt]) -> bool {
    let tally = Tally::of(attempts);
    let is_sharp = tally.lives_lost_margin.is_some_and(|margin| margin <= 0.1 * tally.lives_lost.max(1.0));
    attempts.len() >= MOST_RUNS || attempts.len() >= LEAST_RUNS && is_sharp
}
