//! How far a player has come in a game's campaign, and what the shop sells them.

use curtain_runtime::Setup;
use curtain_runtime::world::{Outcome, Results};
use curtain_shared::FORMAT_VERSION;
use curtain_shared::model::{Goal, Map, Project, Ranks, Reward, Stat};
use curtain_shared::reflect::model;

/// A player's progress. It goes by names, and keeps those that the game lacks, so it outlives any one export.
#[model]
pub struct Progress {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// What there is to spend in the shop.
    pub money: u64,
    /// The difficulty that was chosen last.
    pub difficulty: String,
    /// The ship that was chosen last.
    pub ship: String,
    /// The stages that have been unlocked or locked.
    pub stages: Map<bool>,
    /// The ships that have been unlocked, bought or locked.
    pub ships: Map<bool>,
    /// Each ship's ranks after its last upgrade.
    pub ranks: Map<Ranks>,
    /// For each stage and difficulty, the best run that was won and the best that was not.
    pub records: Vec<Record>,
}

/// What the campaign needs to know of one run.
#[model]
pub struct Record {
    /// The stage.
    pub stage: String,
    /// The difficulty.
    pub difficulty: String,
    /// It was won.
    pub won: bool,
    /// Its score.
    pub score: u64,
    /// The lives lost.
    pub lives_lost: u32,
    /// The bombs used.
    pub bombs_used: u32,
    /// The enemies that got away.
    pub missed: u32,
}

/// What one run has changed.
#[derive(Debug, Default, PartialEq)]
pub struct Gains {
    pub money: u64,
    pub is_best: bool,
    pub rewards: Vec<Reward>,
}

/// Something in the shop, for one ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ware {
    Ship,
    Upgrade(Stat),
}

impl Progress {
    pub const FILE: &str = "progress.ron";

    pub fn has_stage(&self, project: &Project, name: &str) -> bool {
        let by_default =
            || project.stages[name].unlocked || self.has_earned(project, &Reward::UnlockStage(name.into()));
        project.stages.contains_key(name) && self.stages.get(name).copied().unwrap_or_else(by_default)
    }

    pub fn has_ship(&self, project: &Project, name: &str) -> bool {
        let by_default = || project.ships[name].unlocked || self.has_earned(project, &Reward::UnlockShip(name.into()));
        project.ships.contains_key(name) && self.ships.get(name).copied().unwrap_or_else(by_default)
    }

    /// Old runs count towards what a newer export adds.
    fn has_earned(&self, project: &Project, reward: &Reward) -> bool {
        self.records.iter().any(|record| record.rewards(project).any(|earned| earned == reward))
    }

    /// The ship's own ranks, or the upgrades where they are higher.
    pub fn ranks(&self, project: &Project, ship: &str) -> Ranks {
        let mut ranks = project.ships.get(ship).map(|ship| ship.ranks).unwrap_or_default();
        let upgraded = self.ranks.get(ship).copied().unwrap_or(ranks);
        for stat in Stat::ALL {
            ranks[stat] = ranks[stat].max(upgraded[stat]);
        }
        ranks
    }

