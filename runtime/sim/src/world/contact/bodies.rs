//! Actors that run into each other.

use crate::game::{DamageKinds, Game};
use crate::math::{Shape, Vec2, vec2};
use crate::world::tick::Tick;
use crate::world::{Actor, Cast, Player, Side};

/// Notes which enemies touch the ship. Returns the index of the one that destroys it, if any does.
pub(in crate::world) fn touch_ship(tick: &mut Tick, player: &Player, cast: &mut Cast) -> Option<usize> {
    let ship = tick.ship;
    let mut culprit = None;
    for (index, actor) in cast.iter_mut().enumerate().filter(|(_, actor)| actor.side == Side::Enemy) {
        let is_there = ship.has_control && culprit.is_none() && !actor.life.gone;
        let is_touching = is_there && touches(tick.game, actor, &player.hitbox, ship.previous, ship.position);
        let was_touching = std::mem::replace(&mut actor.life.touching_ship, is_touching);
        if !is_touching || actor.traits.harmless {
            continue;
        }
        if !player.is_protected() {
            culprit = Some(index);
        } else if !was_touching {
            player.ignore_hit(tick, actor.as_source());
        }
    }
    culprit
}

/// Has an actor on the ship's side hurt the first enemy that it touches, and says whether that has used it up.
pub(in crate::world) fn ram(tick: &mut Tick, cast: &mut Cast, index: usize) -> bool {
    let game = tick.game;
    let rammer = &cast[index];
    let damage = rammer.traits.touch_damage;
    if damage <= 0.0 || rammer.life.gone || !tick.budget.spend(cast.len() * rammer.body(game).count().max(1)) {
        return false;
    }
    let is_met = |enemy: &Actor| {
        enemy.is_target()
            && rammer.bounds(game).any(|shape| touches(game, enemy, &shape, rammer.previous, rammer.position))
    };
    let Some(enemy) = cast.iter().position(is_met) else { return false };
    cast.hurt(tick, enemy, damage, DamageKinds::TOUCH);
    true
}

/// Whether an upright shape has touched an actor on its way during this tick.
#[allow(clippy::inline_always, reason = "it is the body of the loop over all enemies")]
#[inline(always)]
fn touches(game: &Game, actor: &Actor, shape: &Shape, from: Vec2, to: Vec2) -> bool {
    let Some(extent) = actor.swept_extent() else { return false };
    // A pixel more than is needed, so that no rounding hides a touch.
    let reach = extent + shape.extent() + (to - from).abs() + vec2(1.0, 1.0);
    let apart = (to + shape.offset - actor.position).abs();
    apart.y <= reach.y && apart.x <= reach.x && touches_closely(game, actor, shape, from, to)
}

#[inline(never)]
fn touches_closely(game: &Game, actor: &Actor, shape: &Shape, from: Vec2, to: Vec2) -> bool {
    let meets_upright = |own: Shape| own.grown_by(shape).is_swept_by(from - actor.previous, to - actor.position, 0.0);
    let Some(bearing) = actor.bearing else { return actor.body(game).any(meets_upright) };
    let as_the_actor_sees_it = shape.turned(vec2(bearing.now.x, -bearing.now.y));
    actor.body(game).any(|own| {
        // Two boxes at an angle touch only if each meets the upright box around the other.
        own.grown_by(&as_the_actor_sees_it).is_swept_by(actor.local_before(from), actor.local(to), 0.0)
            && (shape.half == Vec2::ZERO || meets_upright(own.turned(bearing.now)))
    })
}
