//! The testers' switches.

use curtain_runtime::{CardStart, Game, Input, Setup, Switch, World};
use curtain_shared::model::{Map, Project, Ranks};

use super::{Mode, Playtest};

/// How the tester wants the game. Empty names and `None` leave a choice to the project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bench {
    pub ship: String,
    pub ranks: Option<Ranks>,
    pub difficulty: String,
    pub seed: u64,
    /// The card of the open stage that the run begins at.
    pub card: Option<CardStart>,
    /// What the stage starts with, as if an arcade run had carried it in.
    pub variables: Map<f64>,
    pub score: u64,
    pub lives: Option<u32>,
    pub invincible: bool,
    pub endless_bombs: bool,
    pub full_charge: bool,
}

impl Bench {
    pub(super) fn of(setup: &Setup) -> Self {
        let Setup { ship, ranks, difficulty, seed, card, variables, score, lives, invincible, .. } = setup.clone();
        Self { ship, ranks, difficulty, seed, card, variables, score, lives, invincible, ..Self::default() }
    }

    pub fn setup(&self, stage: &str) -> Setup {
        let Self { ship, ranks, difficulty, seed, card, variables, score, lives, invincible, .. } = self.clone();
        Setup { ship, ranks, difficulty, seed, card, variables, score, lives, invincible, ..Setup::for_stage(stage) }
    }

    /// With the stage started as this setup starts it.
    pub fn starting_as(self, setup: &Setup) -> Self {
        let Setup { ranks, variables, score, lives, .. } = setup.clone();
        Self { ranks, variables, score, lives, ..self }
    }

    /// The name of the ship that flies.
    pub fn ship_in<'a>(&self, project: &'a Project) -> Option<&'a str> {
        let is_chosen =
            |name: &&str| if self.ship.is_empty() { project.ships[*name].unlocked } else { *name == self.ship };
        project.ship_names().into_iter().find(is_chosen)
    }

    pub fn ranks_in(&self, project: &Project) -> Ranks {
        self.ranks.or_else(|| Some(project.ships[self.ship_in(project)?].ranks)).unwrap_or_default()
    }

    /// Whether the stage has the card that it begins at, if any, at its difficulty.
    fn can_begin(&self, project: &Project, stage: &str) -> bool {
        let Some(start) = &self.card else { return true };
        let Some(event) = project.stages.get(stage).and_then(|stage| stage.event(&start.event)) else { return false };
        let Some(class) = event.generator().and_then(|generator| project.class(&generator.class)) else { return false };
        let level =
            if self.difficulty.is_empty() { project.settings.difficulties.first() } else { Some(&self.difficulty) };
        let happens = event.difficulties.is_empty() || level.is_some_and(|level| event.difficulties.contains(level));
        happens && class.cards().any(|(name, _)| name == start.card)
    }

    /// What has to be thrown for a world to be as wanted. Ranks are left alone, since pickups raise them.
    fn switches_for(&self, game: &Game, world: &World) -> Vec<Switch> {
        let player = &world.player;
        let mut switches = Vec::new();
        if player.invincible != self.invincible {
            switches.push(Switch::Invincible(self.invincible));
        }
        if player.endless_bombs != self.endless_bombs {
            switches.push(Switch::EndlessBombs(self.endless_bombs));
        }
        if player.charge.stays_full != self.full_charge {
            switches.push(Switch::FullCharge(self.full_charge));
        }
        if let Some(kind) = self.ship_in(&game.project).and_then(|name| game.find_ship(name))
            && player.ship != Some(kind)
        {
            switches.push(Switch::Ship(kind.index() as u32));
        }
        switches
    }
}

impl Playtest {
    /// In a pilot's run the change holds from the start. In a recording it is thrown at the playhead, and recorded.
    pub fn set_bench(&mut self, bench: Bench) {
        let before = std::mem::replace(&mut self.bench, bench);
        if before.card != self.bench.card {
            // The run is another one from its first tick, so no recording or moment of the old one holds.
            self.forget_recording();
            self.transport.playhead = 0;
            self.transport.looped = None;
            return;
        }
        if self.mode() != Mode::Playing && !self.has_recording() {
            let setup = &mut self.runner.script_mut().setup;
            *setup = self.bench.setup(&setup.stage);
            return;
        }
        // No switch can change these, so the recording is played again from another start.
        let with_start_of = |bench: &Bench| {
            let Bench { difficulty, seed, variables, score, lives, .. } = bench.clone();
            Setup { difficulty, seed, variables, score, lives, ..self.runner.script().setup.clone() }
        };
        let setup = with_start_of(&self.bench);
        if setup != with_start_of(&before) {
            self.pause();
            self.runner.script_mut().setup = setup;
            return;
        }
        let Some((game, _)) = self.moment() else { return };
        let mut switches = self.switches_for_bench();
        let ranks = self.bench.ranks_in(&game.project);
        if ranks != before.ranks_in(&game.project) {
            switches.push(Switch::Ranks(ranks));
        }
        switches.into_iter().for_each(|switch| self.throw(switch));
    }

    /// Throws a switch in the next tick. While paused, that tick is played at once.
    pub fn throw(&mut self, switch: Switch) {
        if let Some(live) = self.transport.live() {
            live.switches.push_back(switch);
            return;
        }
        self.pause();
        self.runner.record_from_here();
        self.record_tick(Input { switch: Some(switch), ..Input::default() });
        self.runner.run_again();
    }

    pub(super) fn switches_for_bench(&self) -> Vec<Switch> {
        self.moment().map(|(game, world)| self.bench.switches_for(game, world)).unwrap_or_default()
    }

    /// Lets go of a ship, a difficulty, a card or a variable that the project no longer has.
    pub(super) fn let_go_of_missing_names(&mut self, project: &Project) {
        let lacks_ship = |name: &String| !name.is_empty() && !project.ships.contains_key(name);
        let lacks_level = |name: &String| !name.is_empty() && !project.settings.difficulties.contains(name);
        if !self.bench.can_begin(project, &self.runner.script().setup.stage) {
            self.bench.card = None;
            self.forget_recording();
        }
        if lacks_ship(&self.bench.ship) {
            self.bench.ship.clear();
        }
        if lacks_level(&self.bench.difficulty) {
            self.bench.difficulty.clear();
        }
        let declared = &project.settings.variables;
        self.bench.variables.retain(|name, _| declared.contains_key(name));
        if self.runner.script().setup.variables.keys().any(|name| !declared.contains_key(name)) {
            self.runner.script_mut().setup.variables.retain(|name, _| declared.contains_key(name));
        }
        if lacks_ship(&self.runner.script().setup.ship) {
            self.runner.script_mut().setup.ship.clear();
        }
        if lacks_level(&self.runner.script().setup.difficulty) {
            self.runner.script_mut().setup.difficulty.clear();
        }
    }
}
