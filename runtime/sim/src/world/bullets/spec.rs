//! A bullet with its numbers worked out.

use curtain_shared::limits;

use super::edges::Edge;
use super::swarm::Flight;
use super::{Payload, Source};
use crate::game::{Address, Bullet, Edges};
use crate::math::Time;
use crate::world::scope::Scope;
use crate::world::steps::FASTEST;

/// Angles are in degrees, before any mirroring.
#[derive(Clone, Copy)]
pub(super) struct Spec {
    pub payload: Payload,
    pub flight: Flight,
    pub margin: f32,
    pub speed: f32,
    pub gain: f32,
    pub speed_limit: f32,
    pub turn: f32,
    pub homing: f32,
    pub circle_radius: f32,
    pub circle_turn: f32,
    pub trail: Time,
    /// The steps that end it, and the ticks until they do.
    pub ending: Option<(Address, f32)>,
    /// Some of its numbers read `bullet.time`.
    pub follows: bool,
}

impl Spec {
    pub fn of(scope: &mut Scope, bullet: &Bullet, source: Source, born: Time) -> Self {
        // In these numbers, `bullet.time` is the new bullet's and not that of one that fires it.
        let firers_time = std::mem::take(&mut scope.bullet_time);
        scope.reads.bullet_time = false;
        let [speed, gain, turn, homing, radius] =
            [bullet.speed, bullet.acceleration, bullet.turn, bullet.homing, bullet.radius]
                .map(|number| scope.get(number));
        let circle = bullet.circle.as_ref().map(|circle| (scope.get(circle.radius), scope.get(circle.turn)));
        let follows = scope.reads.bullet_time;
        scope.bullet_time = firers_time;

        let speed_limit = bullet.speed_limit.map_or(if gain > 0.0 { FASTEST } else { 0.0 }, |limit| scope.get(limit));
        let trail = Time::of(scope.get(bullet.trail).min(limits::TRAIL_TICKS as f32));
        let harmless = Time::of(scope.get(bullet.harmless));
        let payload = Payload {
            sprite: scope.choose(bullet.sprite),
            radius: radius.clamp(0.0, 512.0),
            damage: scope.get(bullet.damage),
            source,
            hull: scope.owner.hull().number(),
            firer: scope.owner.id.number(),
            kind: bullet.kind,
            piercing: bullet.piercing,
            resists: scope.is_on(bullet.resists),
            // It is judged at the end of each tick's move, and the last of its harmless ticks ends at this very time.
            harmless_until: if harmless > Time::ZERO { born + harmless + Time(1) } else { Time::ZERO },
            edge: edge(scope, &bullet.edges),
            outside: Time::of(scope.get(bullet.outside)),
            ..Payload::default()
        };
        let ending = ending(scope, bullet);
        let homing = homing.clamp(0.0, 90.0);
        let flight = if circle.is_some() {
            Flight::Circling
        } else if trail > Time::ZERO {
            Flight::Trailing
        } else if follows || bullet.steps.is_some() {
            Flight::Guided
        } else if gain != 0.0 || turn != 0.0 || homing != 0.0 || ending.is_some() {
            Flight::Steered
        } else {
            Flight::Plain
        };
        let (circle_radius, circle_turn) = circle.unwrap_or_default();
        Self {
            payload,
            flight,
            margin: if flight == Flight::Circling { f32::MAX } else { payload.margin(scope.game) },
            speed,
            gain,
            speed_limit: speed_limit.clamp(-FASTEST, FASTEST),
            turn: turn.clamp(-90.0, 90.0),
            homing,
            circle_radius,
            circle_turn,
            trail,
            ending,
            follows,
        }
    }
}

fn edge(scope: &mut Scope, edges: &Edges) -> Edge {
    let edge = match *edges {
        Edges::Leave => Edge::Leave,
        Edges::Bounce { times, bottom } => Edge::Bounce { times: scope.get(times) as u16, bottom },
        Edges::Wrap { times } => Edge::Wrap { times: scope.get(times) as u16 },
    };
    if let Edge::Bounce { times: 0, .. } | Edge::Wrap { times: 0 } = edge { Edge::Leave } else { edge }
}

/// Its split or the end of its lifetime, whichever comes first.
fn ending(scope: &mut Scope, bullet: &Bullet) -> Option<(Address, f32)> {
    let lifetime = scope.get(bullet.lifetime);
    let split = bullet.then.map(|(after, steps)| (steps, scope.get(after).max(1.0)));
    let runs_out_first = lifetime > 0.0 && split.is_none_or(|(_, after)| lifetime < after);
    if runs_out_first { Some((scope.game.vanish, lifetime)) } else { split }
}
