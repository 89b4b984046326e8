//! The testers' switches.

use curtain_runtime::{Game, Input, Setup, Switch, World};
use curtain_shared::model::{Project, Ranks};

use super::{Mode, Playtest};

/// How the tester wants the game. Empty names and `None` leave a choice to the project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bench {
    pub ship: String,
    pub ranks: Option<Ranks>,
    pub difficulty: String,
    pub seed: u64,
    pub invincible: bool,
    pub endless_bombs: bool,
    pub full_charge: bool,
}

impl Bench {
    pub(super) fn of(setup: &Setup) -> Self {
        let Setup { ship, ranks, difficulty, seed, invincible, .. } = setup.clone();
        Self { ship, ranks, difficulty, seed, invincible, ..Self::default() }
    }

    pub(super) fn setup(&self, stage: &str) -> Setup {
        let Self { ship, ranks, difficulty, seed, invincible, .. } = self.clone();
        Setup { ship, ranks, difficulty, seed, invincible, ..Setup::for_stage(stage) }
    }

    /// Lets go of a ship or a difficulty that the project no longer has.
    pub(super) fn fit(&mut self, project: &Project, setup: &mut Setup) {
        [&mut self.ship, &mut setup.ship]
            .into_iter()
            .filter(|ship| !project.ships.contains_key(*ship))
            .for_each(String::clear);
        let levels = &project.settings.difficulties;
        [&mut self.difficulty, &mut setup.difficulty]
            .into_iter()
            .filter(|level| !levels.contains(level))
            .for_each(String::clear);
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

    /// What has to be thrown for a world to be as wanted. Ranks are left alone, since pickups raise them.
    pub(super) fn switches_for(&self, game: &Game, world: &World) -> Vec<Switch> {
        let (ship, kind) = (&world.ship, self.ship_in(&game.project).and_then(|name| game.ship_index(name)));
        let wanted = [
            (ship.invincible != self.invincible).then_some(Switch::Invincible(self.invincible)),
            (ship.endless_bombs != self.endless_bombs).then_some(Switch::EndlessBombs(self.endless_bombs)),
            (ship.full_charge != self.full_charge).then_some(Switch::FullCharge(self.full_charge)),
            kind.filter(|_| kind != ship.kind).map(|kind| Switch::Ship(kind as u32)),
        ];
        wanted.into_iter().flatten().collect()
    }
}

impl Playtest {
    /// In a pilot's run the change holds from the start. In a recording it is thrown at the playhead, and recorded.
    pub fn set_bench(&mut self, bench: Bench) {
        let before = std::mem::replace(&mut self.bench, bench);
        if self.mode != Mode::Playing && !self.has_recording() {
            self.setup = self.bench.setup(&self.setup.stage);
            return self.run_again();
        }
        if (&before.difficulty, before.seed) != (&self.bench.difficulty, self.bench.seed) {
            self.pause();
            (self.setup.difficulty, self.setup.seed) = (self.bench.difficulty.clone(), self.bench.seed);
            return self.run_again();
        }
        let Some((game, world)) = self.moment() else { return };
        let ranks = Some(self.bench.ranks_in(&game.project)).filter(|ranks| *ranks != before.ranks_in(&game.project));
        for switch in self.bench.switches_for(game, world).into_iter().chain(ranks.map(Switch::Ranks)) {
            self.throw(switch);
        }
    }

    /// Throws a switch in the next tick. While paused, that tick is played at once.
    pub fn throw(&mut self, switch: Switch) {
        if self.mode == Mode::Playing {
            return self.switches.push_back(switch);
        }
        self.pause();
        self.cut();
        self.play_tick(Input { switch: Some(switch), ..Input::default() });
        self.run_again();
    }
}
