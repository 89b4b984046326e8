//! What the boss bar shows.

use super::{Actor, BoutPhase, World};
use crate::Game;
use crate::game::{DamageKinds, SpriteId};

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
    pub card: Option<CardBar>,
}

/// The card that is coming or running.
#[derive(Clone, Debug, PartialEq)]
pub struct CardBar {
    /// Empty where it is not shown.
    pub name: String,
    /// What capturing it would score now. `None` once that has been lost.
    pub bonus: Option<u64>,
    /// Whether it has any bonus at all.
    pub has_bonus: bool,
    pub survival: bool,
    pub backdrop: Option<SpriteId>,
    /// How many follow it.
    pub more: usize,
    /// The ticks since its boss set out for it, or `None` once it has begun.
    pub coming_for: Option<f32>,
}

impl World {
    /// Whether an enemy is playing a card that will end by itself.
    pub(crate) fn has_timed_card(&self, game: &Game) -> bool {
        self.enemies().any(|enemy| {
            let Some((bout, card)) = enemy.card(game) else { return false };
            self.peek(game, enemy, |scope| bout.time_left(card, scope)).is_some()
        })
    }
}

impl BossBar {
    /// `None` unless a boss generator is active and has spawned.
    pub fn of(game: &Game, world: &World) -> Option<Self> {
        let generators = world.scroll.active.iter().filter(|active| active.boss);
        let is_boss = |enemy: &&Actor| {
            enemy.kin.parent.is_none() && generators.clone().any(|active| Some(active.event) == enemy.kin.generator)
        };
        let first = world.enemies().find(is_boss)?;
        let left: f32 = world.enemies().filter(is_boss).map(|boss| boss.health.hp.max(0.0)).sum();
        // A card has health of its own.
        let full: f32 = match first.bout {
            Some(_) => world.enemies().filter(is_boss).map(|boss| boss.health.full).sum(),
            None => generators.clone().map(|active| active.full_health).sum(),
        };
        let can_be_shot_off = |part: &&Actor| {
            let is_on_boss =
                part.joint.and_then(|joint| world.actors.find(joint.hull)).is_some_and(|hull| is_boss(&hull));
            is_on_boss && part.health.vulnerable != DamageKinds::NONE && part.body(game).next().is_some()
        };
        let parts = world.enemies().filter(can_be_shot_off).map(|part| part.health.hp.max(0.0) / part.health.full);
        Some(world.peek(game, first, |scope| {
            if let Some((bout, card)) = first.card(game) {
                let name = if card.named { first.class(game).states[bout.card].name.clone() } else { String::new() };
                return Self {
                    health: left / full,
                    marks: Vec::new(),
                    parts: parts.collect(),
                    time_left: bout.time_left(card, scope),
                    card: Some(CardBar {
                        name,
                        bonus: bout.bonus(card, scope),
                        has_bonus: scope.get(card.bonus) > 0.0,
                        survival: card.survival,
                        backdrop: scope.choose(card.backdrop),
                        more: first.cards_to_come(game).len(),
                        coming_for: (bout.phase == BoutPhase::Coming).then(|| bout.time.ticks()),
                    }),
                };
            }
            let limit = first.state(game).countdown.map(|limit| scope.get(limit));
            Self {
                health: left / full,
                card: None,
                marks: first.class(game).phases.iter().map(|part| scope.get(*part)).collect(),
                parts: parts.collect(),
                time_left: limit.map(|limit| (limit - first.machine.state_time.ticks()).max(0.0)),
            }
        }))
    }
}
