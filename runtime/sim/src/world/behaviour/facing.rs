//! How actors turn, and lean.

use super::Turn;
use crate::game::{Facing, Mover, Number};
use crate::math::{Vec2, short_turn, vec2};

/// Sideways at this many pixels a tick or more, a sprite banks as far as it can.
const FULL_BANK_SPEED: f32 = 2.0;
/// How much of a full bank it takes on or loses in a tick.
const BANKING_RATE: f32 = 0.15;

impl<'w> Turn<'_, 'w> {
    /// Turns an actor that is no part, once it has moved.
    #[inline]
    pub(super) fn face(&mut self) {
        if self.actor.bearing.is_some() || !matches!(self.facing(), Facing::Keep) {
            self.turn_after_move();
        }
    }

    fn turn_after_move(&mut self) {
        let mut moved = self.actor.velocity();
        if self.actor.ground || matches!(self.actor.state(self.tick.game).mover, Mover::RideMap) {
            moved.y -= self.around.scroll.step;
        }
        if let Some(own) = self.own_turn(0.0, self.actor.position, moved) {
            self.actor.turn_to(0.0, own);
        }
    }

    /// What drives a path on the ground faces along it, unless its state turns it another way.
    #[inline]
    fn facing(&self) -> &'w Facing {
        let actor = &*self.actor;
        match &actor.state(self.tick.game).facing {
            Facing::Keep if actor.ground && actor.joint.is_none() && actor.path(self.tick.game).is_some() => {
                &Facing::Movement { rate: Number::ZERO }
            }
            facing => facing,
        }
    }

    /// The degrees from `base` that the actor has turned by the end of this tick. `None` while it never has turned.
    pub(super) fn own_turn(&mut self, base: f32, pivot: Vec2, moved: Vec2) -> Option<f32> {
        let so_far = self.actor.bearing.map(|bearing| bearing.own);
        let front = self.actor.look.front;
        let along = |way: Vec2| short_turn(way.unturned(front).degrees() - base);
        let around = self.around;
        let (wanted, rate, arc) = match *self.facing() {
            Facing::Keep => return so_far,
            Facing::Movement { .. } if moved.length() < 0.01 * self.pace.ticks() => return so_far,
            // It comes in facing its way, however slowly it turns from then on.
            Facing::Movement { .. } if so_far.is_none() => return Some(along(moved)),
            Facing::Movement { rate } => (along(moved), rate, 360.0),
            Facing::Target { rate, arc } => {
                let (target, arc) = self.evaluate(|scope| (around.target(scope), scope.get(arc).abs()));
                (target.map_or(0.0, |target| along(target - pivot)), rate, arc)
            }
            Facing::Angle { angle, rate } => {
                (short_turn(self.evaluate(|scope| scope.get(angle)) * self.actor.flip.sign()), rate, 360.0)
            }
        };
        let own = so_far.unwrap_or(0.0);
        // Within an arc it may have to go the long way round, as the short one leads through what is behind it.
        let mut way = if arc < 360.0 { wanted.clamp(-arc / 2.0, arc / 2.0) - own } else { short_turn(wanted - own) };
        let step = self.evaluate(|scope| scope.get(rate)).abs() * self.pace.ticks();
        if step > 0.0 {
            way = way.clamp(-step, step);
        }
        Some(short_turn(own + way))
    }

    /// Leans a sprite that banks into the way that the actor has moved. That is only for the eye.
    #[inline]
    pub(super) fn bank(&mut self) {
        let actor = &mut *self.actor;
        if !actor.look.sprite.is_some_and(|sprite| self.tick.game.sprites[sprite].banks) {
            return;
        }
        let dt = self.pace.ticks();
        let sideways = actor.velocity().dot(actor.turned(vec2(1.0, 0.0))) / dt;
        let wanted = (sideways / FULL_BANK_SPEED).clamp(-1.0, 1.0);
        actor.look.bank += (wanted - actor.look.bank).clamp(-BANKING_RATE * dt, BANKING_RATE * dt);
    }
}
