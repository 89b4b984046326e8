//! How a stage's difficulty follows one number, and which value of it meets a target.

use std::ops::Range;

use curtain_runtime::attempt::{Attempt, Entrant, Tally, interval};
use curtain_runtime::{Game, Progress};
use curtain_shared::error::Error;
use curtain_shared::model::Project;
use serde::Serialize;

use super::knob::Knob;
use crate::words::rounded;

pub struct Sweep {
    project: Project,
    knob: Knob,
    entrant: Entrant,
}

/// How the bots fare at one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reading {
    pub value: f64,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The least part of the runs that must succeed. At most [`HIGHEST_TARGET`].
    pub rate: f64,
    /// A run succeeds only without a death.
    pub flawless: bool,
}

/// A higher rate could not be shown in [`MOST_RUNS`].
pub const HIGHEST_TARGET: f64 = 0.95;
/// For judging one value against a target.
const MOST_RUNS: u64 = 200;
const BATCH: u64 = 10;
/// The ends, the halvings of a range that has up to 200 values, and the check.
const JUDGEMENTS: usize = 2 + 8 + 1;
/// The seeds from here on check a value, and have no part in finding it.
const FRESH_SEEDS: u64 = 1_000_000;

impl Target {
    pub fn rate_in(self, tally: &Tally) -> f64 {
        if self.flawless { tally.flawless_rate } else { tally.clear_rate }
    }

    /// `None` while more runs could tell. It is met only once the whole interval is at or above it.
    fn is_met_by(self, tally: &Tally) -> Option<bool> {
        let (low, high) = interval(self.rate_in(tally), tally.runs);
        if low >= self.rate {
            return Some(true);
        }
        let could_be_shown = interval(high, MOST_RUNS as u32).0 >= self.rate;
        if could_be_shown && u64::from(tally.runs) < MOST_RUNS { None } else { Some(false) }
    }
}

impl Sweep {
    /// An entrant who begins at a card plays that card alone.
    pub fn new(project: Project, knob: Knob, entrant: Entrant) -> Self {
        Self { project, knob, entrant: Entrant { one_card: entrant.setup.card.is_some(), ..entrant } }
    }

    /// Every value gets the same players, a few at a time, and `report` hears of each improved reading.
    ///
    /// Once cancelled, it returns the readings so far.
    pub fn run(
        &self,
        values: &[f64],
        seeds: u32,
        progress: &Progress,
        report: impl Fn(Reading),
    ) -> Result<Vec<Reading>, Error> {
        values.iter().try_for_each(|value| self.knob.check(*value))?;
        progress.start(values.len() * seeds as usize);
        let mut attempts = vec![Vec::new(); values.len()];
        let mut games = Vec::new();
        'rounds: for first in (0..u64::from(seeds)).step_by(BATCH as usize) {
            for (index, value) in values.iter().enumerate() {
                // Compiling each in its turn has the first reading come sooner.
                if index == games.len() {
                    games.push(self.game_at(*value)?);
                }
                let batch = first..(first + BATCH).min(seeds.into());
                let Some(more) = self.entrant.attempts(&games[index], batch, progress)? else { break 'rounds };
                attempts[index].extend(more);
                report(Reading::of(*value, &attempts[index]));
            }
        }
        Ok(values.iter().zip(&attempts).map(|(value, attempts)| Reading::of(*value, attempts)).collect())
    }

    /// The value between two ends that is hardest and still meets a target, with how fresh players fare there.
    ///
    /// It takes it that difficulty only rises, or only falls, from one end to the other. Once cancelled, there is none.
    pub fn tune(
        &self,
        ends: [f64; 2],
        target: Target,
        progress: &Progress,
        report: impl Fn(Reading),
    ) -> Result<Option<Reading>, Error> {
        progress.start(JUDGEMENTS * MOST_RUNS as usize);
        let judge = |value| self.judge(value, target, progress, &report);
        let (Some(first), Some(last)) = (judge(ends[0])?, judge(ends[1])?) else { return Ok(None) };
        let [from, to] = ends.map(rounded);
        let (easiest, mut hard) = match (first, last) {
            (true, false) => (ends[0], ends[1]),
            (false, true) => (ends[1], ends[0]),
            (true, true) => {
                return Err(Error::invalid(format!(
                    "Both {from} and {to} meet the target. Try a range that gets harder."
                )));
            }
            (false, false) => {
                return Err(Error::invalid(format!(
                    "Neither {from} nor {to} meets the target. Try a range that gets easier."
                )));
            }
        };
        let mut met = vec![easiest];
        let mut easy = easiest;
        loop {
            let middle = self.knob.rounded(easy.midpoint(hard), (ends[1] - ends[0]).abs());
            let lies_between = easy.min(hard) < middle && middle < easy.max(hard);
            if !lies_between {
                break;
            }
            match judge(middle)? {
                None => return Ok(None),
                Some(true) => {
                    met.push(middle);
                    easy = middle;
                }
                Some(false) => hard = middle,
            }
        }
        for value in met.into_iter().rev() {
            let Some(reading) = self.read(value, FRESH_SEEDS..FRESH_SEEDS + MOST_RUNS, progress)? else {
                return Ok(None);
            };
            if target.rate_in(&reading.tally) >= target.rate {
                return Ok(Some(reading));
            }
        }
        Err(Error::invalid("No value held up with fresh players. Try a range that gets easier."))
    }

    /// Plays until it is clear whether a value meets the target.
    fn judge(
        &self,
        value: f64,
        target: Target,
        progress: &Progress,
        report: &impl Fn(Reading),
    ) -> Result<Option<bool>, Error> {
        let game = self.game_at(value)?;
        let mut attempts = Vec::new();
        loop {
            let played = attempts.len() as u64;
            let Some(more) = self.entrant.attempts(&game, played..played + BATCH, progress)? else { return Ok(None) };
            attempts.extend(more);
            let reading = Reading::of(value, &attempts);
            report(reading);
            if let Some(is_met) = target.is_met_by(&reading.tally) {
                // The runs that were spared count as done.
                (played + BATCH..MOST_RUNS).for_each(|_| progress.advance());
                return Ok(Some(is_met));
            }
        }
    }

    fn read(&self, value: f64, seeds: Range<u64>, progress: &Progress) -> Result<Option<Reading>, Error> {
        let attempts = self.entrant.attempts(&self.game_at(value)?, seeds, progress)?;
        Ok(attempts.map(|attempts| Reading::of(value, &attempts)))
    }

    fn game_at(&self, value: f64) -> Result<Game, Error> {
        let mut project = self.project.clone();
        self.knob.set(&mut project, value)?;
        Ok(Game::compile(&project))
    }
}

impl Reading {
    fn of(value: f64, attempts: &[Attempt]) -> Self {
        Self { value, tally: Tally::of(attempts) }
    }
}
