//! When transitions are taken.

use super::{Surroundings, Turn};
use crate::game::{Condition, Stage};
use crate::math::{Dice, Time, vec2};
use crate::world::Terrain;
use crate::world::mail::Letter;
use crate::world::scope::Scope;

/// What conditions look at, besides the actor and the ship.
struct Facts<'a> {
    around: Surroundings<'a>,
    stage: &'a Stage,
    letters: &'a [Letter],
    last_tick: Option<u32>,
}

impl Turn<'_, '_> {
    pub(super) fn holds(&mut self, condition: &Condition) -> bool {
        let tick = &*self.tick;
        let facts =
            Facts { around: self.around, stage: tick.stage, letters: tick.letters, last_tick: Some(tick.number - 1) };
        self.evaluate(|scope| holds(condition, scope, &facts))
    }
}

fn holds(condition: &Condition, scope: &mut Scope, facts: &Facts) -> bool {
    if !scope.budget.spend(1) {
        return false;
    }
    let actor = scope.owner;
    let ship = scope.ship;
    match condition {
        Condition::After(time) => actor.machine.state_time >= Time::of(scope.get(*time)),
        Condition::Always => true,
        Condition::AnimationEnded => actor.look.animation_ended,
        Condition::HealthBelow(part) => actor.health.hp < actor.health.full * scope.get(*part),
        Condition::DamageWithin { damage, ticks } => {
            let window = Time::of(scope.get(*ticks));
            let recent = actor.health.recent.iter().rev().take_while(|(age, _)| actor.machine.age - *age <= window);
            let total: f32 = scope.budget.metered(recent).map(|(_, damage)| damage).sum();
            total >= scope.get(*damage)
        }
        Condition::HitBy(kinds) => actor.health.hit_by.meets(*kinds),
        Condition::ShipInColumn { width } => {
            let from = ship.previous.x - actor.position.x;
            let to = ship.position.x - actor.position.x;
            let half = scope.get(*width) * 0.5;
            ship.has_control && from.min(to) <= half && from.max(to) >= -half
        }
        Condition::ShipWithin(distance) => {
            ship.has_control && (ship.position - actor.position).length() <= scope.get(*distance)
        }
        Condition::TouchingShip => actor.life.touching_ship,
        Condition::ShipDied => ship.died_at == facts.last_tick,
        Condition::ShipBombed => ship.bombed_at == facts.last_tick,
        Condition::ShipAway => !ship.has_control,
        Condition::Arrived => actor.motion.arrived,
        Condition::OnSolidTile => is_on_solid_tile(scope, facts),
        Condition::BelowY(y) => actor.position.y >= scope.get(*y),
        Condition::ChildrenGone => actor.kin.children == 0,
        Condition::ParentGone => facts.around.parent(scope).is_none(),
        Condition::PartLost(part) => actor.parts.lost.meets(*part),
        Condition::PartsLost(count) => actor.parts.lost.count() as f32 >= scope.get(*count),
        Condition::Heard(signal) => scope
            .budget
            .metered(facts.letters.iter())
            .any(|letter| letter.signal.meets(*signal) && letter.reaches(actor)),
        Condition::Chance(odds) => scope.get(*odds) > scope.unit(),
        Condition::Test(test) => scope.is_on(*test),
        Condition::PatternsEnded => actor.guns.have_patterns_ended(),
        Condition::Pressed(button) => ship.has_pressed(*button),
        Condition::Held(button) => ship.held.has(*button),
        Condition::Released(button) => ship.has_released(*button),
        Condition::All(inner) => inner.iter().all(|one| holds(one, scope, facts)),
        Condition::Any(inner) => inner.iter().any(|one| holds(one, scope, facts)),
        Condition::Not(inner) => !holds(inner, scope, facts),
    }
}

fn is_on_solid_tile(scope: &Scope, facts: &Facts) -> bool {
    let game = scope.game;
    let bottom = scope.owner.bounds(game).map(|shape| shape.offset.y + shape.extent().y).fold(0.0, f32::max);
    let foot = scope.owner.position + vec2(0.0, bottom);
    Terrain::of(facts.stage, facts.around.scroll).is_solid_at(foot)
}
