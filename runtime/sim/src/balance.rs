//! The bot plays every ship at every rank and difficulty, to show how hard each stage is.

use std::collections::BTreeMap;

use curtain_shared::error::Error;
use curtain_shared::model::{Rank, Ranks};
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::attempt::{Attempt, Entrant, Tally};
use crate::journal::Cause;
use crate::pilot::Skill;
use crate::{Game, Progress, Setup};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Plan {
    /// With none listed, it is all of them.
    pub stages: Vec<String>,
    pub skill: Skill,
    /// How many runs each cell has, with the seeds from 0 up. At most [`MOST_SEEDS`].
    pub seeds: u32,
}

pub const MOST_SEEDS: u32 = 1000;

impl Default for Plan {
    fn default() -> Self {
        Self { stages: Vec::new(), skill: Skill::default(), seeds: 3 }
    }
}

/// One ship with all five ranks alike, on one stage at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub stage: String,
    pub ship: String,
    #[serde(serialize_with = "letter")]
    pub rank: Rank,
    /// Empty where the project names none.
    pub difficulty: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// By generator, the deadliest first.
    pub deaths: Vec<Deaths>,
    /// The same by card or state, and pattern.
    pub causes: Vec<Cause>,
    /// The first run with a death, or else the first run. The plan's bot plays it the same way again.
    #[serde(rename = "seed", serialize_with = "seed")]
    pub setup: Setup,
    /// The tick of that run's first death.
    pub first_death: Option<u32>,
}

/// The lives that one generator took, over all of a cell's runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Deaths {
    pub generator: String,
    pub count: u32,
}

/// The cells by stage, difficulty, ship and rank. Once cancelled, it returns those that were complete.
pub fn run(game: &Game, plan: &Plan, progress: &Progress) -> Result<Vec<Cell>, Error> {
    let seeds = plan.seeds.clamp(1, MOST_SEEDS);
    let mut cells = Vec::new();
    for stage in game.stages.iter().filter(|stage| plan.stages.is_empty() || plan.stages.contains(&stage.name)) {
        for setup in Setup::for_each_difficulty(game, &stage.name) {
            for ship in &game.ships {
                let with = |rank| Setup { ship: ship.name.clone(), ranks: Some(Ranks::all(rank)), ..setup.clone() };
                cells.extend(Rank::ALL.map(|rank| (rank, with(rank))));
            }
        }
    }
    progress.start(cells.len() * seeds as usize);
    let cell = |(rank, setup): (Rank, Setup)| {
        let attempts = Entrant::new(setup, plan.skill).attempts(game, 0..seeds.into(), progress)?;
        Ok(attempts.map(|attempts| Cell::of(rank, &attempts)))
    };
    cells.into_par_iter().map(cell).filter_map(Result::transpose).collect()
}

impl Cell {
    fn of(rank: Rank, attempts: &[Attempt]) -> Self {
        let causes =
            Cause::ranked(attempts.iter().flat_map(|attempt| attempt.journal.deaths()).map(|(_, blame)| blame));
        let mut counts = BTreeMap::new();
        for cause in causes.iter().filter(|cause| !cause.blame.generator.is_empty()) {
            *counts.entry(&cause.blame.generator).or_insert(0) += cause.count;
        }
        let mut deaths: Vec<_> =
            counts.into_iter().map(|(id, count)| Deaths { generator: id.clone(), count }).collect();
        deaths.sort_by_key(|deaths| std::cmp::Reverse(deaths.count));
        let first_death = |attempt: &Attempt| attempt.journal.deaths().next().map(|(death, _)| death.tick);
        let shown = attempts.iter().find(|attempt| first_death(attempt).is_some()).unwrap_or(&attempts[0]);
        let setup = shown.entrant.setup.clone();
        Self {
            stage: setup.stage.clone(),
            ship: setup.ship.clone(),
            rank,
            difficulty: setup.difficulty.clone(),
            tally: Tally::of(attempts),
            deaths,
            causes,
            setup,
            first_death: first_death(shown),
        }
    }
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn letter<S: Serializer>(rank: &Rank, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rank.letter())
}

fn seed<S: Serializer>(setup: &Setup, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(setup.seed)
}
