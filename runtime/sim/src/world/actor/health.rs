//! An actor's health, and the damage that it has taken.

use super::Actor;
use crate::game::DamageKinds;
use crate::math::Time;
use crate::world::Sound;
use crate::world::tick::Tick;

#[derive(Clone)]
pub struct Health {
    pub hp: f32,
    pub full: f32,
    pub vulnerable: DamageKinds,
    /// The tick in which it was last hurt.
    pub hurt_at: Option<u32>,
    /// The damage kinds that have touched it since its last turn.
    pub(in crate::world) hit_by: DamageKinds,
    /// Its age at each recent hit, with the damage.
    pub(in crate::world) recent: Vec<(Time, f32)>,
}

/// The longest window that a condition on recent damage can have.
const DAMAGE_MEMORY: Time = Time::whole(3600);

impl Default for Health {
    fn default() -> Self {
        Self {
            hp: 1.0,
            full: 1.0,
            vulnerable: DamageKinds::ALL,
            hurt_at: None,
            hit_by: DamageKinds::NONE,
            recent: Vec::new(),
        }
    }
}

impl Health {
    pub(super) fn fill(&mut self, hp: f32) {
        self.full = hp.max(0.01);
        self.hp = self.full;
    }

    fn remember(&mut self, age: Time, damage: f32) {
        match self.recent.last_mut() {
            Some((last, total)) if *last == age => *total += damage,
            _ => self.recent.push((age, damage)),
        }
        if age - self.recent[0].0 > DAMAGE_MEMORY + DAMAGE_MEMORY {
            self.recent.retain(|(then, _)| age - *then <= DAMAGE_MEMORY);
        }
    }
}

impl Actor {
    /// Takes health, if it is vulnerable to this kind, and says whether it did. It dies in its next turn.
    pub(in crate::world) fn hurt(&mut self, tick: &mut Tick, damage: f32, kind: DamageKinds) -> bool {
        self.health.hit_by |= kind;
        if !self.health.vulnerable.meets(kind) || damage <= 0.0 {
            return false;
        }
        self.health.hp -= damage;
        self.health.hurt_at = Some(tick.number);
        if self.class(tick.game).remembers_damage {
            self.health.remember(self.machine.age, damage);
        }
        tick.add_score(self.traits.score as u64);
        tick.play(Sound::Hit);
        true
    }
}
