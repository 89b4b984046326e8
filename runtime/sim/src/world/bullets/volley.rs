//! Turns one volley into bullets.

use std::sync::Arc;

use curtain_shared::limits;

use super::swarm::{Script, Steering};
use super::{Bullet, Flight, Payload, Source};
use crate::game::{self, Game, Spread, Values};
use crate::math::{Rng, Vec2, millis, vec2};
use crate::world::{Cap, Side, World};

pub struct Volley<'a> {
    pub values: &'a Arc<Values>,
    pub shape: &'a Spread,
    pub bullet: &'a game::Bullet,
    pub side: Side,
    pub source: Source,
    pub owner: u32,
    pub origin: Vec2,
    /// Of its middle, before mirroring.
    pub angle: f32,
    pub flip: f32,
    /// How many came before it.
    pub number: u32,
    pub layers: u32,
    pub layer_speed: f32,
    /// The ticks that its bullets have flown already.
    pub late: f32,
}

/// One bullet's place in a volley.
pub struct Shot {
    pub offset: Vec2,
    pub direction: Vec2,
    /// Its speed is the bullet's times the first, plus the second.
    speed: (f32, f32),
}

const FASTEST: f32 = 1000.0;

impl Volley<'_> {
    pub fn count(&self) -> u32 {
        let count = match *self.shape {
            Spread::Arc { counts, .. } => counts[self.number as usize % 2],
            Spread::Random { count, .. }
            | Spread::Burst { count, .. }
            | Spread::Line { count, .. }
            | Spread::Flower { count, .. } => count,
        };
        (self.values.get(count) as u32).min(limits::VOLLEY)
    }

    #[inline]
    pub fn shot(&self, index: u32, count: u32, rng: &mut Rng) -> Shot {
        // The centre of its slice, from -0.5 to 0.5.
        let place = (index as f32 + 0.5) / count as f32 - 0.5;
        let (get, mut offset, mut speed) = (|number| self.values.get(number), Vec2::ZERO, (1.0, 0.0));
        let turn = match *self.shape {
            Spread::Arc { width, .. } => place * get(width),
            Spread::Random { width, extra_speed, .. } => {
                speed.1 = rng.unit() * get(extra_speed);
                (rng.unit() - 0.5) * get(width)
            }
            Spread::Burst { dispersion, .. } => {
                offset = rng.within(get(dispersion) * 0.5);
                0.0
            }
            Spread::Line { length, .. } => {
                offset = Vec2::from_degrees(self.angle).perpendicular() * (place * get(length));
                0.0
            }
            Spread::Flower { petals, depth, .. } => {
                speed.0 = 1.0 - get(depth) * (1.0 - Vec2::from_degrees(place * 180.0 * get(petals)).x.abs());
                place * 360.0
            }
        };
        let mirrored = |step: Vec2| vec2(step.x * self.flip, step.y);
        Shot { offset: mirrored(offset), direction: mirrored(Vec2::from_degrees(self.angle + turn)), speed }
    }

    pub fn payload(&self) -> Payload {
        Payload {
            sprite: self.values.index(self.bullet.sprite).map_or(u32::MAX, |sprite| sprite as u32),
            radius: self.values.get(self.bullet.radius).clamp(0.0, 512.0),
            damage: self.values.get(self.bullet.damage),
            source: self.source,
            kind: self.bullet.kind,
            piercing: self.bullet.piercing,
            ..Payload::default()
        }
    }

    /// The split that ends its bullets' flight, if any does, and the thousandths of a tick until that ends.
    fn end(&self, game: &Game) -> (Option<usize>, f32) {
        let lifetime = Some(self.values.get(self.bullet.lifetime)).filter(|time| *time > 0.0).unwrap_or(f32::INFINITY);
        let split = self.bullet.then.map(|split| (split, self.values.get(game.splits[split].after).max(1.0)));
        let (split, time) =
            split.filter(|(_, after)| *after <= lifetime).map_or((None, lifetime), |(s, t)| (Some(s), t));
        (split, if time.is_finite() { millis(time - self.late) as f32 } else { time })
    }
}

impl World {
    pub(in crate::world) fn fire_bullets(&mut self, game: &Game, volley: &Volley, rng: &mut Rng) {
        let (bullet, payload, count) = (volley.bullet, volley.payload(), volley.count());
        let total = count * volley.layers;
        let bullets = self.bullets_mut(volley.side);
        let held =
            (bullets.len() - bullets.plain_len() + total as usize) * bullet.then.map_or(0, |_| volley.values.count());
        let fits = bullets.len() + total as usize <= limits::BULLETS && held <= limits::SPLIT_NUMBERS;
        if !self.within(fits, Cap::Bullets) || !self.afford(total) {
            return;
        }
        let fired =
            if volley.side == Side::Enemy { &mut self.results.bullets_fired } else { &mut self.results.shots_fired };
        *fired += u64::from(total);

        let get = |number| volley.values.get(number);
        let (gain, (split, time)) = (get(bullet.acceleration), volley.end(game));
        let turn = (get(bullet.turn) * volley.flip).clamp(-90.0, 90.0).to_radians();
        let homing = get(bullet.homing).clamp(0.0, 90.0).to_radians();
        let limit = bullet.speed_limit.map_or(if gain > 0.0 { FASTEST } else { 0.0 }, get).clamp(-FASTEST, FASTEST);
        let flight = match bullet.circle {
            Some(_) => Flight::Circling,
            None if gain == 0.0 && turn == 0.0 && homing == 0.0 && time.is_infinite() => Flight::Plain,
            None => Flight::Steered,
        };
        let size = game.sprites.get(payload.sprite as usize).map_or(0.0, |sprite| sprite.size.x.max(sprite.size.y));
        let margin = if flight == Flight::Circling { f32::MAX } else { size.max(payload.radius * 2.0) };
        let (radius, circling_turn) = bullet.circle.map_or((0.0, 0.0), |(radius, turn)| (get(radius), get(turn)));
        let (half, base_speed) = (game.playfield * 0.5, get(bullet.speed));
        let flown = if flight == Flight::Circling { 0.0 } else { volley.late };
        let turned = Vec2::from_degrees((turn.to_degrees() + circling_turn * volley.flip) * volley.late);

        let swarm = &mut self.bullets_mut(volley.side).swarms[flight as usize];
        for index in 0..count {
            let Shot { offset, direction, speed: (factor, extra) } = volley.shot(index, count, rng);
            for layer in 0..volley.layers {
                let speed =
                    ((base_speed + layer as f32 * volley.layer_speed) * factor + extra).clamp(-FASTEST, FASTEST);
                let position = volley.origin + offset + direction * (radius + speed * flown);
                let outside = (position - half).abs() - half;
                if outside.x.max(outside.y) > margin {
                    continue;
                }
                if flight != Flight::Plain {
                    let (least, most) = (speed.min(limit), speed.max(limit));
                    let (direction, speed) = (direction.turned(turned), (speed + gain * flown).max(least).min(most));
                    let columns = [direction.x, direction.y, speed, gain, least, most, turn, homing, time];
                    Steering::set_lane(&mut swarm.steering, swarm.payloads.len(), columns);
                    let angle = if flight == Flight::Circling { direction.degrees() } else { 0.0 };
                    swarm.scripts.push(Script {
                        split: split.map(|split| (split, volley.values.clone())),
                        flip: volley.flip,
                        owner: volley.owner,
                        circle: [radius, angle, circling_turn * volley.flip],
                        seed: rng.bits(),
                    });
                }
                swarm.push(Bullet { position, velocity: direction * speed, payload }, margin);
            }
        }
    }
}
