//! What the boss bar shows.

use super::World;
use crate::Game;
use crate::math::ticks;

#[derive(Clone, Debug, PartialEq)]
pub struct BossBar {
    /// The part of the bosses' total health that is left.
    pub health: f32,
    /// The parts at which a phase changes.
    pub marks: Vec<f32>,
    /// The ticks left in a phase that has a limit.
    pub time_left: Option<f32>,
}

impl World {
    /// `None` unless a boss generator is active and has spawned.
    pub fn boss_bar(&self, game: &Game) -> Option<BossBar> {
        let generators = self.scroll.active.iter().filter(|active| active.boss);
        let full: f32 = generators.clone().map(|active| active.full_health).sum();
        let is_boss = |enemy: &&super::Actor| {
            enemy.parent.is_none() && generators.clone().any(|active| Some(active.event) == enemy.generator)
        };
        let first = self.enemies().find(is_boss)?;
        let limit = first.state(game).countdown.map(|limit| first.get(limit));
        Some(BossBar {
            health: self.enemies().filter(is_boss).map(|boss| boss.hp.max(0.0)).sum::<f32>() / full,
            marks: first.class(game).phases.iter().map(|part| first.get(*part)).collect(),
            time_left: limit.map(|limit| (limit - ticks(first.state_time)).max(0.0)),
        })
    }
}
