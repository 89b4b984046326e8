//! The pilot that follows targets and fires, and never dodges.

use curtain_shared::model::{Anchor, Button};

use super::Pilot;
use crate::game::{Condition, DamageKinds, Mover, Only, Trigger};
use crate::math::{Vec2, vec2};
use crate::world::Actor;
use crate::{Buttons, Game, Input, World};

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
    let cost = |enemy: &Actor| {
        let way = enemy.position - ship;
        let awkward = u8::from(way.y > 0.0) + 2 * u8::from(!enemy.is_worth_aiming_at());
        way.x.abs() + way.y.abs() * 0.2 + 10_000.0 * f32::from(awkward)
            - 20_000.0 * f32::from(wants_special(game, enemy))
    };
    let targets = world.enemies().filter(|enemy| !enemy.life.dying && enemy.is_on_screen());
    let target = targets.map(|enemy| (cost(enemy), enemy)).min_by(|a, b| a.0.total_cmp(&b.0));
    // One that circles the ship moves with it, so it is best awaited.
    let circles = |enemy: &Actor| matches!(enemy.state(game).mover, Mover::Orbit { around: Anchor::Ship, .. });
    target.filter(|(_, enemy)| !circles(enemy)).map_or(home, |(_, enemy)| {
        let lead = ((ship.y - enemy.position.y) / SHOT_SPEED).clamp(0.0, 60.0);
        vec2(enemy.position.x + enemy.velocity().x * lead, enemy.position.y + enemy.look.half.y + RANGE)
    })
}

/// Whether it waits to be touched by some kind of shot, as a candle does, and nothing else can hurt it.
fn wants_special(game: &Game, enemy: &Actor) -> bool {
    let is_hit_by = |when: &Condition| matches!(when, Condition::HitBy(_)).then_some(());
    enemy.health.vulnerable == DamageKinds::NONE
        && enemy.state(game).on.iter().any(|transition| transition.find(is_hit_by).is_some())
}

/// The buttons that get the most out of this ship: holding, tapping, or charging up and letting go.
pub fn trigger(game: &Game, world: &World) -> Buttons {
    let ship = &world.ship;
    let held = world.player.held;
    let rules = world.player.charge.rules.filter(|rules| rules.from_holding);
    // Taps deal with frail enemies sooner than a charged shot does.
    let is_frail = |enemy: &Actor| enemy.health.hp <= 3.0 && enemy.health.vulnerable == DamageKinds::ALL;
    let in_a_hurry = world.enemies().next().is_some() && world.enemies().all(is_frail);
    let options = || world.actors.iter().filter(|actor| actor.hull().is_ship());
    let use_of = |button: Button| {
        let mut taps = false;
        let mut presses = false;
        let mut release_at = 0;
        let machines = std::iter::once(ship).chain(options());
        for transition in machines.flat_map(|actor| actor.class(game).any_state.iter().chain(&actor.state(game).on)) {
            let edge = |when: &Condition| match *when {
                Condition::Pressed(which) if which == button => Some(false),
                Condition::Released(which) if which == button => Some(true),
                _ => None,
            };
            let Some(is_release) = transition.find(edge) else { continue };
            taps = true;
            presses |= !is_release && transition.cost == 0;
            if is_release && button == Button::Shoot && rules.is_some_and(|rules| transition.cost <= rules.limit) {
                release_at = release_at.max(transition.cost);
            }
        }
        match (if presses && in_a_hurry { 0 } else { release_at }, taps) {
            (0, true) => world.tick % 8 < 4,
            (0, false) => true,
            _ => !held.has(button) || world.player.charge.points < release_at,
        }
    };
    let is_special = |enemy: &Actor| enemy.health.vulnerable != DamageKinds::ALL && enemy.life.seen;
    let special = world.enemies().any(is_special) && use_of(Button::Special);
    // A rule that waits for the special, such as a hyper, decides for itself whether the time has come.
    let mut reactions = game.rulebook.reactions_to(Trigger::Tick).iter();
    let is_awaited = reactions.any(|it| it.only == Only::Pressed(Button::Special) && it.holds_in(world.stage));
    let special = if is_awaited && world.tick % 60 < 2 { world.tick % 60 == 1 } else { special };
    Buttons::default().with(Button::Shoot, use_of(Button::Shoot)).with(Button::Special, special)
}
