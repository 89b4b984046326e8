//! What the boss bar shows.

use super::{Actor, World};
use crate::Game;
use crate::game::DamageKinds;

#[derive(Clone, Debug, PartialEq)]
pub struct BossBar {
    /// The part of the bosses' total health that is left.
    pub health: f32,
    /// The parts at which a phase changes.
    pub marks: Vec<f32>,
    /// What is left of the health of each part that can be shot off.
    pub parts: Vec<f32>,
    /// The ticks left in a phase that has a limit.
    pub time_left: Option<f32>,
}

impl BossBar {
    /// `None` unless a boss generator is active and has spawned.
    pub fn of(game: &Game, world: &World) -> Option<Self> {
        let generators = world.scroll.active.iter().filter(|active| active.boss);
        let full: f32 = generators.clone().map(|active| active.full_health).sum();
        let is_boss = |enemy: &&Actor| {
            enemy.kin.parent.is_none() && generators.clone().any(|active| Some(active.event) == enemy.kin.generator)
        };
        let first = world.enemies().find(is_boss)?;
        let left: f32 = world.enemies().filter(is_boss).map(|boss| boss.health.hp.max(0.0)).sum();
        let can_be_shot_off = |part: &&Actor| {
            let is_on_boss =
                part.joint.and_then(|joint| world.actors.find(joint.hull)).is_some_and(|hull| is_boss(&hull));
            is_on_boss && part.health.vulnerable != DamageKinds::NONE && part.body(game).next().is_some()
        };
        let parts = world.enemies().filter(can_be_shot_off).map(|part| part.health.hp.max(0.0) / part.health.full);
        Some(world.peek(game, first, |scope| {
            let limit = first.state(game).countdown.map(|limit| scope.get(limit));
            Self {
                health: left / full,
                marks: first.class(game).phases.iter().map(|part| scope.get(*part)).collect(),
                parts: parts.collect(),
                time_left: limit.map(|limit| (limit - first.machine.state_time.ticks()).max(0.0)),
            }
        }))
    }
}
