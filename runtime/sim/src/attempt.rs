//! A bot's attempt at a stage, and what many of them say about it.

use std::ops::Range;

use curtain_shared::error::Error;
use rayon::prelude::*;
use serde::Serialize;

use crate::journal::{Journal, Scribe};
use crate::pilot::{Bot, Skill};
use crate::run::play_out;
use crate::world::{Cue, Outcome, Results};
use crate::{Game, Input, Progress, Setup, World};

/// Who plays, and from where. Each seed of the setup is another player.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub setup: Setup,
    pub skill: Skill,
    /// How often it plays on after its last life, so that the end of a hard stage is tried as often as its start.
    pub continues: u32,
    /// The attempt is over, and a clear, once a card has ended.
    pub one_card: bool,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub entrant: Entrant,
    pub results: Results,
    pub journal: Journal,
    /// One that continues, or gets stuck in a wait, is not.
    pub is_clear: bool,
}

/// What some attempts come to. Its figures are means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub runs: u32,
    /// From 0 to 1.
    pub clear_rate: f64,
    /// The 95% interval of that rate.
    pub clear_rate_low: f64,
    pub clear_rate_high: f64,
    /// The part of the runs that were clears without a death.
    pub flawless_rate: f64,
    pub lives_lost: f64,
    /// Half the width of the 95% interval of that mean. One run gives none.
    pub lives_lost_margin: Option<f64>,
    pub bombs_used: f64,
    pub ticks: f64,
    pub score: f64,
}

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;

impl Entrant {
    pub fn new(setup: Setup, skill: Skill) -> Self {
        Self { setup, skill, continues: 0, one_card: false }
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { setup: Setup { seed, ..self.setup.clone() }, ..*self }
    }

    /// One for each seed, on all cores, each a step of the progress. There are none once that is cancelled.
    pub fn attempts(&self, game: &Game, seeds: Range<u64>, progress: &Progress) -> Result<Option<Vec<Attempt>>, Error> {
        let attempt = |seed| {
            let attempt = self.with_seed(seed).attempt(game, |_, _| !progress.is_cancelled());
            progress.advance();
            attempt
        };
        seeds.into_par_iter().map(attempt).collect()
    }

    /// `go_on` sees each tick's result. If it stops the attempt, there is none.
    pub fn attempt(&self, game: &Game, mut go_on: impl FnMut(Input, &World) -> bool) -> Result<Option<Attempt>, Error> {
        let mut world = World::new(game, &self.setup)?;
        let mut bot = Bot::new(self.skill);
        let mut scribe = Scribe::default();
        let mut is_stopped = false;
        let mut watch = |input, world: &World| {
            scribe.watch(game, input, world);
            is_stopped |= !go_on(input, world);
            !is_stopped && !self.has_outlasted_card(world)
        };
        loop {
            play_out(game, &mut world, &mut bot, &mut watch);
            if !world.is_over() || !world.takes(Input::CONTINUE) || world.results.continues() >= self.continues {
                break;
            }
            world.step(game, Input::CONTINUE);
            watch(Input::CONTINUE, &world);
        }
        if is_stopped {
            return Ok(None);
        }
        let is_through = world.results.outcome == Outcome::Won || self.has_outlasted_card(&world);
        let is_clear = is_through && world.results.continues() == 0;
        Ok(Some(Attempt { entrant: self.clone(), journal: scribe.finish(&world), is_clear, results: world.results }))
    }

    fn has_outlasted_card(&self, world: &World) -> bool {
        self.one_card && world.player.lives > 0 && world.cues.iter().any(|cue| matches!(cue, Cue::CardEnded { .. }))
    }
}

impl Tally {
    pub fn of(attempts: &[Attempt]) -> Self {
        let runs = attempts.len() as u32;
        let mean = |figure: &dyn Fn(&Attempt) -> f64| attempts.iter().map(figure).sum::<f64>() / f64::from(runs.max(1));
        let clear_rate = mean(&|attempt| attempt.is_clear.into());
        let (clear_rate_low, clear_rate_high) = interval(clear_rate, runs);
        let deaths = |attempt: &Attempt| attempt.journal.deaths().count() as f64;
        let lives_lost = mean(&deaths);
        let spread = mean(&|attempt| (deaths(attempt) - lives_lost) * (deaths(attempt) - lives_lost));
        Self {
            runs,
            clear_rate,
            clear_rate_low,
            clear_rate_high,
            flawless_rate: mean(&|attempt| (attempt.is_clear && deaths(attempt) == 0.0).into()),
            lives_lost,
            lives_lost_margin: (runs > 1).then(|| margin(spread, runs)),
            bombs_used: mean(&|attempt| attempt.results.bombs_used.into()),
            ticks: mean(&|attempt| attempt.journal.ticks.into()),
            score: mean(&|attempt| attempt.results.score as f64),
        }
    }

    /// As in "80% (49–94%)".
    pub fn clear_text(&self) -> String {
        let [rate, low, high] = [self.clear_rate, self.clear_rate_low, self.clear_rate_high].map(|rate| rate * 100.0);
        format!("{rate:.0}% ({low:.0}–{high:.0}%)")
    }

    /// As in "1.4 ± 0.3".
    pub fn lives_text(&self) -> String {
        match self.lives_lost_margin {
            Some(margin) => format!("{:.1} ± {margin:.1}", self.lives_lost),
            None => format!("{:.1}", self.lives_lost),
        }
    }
}

/// Wilson's 95% interval of a rate, which stays honest for few runs and for rates of 0 and 1.
pub fn interval(rate: f64, runs: u32) -> (f64, f64) {
    if runs == 0 {
        return (0.0, 1.0);
    }
    let runs = f64::from(runs);
    let pull = Z * Z / runs;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let half = Z * ((rate * (1.0 - rate) + pull / 4.0) / runs).sqrt() / (1.0 + pull);
    ((centre - half).clamp(0.0, rate), (centre + half).clamp(rate, 1.0))
}

/// Half the width of the 95% interval of a mean of counts, from their variance.
fn margin(variance: f64, runs: u32) -> f64 {
    // Runs that all agree do not show that every run would: this many could still differ by one.
    let unseen = interval(0.0, runs).1;
    (student(runs - 1) * (variance / f64::from(runs - 1)).sqrt()).max(unseen)
}

/// The 97.5th percentile of Student's distribution, to within 2%.
fn student(freedom: u32) -> f64 {
    match freedom {
        1 => 12.71,
        2 => 4.3,
        _ => Z + 2.4 / (f64::from(freedom) - 1.0),
    }
}
