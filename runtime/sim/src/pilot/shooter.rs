//! The pilot that follows targets and fires, and never dodges.

use curtain_shared::model::Anchor;

use super::{Pilot, trigger};
use crate::game::{Condition, DamageKinds, Mover};
use crate::math::{Vec2, vec2};
use crate::world::Actor;
use crate::{Game, Input, World};

pub struct Shooter;

/// The speed that it assumes its shots have, to lead a moving target.
const SHOT_SPEED: f32 = 10.0;
/// How far below its target it tries to be.
const RANGE: f32 = 220.0;

impl Pilot for Shooter {
    fn input(&mut self, game: &Game, world: &World) -> Input {
        let step = world.player.speed(game) * world.pace.ship.ticks();
        let way =
            (attack_position(game, world).clamp(Vec2::ZERO, world.field()) - world.ship_position()) * (1.0 / step);
        // Whole steps keep its replays short.
        let axis = |steps: f32| if steps.abs() < 0.75 { 0 } else { 100 * steps.signum() as i8 };
        Input { buttons: trigger(game, world), direction: (axis(way.x), axis(way.y)), ..Input::default() }
    }
}

/// Where to shoot the best target from.
pub(super) fn attack_position(game: &Game, world: &World) -> Vec2 {
    let ship = world.ship_position();
    let field = world.field();
    let home = vec2(field.x * 0.5, field.y * game.rules().start_height as f32);
    let mut target = None;
    let mut least = f32::INFINITY;
    for enemy in world.enemies().filter(|enemy| !enemy.life.dying && enemy.is_on_screen()) {
        let cost = cost_of_attack(game, enemy, ship);
        if cost < least {
            target = Some(enemy);
            least = cost;
        }
    }
    let Some(enemy) = target else { return home };
    // One that circles the ship moves with it, so it is best awaited.
    if matches!(enemy.state(game).mover, Mover::Orbit { around: Anchor::Ship, .. }) {
        return home;
    }
    let lead = ((ship.y - enemy.position.y) / SHOT_SPEED).clamp(0.0, 60.0);
    vec2(enemy.position.x + enemy.velocity().x * lead, enemy.position.y + enemy.look.half.y + RANGE)
}

/// What is below the ship, or cannot be hurt, comes after all else.
#[inline]
fn cost_of_attack(game: &Game, enemy: &Actor, ship: Vec2) -> f32 {
    let way = enemy.position - ship;
    let awkward = u8::from(way.y > 0.0) + 2 * u8::from(!enemy.is_worth_aiming_at());
    let is_waiting = enemy.health.vulnerable == DamageKinds::NONE && waits_for_shot(game, enemy);
    way.x.abs() + way.y.abs() * 0.2 + 10_000.0 * f32::from(awkward) - 20_000.0 * f32::from(is_waiting)
}

/// Whether it waits to be touched by some kind of shot, as a candle does.
#[cold]
fn waits_for_shot(game: &Game, enemy: &Actor) -> bool {
    let is_hit_by = |when: &Condition| matches!(when, Condition::HitBy(_)).then_some(());
    enemy.state(game).on.iter().any(|transition| transition.find(is_hit_by).is_some())
}
