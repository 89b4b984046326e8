//! Parts: putting them on, riding on the parent, and what follows from a loss.
//!
//! A part is younger than its parent, so it has its turn later, and finds the parent already moved.

use super::{Behaviours, Turn};
use crate::game::{Part, PartId, Parts};
use crate::math::{Flip, Rng, Vec2, vec2};
use crate::world::actor::{Birth, Hold, Joint, Kin, Newcomer, Spawning};
use crate::world::{Actor, ActorId, Cap};

/// What a new part takes from its parent.
#[derive(Clone, Copy)]
struct Carrier {
    id: ActorId,
    flip: Flip,
    layer: i32,
}

impl Turn<'_, '_> {
    /// Puts on the parts that are present, and not there yet.
    pub(super) fn fit_parts(&mut self) {
        if self.actor.life.dying {
            return;
        }
        for (index, part) in self.actor.class(self.tick.game).parts.iter().enumerate() {
            let parts = self.actor.parts;
            let has_parent = part.on == Parts::NONE || parts.fitted.without(parts.lost).meets(part.on);
            if !parts.fitted.meets(part.only) && has_parent && self.evaluate(|scope| scope.is_on(part.present)) {
                self.fit(PartId::new(index), part);
            }
        }
    }

    fn fit(&mut self, id: PartId, part: &Part) {
        let Some(recipe) = part.what.recipe(self.actor.recipe(self.tick.game)) else { return };
        if !self.has_room_for_newcomer() {
            return;
        }
        let Some(carrier) = self.carrier_of(part) else { return };
        let offset = self.evaluate(|scope| scope.offset(part.offset));
        let owner = &mut *self.actor;
        owner.parts.fitted |= part.only;
        let birth = Birth {
            recipe,
            spawning: Spawning {
                at: owner.position + owner.turned(offset),
                formation: Vec2::ZERO,
                flip: carrier.flip.and(part.mirror),
                index: 0,
                count: 1,
                difficulty: self.tick.difficulty,
            },
            rng: Rng(owner.rng.bits()),
            kin: Kin { generator: owner.kin.generator, parent: Some(carrier.id), ..Kin::default() },
            side: owner.side,
            ground: owner.ground,
        };
        let joint = Joint {
            hull: owner.hull(),
            owner: owner.id,
            layer: carrier.layer + part.layer,
            hold: Hold::Firm,
            class: owner.machine.class,
            part: id,
            is_on_boss: owner.is_of_boss(),
            offset: Vec2::ZERO,
            angle: 0.0,
            last: None,
        };
        self.summons.push(Newcomer { id: self.tick.new_actor_id(), birth, joint: Some(joint) });
    }

    /// The actor itself, or the one of its parts that this one sits on.
    fn carrier_of(&mut self, part: &Part) -> Option<Carrier> {
        let as_carrier = |actor: &Actor| Carrier { id: actor.id, flip: actor.flip, layer: actor.layer() };
        if part.on == Parts::NONE {
            return Some(as_carrier(self.actor));
        }
        let game = self.tick.game;
        let is_wanted = |joint: &Joint| joint.owner == self.actor.id && joint.part(game).only == part.on;
        for newcomer in self.summons.iter() {
            if let Some(joint) = newcomer.joint.filter(is_wanted) {
                return Some(Carrier { id: newcomer.id, flip: newcomer.birth.spawning.flip, layer: joint.layer });
            }
        }
        let mut others = self.tick.budget.metered(self.around.others.iter());
        others.find(|other| !other.life.gone && other.joint.as_ref().is_some_and(is_wanted)).map(as_carrier)
    }

    /// Moves and turns a part with its parent.
    pub(super) fn ride(&mut self, mut joint: Joint) {
        let Some(parent) = self.actor.kin.parent.and_then(|id| self.around.actor(id)) else { return };
        let part = joint.part(self.tick.game);
        let owner = if joint.owner == parent.id { Some(parent) } else { self.around.actor(joint.owner) };
        if let Some(owner) = owner {
            // The owner has had its turn, so a draw must not move its stream on.
            let mut rng = owner.rng;
            let mut scope = self.tick.scope(owner, &mut rng);
            joint.offset = vec2(scope.get(part.offset.x), scope.get(part.offset.y));
            joint.angle = scope.get(part.angle);
            if !scope.is_on(part.present) && !self.actor.life.dying {
                joint.hold = Hold::TakenOff;
                self.actor.life.gone = true;
            }
        }
        let seat = parent.position + parent.turned(parent.flip.step(joint.offset));
        // A part that is new, or whose parent has jumped, does not sweep through what lies between.
        let last_pivot = joint.last.filter(|(_, parent_was)| *parent_was == parent.previous).map(|(pivot, _)| pivot);
        let pivot = match last_pivot {
            Some(last) if part.trail > 0.0 => seat.towards(last, part.trail),
            _ => seat,
        };
        let moved = last_pivot.map_or(parent.velocity(), |last| pivot - last);
        let base = parent.degrees_turned() + joint.angle * parent.flip.sign();
        let own = match joint.hold {
            Hold::Wrecked => self.actor.bearing.map(|bearing| bearing.own),
            _ => self.own_turn(base, pivot, moved),
        };

        let actor = &mut *self.actor;
        if own.is_some() || base != 0.0 || parent.bearing.is_some() {
            actor.turn_to(base, own.unwrap_or(0.0));
        }
        let position = pivot - actor.turned(actor.flip.step(part.pivot));
        actor.previous = if last_pivot.is_some() { actor.position } else { position - moved };
        actor.position = position;
        actor.side = parent.side;
        joint.last = Some((pivot, parent.position));
        actor.joint = Some(joint);
    }