    /// The last choice if the game still has it, or else the first. Empty in a game without difficulties.
    pub fn difficulty<'a>(&self, project: &'a Project) -> &'a str {
        let levels = &project.settings.difficulties;
        levels.iter().find(|level| **level == self.difficulty).or(levels.first()).map_or("", String::as_str)
    }

    /// The last choice if it is still unlocked, or else the first that is.
    pub fn ship<'a>(&self, project: &'a Project) -> Option<&'a str> {
        let mut unlocked = project.ship_names();
        unlocked.retain(|name| self.has_ship(project, name));
        unlocked.iter().find(|name| **name == self.ship).or(unlocked.first()).copied()
    }

    pub fn setup(&self, project: &Project, stage: &str) -> Setup {
        let ship = self.ship(project).unwrap_or("");
        let difficulty = self.difficulty(project).to_owned();
        let best_score = self.best_score(stage, &difficulty).unwrap_or(0);
        Setup {
            best_score,
            ship: ship.to_owned(),
            ranks: Some(self.ranks(project, ship)),
            difficulty,
            ..Setup::for_stage(stage)
        }
    }

    pub fn records_of(&self, stage: &str, difficulty: &str) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.stage == stage && record.difficulty == difficulty)
    }

    pub fn best_score(&self, stage: &str, difficulty: &str) -> Option<u64> {
        self.records_of(stage, difficulty).map(|record| record.score).max()
    }

    /// Takes in a run that has ended.
    pub fn finish(&mut self, project: &Project, record: Record) -> Gains {
        let money = (record.score as f64 * project.settings.rules.money_per_point).round() as u64;
        self.money = self.money.saturating_add(money);
        let is_best = record.score > self.best_score(&record.stage, &record.difficulty).unwrap_or(0);
        let mut rewards = Vec::new();
        for reward in record.rewards(project) {
            if self.grant(project, reward) {
                rewards.push(reward.clone());
            }
        }
        let is_alike = |old: &&mut Record| {
            old.stage == record.stage && old.difficulty == record.difficulty && old.won == record.won
        };
        match self.records.iter_mut().find(is_alike) {
            Some(old) if old.score >= record.score => {}
            Some(old) => *old = record,
            None => self.records.push(record),
        }
        Gains { money, is_best, rewards }
    }

    /// Says whether that changed anything.
    fn grant(&mut self, project: &Project, reward: &Reward) -> bool {
        let opens = matches!(reward, Reward::UnlockStage(_) | Reward::UnlockShip(_));
        let (was_open, flags, name) = match reward {
            Reward::UnlockStage(name) | Reward::LockStage(name) => {
                (self.has_stage(project, name), &mut self.stages, name)
            }
            Reward::UnlockShip(name) | Reward::LockShip(name) => (self.has_ship(project, name), &mut self.ships, name),
        };
        flags.insert(name.clone(), opens);
        was_open != opens
    }

    /// `None` for what is not for sale.
    pub fn price(&self, project: &Project, ship: &str, ware: Ware) -> Option<u64> {
        match (ware, self.has_ship(project, ship)) {
            (Ware::Ship, false) => project.ships.get(ship).map(|ship| ship.price.into()).filter(|price| *price > 0),
            (Ware::Upgrade(stat), true) => {
                self.ranks(project, ship)[stat].next().map(|rank| project.ranks.price[rank as usize].round() as u64)
            }
            _ => None,
        }
    }

    /// Does nothing unless it is for sale and the money suffices.
    pub fn buy(&mut self, project: &Project, ship: &str, ware: Ware) {
        let Some(left) = self.price(project, ship, ware).and_then(|price| self.money.checked_sub(price)) else {
            return;
        };
        self.money = left;
        match ware {
            Ware::Ship => _ = self.ships.insert(ship.to_owned(), true),
            Ware::Upgrade(stat) => {
                let mut ranks = self.ranks(project, ship);
                ranks[stat] = ranks[stat].next().unwrap_or(ranks[stat]);
                self.ranks.insert(ship.to_owned(), ranks);
            }
        }
    }
}

impl Record {
    pub fn of(setup: &Setup, results: &Results) -> Self {
        Self {
            stage: setup.stage.clone(),
            difficulty: setup.difficulty.clone(),
            won: results.outcome == Outcome::Won,
            score: results.score,
            lives_lost: results.lives_lost,
            bombs_used: results.bombs_used,
            missed: results.enemies_missed,
        }
    }

    fn rewards<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = &'a Reward> {
        let outcomes = project.stages.get(&self.stage).into_iter().flat_map(|stage| &stage.outcomes);
        outcomes.filter(|outcome| outcome.when.iter().all(|goal| self.meets(goal))).flat_map(|outcome| &outcome.then)
    }

    fn meets(&self, goal: &Goal) -> bool {
        match goal {
            Goal::Won => self.won,
            Goal::NotWon => !self.won,
            Goal::ScoreAtLeast(least) => self.score >= u64::from(*least),
            Goal::LivesLostAtMost(most) => self.lives_lost <= *most,
            Goal::BombsUsedAtMost(most) => self.bombs_used <= *most,
            Goal::MissedAtMost(most) => self.missed <= *most,
            Goal::Difficulty(level) => self.difficulty == *level,
        }
    }
}
