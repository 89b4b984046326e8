//! What a player has done in the arcade run: the table of best runs, and what is open for practice.

use curtain_runtime::run::{Run, Timeline};
use curtain_runtime::{CardStart, Setup};
use curtain_shared::FORMAT_VERSION;
use curtain_shared::model::Rank;
use curtain_shared::reflect::model;

/// A player's arcade records. Like the campaign's progress, they go by names.
#[model]
pub struct Records {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// The name that was entered last.
    pub name: String,
    /// The best runs of all difficulties, the highest first.
    pub runs: Vec<BestRun>,
    /// The places that practice can begin at.
    pub reached: Vec<Reached>,
}

/// One row of the table.
#[model]
pub struct BestRun {
    /// Who played it.
    pub name: String,
    /// The most that any one of its credits scored.
    pub score: u64,
    /// The difficulty.
    pub difficulty: String,
    /// The ship.
    pub ship: String,
    /// The stage that it ended in.
    pub stage: String,
    /// It won the last stage.
    pub cleared: bool,
    /// How often it was continued.
    pub continues: u32,
    /// Its replay is the file of this number in `replays`.
    pub replay: u64,
}

/// The start of a stage, or one of its cards, that a player has come to.
#[model]
pub struct Reached {
    /// The stage.
    pub stage: String,
    /// The card.
    pub card: Option<CardStart>,
    /// The most Power that they have arrived with.
    pub power: Rank,
}

impl Records {
    pub const FILE: &str = "arcade.ron";
    /// For each difficulty.
    pub const PLACES: usize = 10;

    pub fn table(&self, difficulty: &str) -> impl Iterator<Item = &BestRun> {
        self.runs.iter().filter(move |run| run.difficulty == difficulty)
    }

    pub fn best_score(&self, difficulty: &str) -> u64 {
        self.table(difficulty).map(|run| run.score).max().unwrap_or(0)
    }

    /// Puts a run in its place, below any of the same score. Returns the one that no longer fits, which may be itself.
    pub fn enter(&mut self, run: BestRun) -> Option<BestRun> {
        let difficulty = run.difficulty.clone();
        let place = self.runs.iter().position(|other| other.score < run.score).unwrap_or(self.runs.len());
        self.runs.insert(place, run);
        let (last, _) =
            self.runs.iter().enumerate().filter(|(_, run)| run.difficulty == difficulty).nth(Self::PLACES)?;
        Some(self.runs.remove(last))
    }

    /// Signs the run that has this replay.
    pub fn sign(&mut self, replay: u64, name: &str) {
        name.clone_into(&mut self.name);
        if let Some(run) = self.runs.iter_mut().find(|run| run.replay == replay) {
            name.clone_into(&mut run.name);
        }
    }

    /// Notes all the places that a stage's run has come to.
    pub fn add_reached(&mut self, run: &Run) {
        let game = run.game();
        let stage = run.head().stage(game);
        let cards = Timeline::of(run).cards.into_iter();
        let cards = cards.map(|span| (Some(CardStart::of(game, stage, span.card)), span.ticks.start));
        for (card, tick) in cards.chain([(run.setup().card.clone(), 0)]) {
            let power = run.world_at(tick).player.ranks.power;
            match self.reached.iter_mut().find(|known| known.stage == stage.name && known.card == card) {
                Some(known) => known.power = known.power.max(power),
                None => self.reached.push(Reached { stage: stage.name.clone(), card, power }),
            }
        }
    }

    /// The place that a setup begins at, if it has been reached.
    pub fn reached_at(&self, start: &Setup) -> Option<&Reached> {
        self.reached.iter().find(|known| known.stage == start.stage && known.card == start.card)
    }
}

/// From the game's data folder.
pub fn replay_file(number: u64) -> String {
    format!("replays/{number}.ron")
}
