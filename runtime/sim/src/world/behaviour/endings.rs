//! How actors end: they leave the screen, or are destroyed.

use super::Turn;
use crate::game::{Mover, Trigger};
use crate::math::Time;
use crate::world::happenings::Subject;
use crate::world::{Actor, EffectKind, Side, Sound};

impl Turn<'_, '_> {
    /// Removes an actor that has been on screen and has left, or that the map has carried off the bottom.
    #[inline]
    pub(super) fn leave_if_off_screen(&mut self) {
        if self.actor.is_on_screen() {
            self.actor.life.seen = true;
        } else {
            self.leave_unless_held();
        }
    }

    #[inline(never)]
    fn leave_unless_held(&mut self) {
        let actor = &*self.actor;
        let passed_by = actor.ground && actor.position.y > actor.field().y && self.around.scroll.step >= 0.0;
        let is_follower =
            actor.kin.parent.is_some() && matches!(actor.state(self.tick.game).mover, Mover::FollowParent { .. });
        let has_left = actor.life.seen || passed_by || is_follower;
        if !has_left || actor.traits.stays || actor.life.gone || actor.joint.is_some() {
            return;
        }
        if is_follower && self.has_parent_to_follow() || self.has_company_on_screen() {
            return;
        }
        self.actor.life.gone = true;
        if self.actor.counts_in_results() && !self.actor.life.dying {
            self.tick.results.enemies_missed += 1;
            self.tick.happen(Trigger::Escape, Subject::of_enemy(self.actor, self.actor.traits.kill_score));
        }
    }

    fn has_parent_to_follow(&self) -> bool {
        match self.actor.kin.parent {
            Some(parent) if parent.is_ship() => self.tick.ship.has_control || !self.actor.life.seen,
            Some(parent) => self.around.others.find(parent).is_some(),
            None => false,
        }
    }

    /// Whether any of its parts or followers still shows.
    fn has_company_on_screen(&mut self) -> bool {
        let game = self.tick.game;
        let actor = &*self.actor;
        if actor.kin.children == 0 && actor.parts.fitted.count() == 0 {
            return false;
        }
        let follows = |other: &Actor| {
            other.kin.parent == Some(actor.id) && matches!(other.state(game).mover, Mover::FollowParent { .. })
        };
        let mut younger = self.tick.budget.metered(self.around.others.after.iter());
        younger.any(|other| (other.hull() == actor.id || follows(other)) && !other.life.gone && other.is_on_screen())
    }

    /// Scores an enemy and has it explode, or begin to die slowly. One that is dying already explodes.
    pub(super) fn destroy(&mut self) {
        self.leave_card();
        let actor = &mut *self.actor;
        if actor.life.gone || actor.is_wreck() {
            return;
        }
        actor.health.hp = 0.0;
        if actor.life.dying {
            return self.explode();
        }
        actor.life.dying = true;
        self.tick.results.enemies_killed += u32::from(actor.counts_in_results());
        if actor.side == Side::Enemy && !actor.traits.decoration {
            self.tick.happen(Trigger::Kill, Subject::of_enemy(actor, actor.traits.kill_score));
        }
        if actor.side == Side::Enemy {
            self.tick.award(actor.traits.kill_score.floor().into(), actor.position);
        }
        if let (Some(generator), None) = (actor.kin.generator, actor.kin.parent) {
            self.tick.kills.push((generator, actor.position));
        }
        match actor.class(self.tick.game).dying {
            Some(state) => self.enter(state, Time::ZERO),
            None => self.explode(),
        }
    }

    pub(super) fn explode(&mut self) {
        self.actor.life.gone = true;
        let half = self.actor.look.half;
        self.tick.show(EffectKind::Explosion(half.x.max(half.y) * 2.0), self.actor.position);
        self.tick.play(Sound::Explosion);
        self.run_actions(&self.actor.class(self.tick.game).on_death);
        // They have no later tick, so what they fire at once is all that they do.
        self.run_new_patterns();
        self.actor.life.dying = true;
        self.leave_wreck();
    }
}
