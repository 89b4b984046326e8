//! The bot plays every ship at every rank and difficulty, to show how hard each stage is.

use std::collections::BTreeMap;

use curtain_shared::model::{Rank, Ranks};
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::pilot::{Bot, Skill};
use crate::run::play_out;
use crate::world::{Cue, Outcome, Results};
use crate::{Game, Progress, Setup, World};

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

/// One ship with all five ranks alike, on one stage at one difficulty. The figures are means over the seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub stage: String,
    pub ship: String,
    #[serde(serialize_with = "letter")]
    pub rank: Rank,
    /// Empty where the project names none.
    pub difficulty: String,
    /// From 0 to 1. A run that gets stuck in a wait is not a clear.
    pub clear_rate: f64,
    pub lives_lost: f64,
    pub bombs_used: f64,
    pub ticks: f64,
    pub score: f64,
    /// The deadliest first.
    pub deaths: Vec<Deaths>,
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
pub fn run(game: &Game, plan: &Plan, progress: &Progress) -> Vec<Cell> {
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
        let attempt = |seed: u32| attempt(game, Setup { seed: seed.into(), ..setup.clone() }, plan.skill, progress);
        let attempts: Option<Vec<_>> = (0..seeds).into_par_iter().map(attempt).collect();
        Some(Cell::of(rank, &attempts?))
    };
    cells.into_par_iter().filter_map(cell).collect()
}

struct Attempt<'g> {
    setup: Setup,
    results: Results,
    ticks: u32,
    /// The tick of each death, and the id of the generator behind it.
    deaths: Vec<(u32, Option<&'g str>)>,
}

fn attempt<'g>(game: &'g Game, setup: Setup, skill: Skill, progress: &Progress) -> Option<Attempt<'g>> {
    let mut world = World::new(game, &setup).ok()?;
    let mut deaths = Vec::new();
    play_out(game, &mut world, &mut Bot::new(skill), |world| {
        for cue in &world.cues {
            if let Cue::Death(source) = cue {
                deaths.push((world.tick, source.generator.map(|event| world.stage(game).event_id(event))));
            }
        }
        !progress.is_cancelled()
    });
    progress.advance();
    (!progress.is_cancelled()).then_some(Attempt { setup, ticks: world.tick, results: world.results, deaths })
}

impl Cell {
    fn of(rank: Rank, attempts: &[Attempt]) -> Self {
        let mean = |figure: fn(&Attempt) -> f64| attempts.iter().map(figure).sum::<f64>() / attempts.len() as f64;
        let mut counts = BTreeMap::new();
        for generator in attempts.iter().flat_map(|attempt| &attempt.deaths).filter_map(|(_, generator)| *generator) {
            *counts.entry(generator).or_insert(0) += 1;
        }
        let mut deaths: Vec<_> = counts.into_iter().map(|(id, count)| Deaths { generator: id.into(), count }).collect();
        deaths.sort_by_key(|deaths| std::cmp::Reverse(deaths.count));
        let shown = attempts.iter().find(|attempt| !attempt.deaths.is_empty()).unwrap_or(&attempts[0]);
        Self {
            stage: shown.setup.stage.clone(),
            ship: shown.setup.ship.clone(),
            rank,
            difficulty: shown.setup.difficulty.clone(),
            clear_rate: mean(|attempt| f64::from(attempt.results.outcome == Outcome::Won)),
            lives_lost: mean(|attempt| attempt.results.lives_lost.into()),
            bombs_used: mean(|attempt| attempt.results.bombs_used.into()),
            ticks: mean(|attempt| attempt.ticks.into()),
            score: mean(|attempt| attempt.results.score as f64),
            deaths,
            setup: shown.setup.clone(),
            first_death: shown.deaths.first().map(|(tick, _)| *tick),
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