    /// Has a part that has just exploded stay as its wreck, if it has one.
    pub(super) fn leave_wreck(&mut self) {
        let game = self.tick.game;
        let Some(joint) = self.actor.joint.filter(|joint| joint.hold == Hold::Firm) else { return };
        let Some(owner) = self.around.actor(joint.owner) else { return };
        let mut rng = owner.rng;
        let Some(wreck) = self.tick.scope(owner, &mut rng).choose(joint.part(game).wreck) else { return };
        self.actor.guns.stop_patterns(self.weapons.threads);
        self.actor.look.sprite = Some(wreck);
        self.actor.life.gone = false;
        self.actor.joint = Some(Joint { hold: Hold::Wrecked, ..joint });
    }

    pub(super) fn come_loose(&mut self) {
        if let Some(joint) = &mut self.actor.joint {
            joint.hold = Hold::ComingLoose;
        }
    }

    /// Whether there is room in the cast, and time in the tick, for one more.
    pub(super) fn has_room_for_newcomer(&mut self) -> bool {
        let total = self.around.others.len() + self.summons.len() + 2;
        self.tick.budget.admits(Cap::Enemies, total) && self.tick.budget.spend(1)
    }
}

impl Behaviours<'_, '_> {
    /// At the end of a tick: parts share their parents' fates, owners learn of their losses, and shields go up.
    pub fn settle_parts(&mut self) {
        if !self.cast.has_had_parts {
            return;
        }
        let mut index = 0;
        while index < self.cast.len() {
            self.cast[index].health.is_shielded = false;
            if let Some(joint) = self.cast[index].joint {
                self.share_fate_of_parent(index, joint);
                self.report_to_carriers(index);
            }
            index += 1;
        }
    }

    fn share_fate_of_parent(&mut self, index: usize, mut joint: Joint) {
        let parent = self.cast[index].kin.parent.and_then(|id| self.recall(id));
        // There is none where the ship has begun another life.
        let is_gone = parent.as_ref().is_none_or(|parent| parent.life.gone);
        let is_destroyed = parent.as_ref().is_some_and(|parent| parent.life.dying);
        joint.hull = parent.map_or(joint.hull, |parent| parent.hull());

        let is_standing = joint.hold == Hold::Firm && !self.cast[index].life.gone;
        if is_standing && is_destroyed && joint.part(self.tick.game).outlives {
            joint.hold = Hold::ComingLoose;
        } else if is_standing && is_gone && !is_destroyed {
            joint.hold = Hold::TakenOff;
        }
        self.cast[index].joint = Some(joint);
        if is_standing && is_destroyed && joint.hold == Hold::Firm {
            self.explode(index);
        }
        if is_gone && joint.hold != Hold::ComingLoose {
            self.cast[index].life.gone = true;
        }
    }

    fn report_to_carriers(&mut self, index: usize) {
        let Actor { joint: Some(joint), life, kin, .. } = self.cast[index] else { return };
        let part = joint.part(self.tick.game);
        if joint.hold == Hold::Firm && !life.dying && !life.gone {
            if part.shields
                && let Some(parent) = kin.parent.and_then(|id| self.recall(id))
            {
                parent.health.is_shielded = true;
            }
            return;
        }
        if let Some(owner) = self.recall(joint.owner) {
            if joint.hold == Hold::TakenOff {
                owner.parts.fitted = owner.parts.fitted.without(part.only);
            } else {
                owner.parts.lost |= part.only;
            }
        }
        if joint.hold == Hold::ComingLoose {
            self.loosen(index);
        }
    }

    fn loosen(&mut self, index: usize) {
        let mut turn = self.turn_of(index);
        turn.actor.joint = None;
        turn.actor.motion.home = turn.actor.position;
        if let Some(bearing) = &mut turn.actor.bearing {
            bearing.own = bearing.degrees;
        }
        turn.begin_motion();
    }

    /// An actor, or the ship in this life, even if it is gone.
    fn recall(&mut self, id: ActorId) -> Option<&mut Actor> {
        if id == self.ship.id { Some(self.ship) } else { self.cast.recall(id) }
    }
}
