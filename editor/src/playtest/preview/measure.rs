//! What a ship does at each Power rank and with its charge, measured in the real simulation on a worker.

use std::sync::Arc;

use curtain_runtime::pilot::trigger;
use curtain_runtime::{Buttons, Game, Input, Switch, World};
use curtain_shared::model::{Button, Rank, Ranks};

use super::Subject;
use crate::background::{Job, Outbox, Worker};
use crate::playtest::Build;

#[derive(Default)]
pub struct ShipMeter {
    submitted: Option<MeasureJob>,
    /// The last result, which stays until the next.
    result: Option<Result<Measured, String>>,
    worker: Worker<MeasureJob>,
}

pub struct Measured {
    pub ship: String,
    pub game: Arc<Game>,
    /// For each Power rank, a moment of firing and the damage per second.
    pub powers: [(World, f32); 5],
    /// The points over a hold and an equally long release.
    pub charge: Vec<u32>,
}

impl ShipMeter {
    /// Has the ship measured if anything has changed. Returns the latest measurement of it, once there is one.
    pub fn follow(
        &mut self,
        ctx: &egui::Context,
        build: &Build,
        ship: &str,
        ranks: Ranks,
    ) -> Result<Option<&Measured>, &str> {
        while let Some((_, result)) = self.worker.receive() {
            self.result = Some(result.map_err(|panicked| panicked.to_string()).flatten());
        }
        let job = MeasureJob { build: build.clone(), ship: ship.to_owned(), ranks };
        if self.submitted.as_ref() != Some(&job) {
            self.submitted = Some(job.clone());
            self.worker.submit(ctx, job);
        }
        match &self.result {
            Some(Ok(measured)) if measured.ship == ship => Ok(Some(measured)),
            Some(Err(cause)) => Err(cause),
            Some(Ok(_)) | None => Ok(None),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_working()
    }
}

#[derive(Clone, PartialEq)]
struct MeasureJob {
    build: Build,
    ship: String,
    ranks: Ranks,
}

impl Job for MeasureJob {
    type Update = Result<Measured, String>;

    fn run(self, outbox: &Outbox<Self::Update>) {
        let project = self.build.project();
        let subject = Subject { ship: self.ship.clone(), ranks: Some(self.ranks), ..Subject::default() };
        let (game, start) = match subject.start(project) {
            Ok(begun) => begun,
            Err(cause) => return outbox.send(Err(cause.message)),
        };
        let powers = Rank::ALL.map(|power| {
            let mut world = start.clone();
            world.step(&game, Input { switch: Some(Switch::Ranks(Ranks { power, ..self.ranks })), ..Input::default() });
            let damage = damage_per_second(&game, &world);
            fire_for(&game, &mut world, 75);
            (world, damage)
        });
        // Half as long again as a full charge takes.
        let rules = project.ships.get(&self.ship).and_then(|ship| ship.charge);
        let hold =
            rules.map_or(0, |rules| (rules.limit.saturating_mul(rules.delay).saturating_mul(3) / 2).clamp(60, 1800));
        let charge = charge_curve(&game, &start, hold);
        outbox.send(Ok(Measured { ship: self.ship, game, powers, charge }));
    }
}

/// Has the ship stand still and fire as well as it can.
fn fire_for(game: &Game, world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step(game, Input { buttons: trigger(game, world), ..Input::default() });
    }
}

/// The damage per second that a ship deals to a target straight ahead, over ten seconds of its best use.
fn damage_per_second(game: &Game, start: &World) -> f32 {
    let mut world = start.clone();
    let mut health_after = |ticks| {
        fire_for(game, &mut world, ticks);
        world.enemies().next().map_or(0.0, |target| target.health.hp)
    };
    // The first two seconds are left out, since the first shots are still on their way.
    (health_after(120) - health_after(600)) / 10.0
}

/// The ship's charge after each tick of holding attack for `hold` ticks, and then letting go for as long.
fn charge_curve(game: &Game, start: &World, hold: u32) -> Vec<u32> {
    let mut world = start.clone();
    let after = |tick| {
        world.step(game, Input { buttons: Buttons::default().with(Button::Shoot, tick < hold), ..Input::default() });
        world.player.charge.points
    };
    (0..hold * 2).map(after).collect()
}
