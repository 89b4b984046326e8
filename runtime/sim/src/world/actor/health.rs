//! An actor's health, and the damage that it has taken.

use super::{Actor, Cast};
use crate::game::{DamageKinds, Trigger};
use crate::math::Time;
use crate::world::Sound;
use crate::world::happenings::Subject;
use crate::world::tick::Tick;

#[derive(Clone)]
pub struct Health {
    pub hp: f32,
    pub full: f32,
    pub vulnerable: DamageKinds,
    /// A part of it keeps shots from hurting it.
    pub is_shielded: bool,
    /// Nothing hurts it, as it is between two cards or in a survival card.
    pub is_spared: bool,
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
            is_shielded: false,
            is_spared: false,
            hurt_at: None,
            hit_by: DamageKinds::NONE,
            recent: Vec::new(),
        }
    }
}

impl Health {
    /// Whether a shot of any of these kinds would hurt it now.
    pub fn is_open_to(&self, kinds: DamageKinds) -> bool {
        self.is_prey_to(kinds) && !self.is_shielded
    }

    /// The same, but for any shield.
    fn is_prey_to(&self, kinds: DamageKinds) -> bool {
        self.vulnerable.meets(kinds) && !self.is_spared
    }

    pub(in crate::world) fn fill(&mut self, hp: f32) {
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

impl Cast {
    /// Takes health from an actor, if it is open to this kind, and says whether it did. It dies in its next turn.
    #[inline]
    pub(in crate::world) fn hurt(&mut self, tick: &mut Tick, index: usize, damage: f32, kind: DamageKinds) -> bool {
        let actor = &mut self[index];
        actor.health.hit_by |= kind;
        if !actor.health.is_open_to(kind) || damage <= 0.0 {
            return false;
        }
        actor.lose_health(tick, damage);
        tick.add_score(actor.traits.score as u64);
        tick.happen(Trigger::Hit, Subject { damage, ..Subject::of_enemy(actor, actor.traits.score) });
        tick.play(Sound::Hit);
        if actor.joint.is_some() {
            self.pass_damage_on(tick, index, damage, kind);
        }
        true
    }

    /// From a part to its parent, and so on. That gets past a shield, but not past being proof against the kind.
    fn pass_damage_on(&mut self, tick: &mut Tick, index: usize, mut damage: f32, kind: DamageKinds) {
        let mut link = self[index].joint.zip(self[index].kin.parent);
        while let Some((joint, parent)) = link {
            damage *= joint.part(tick.game).passes;
            let Some(parent) = self.find_mut(parent) else { return };
            if damage <= 0.0 || !parent.health.is_prey_to(kind) || !tick.budget.spend(1) {
                return;
            }
            parent.lose_health(tick, damage);
            link = parent.joint.zip(parent.kin.parent);
        }
    }
}

impl Actor {
    #[inline]
    fn lose_health(&mut self, tick: &Tick, damage: f32) {
        self.health.hp -= damage;
        self.health.hurt_at = Some(tick.number);
        if self.class(tick.game).remembers_damage {
            self.health.remember(self.machine.age, damage);
        }
    }
}
