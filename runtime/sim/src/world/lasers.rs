//! Lasers: they warn first, then hurt along their length.

use curtain_shared::limits;

use super::bullets::{Payload, Volley};
use super::{Cap, Side, World};
use crate::game::{self, Game};
use crate::math::{Millis, Rng, TICK, Vec2, millis, ticks};

#[derive(Clone, Copy, Debug)]
pub struct Laser {
    pub side: Side,
    pub payload: Payload,
    pub origin: Vec2,
    pub angle: f32,
    pub length: f32,
    /// In degrees per tick, once it hurts.
    pub turn: f32,
    pub age: Millis,
    pub warning: Millis,
    pub duration: Millis,
    owner: u32,
    /// From its owner's centre.
    offset: Vec2,
}

/// How often a laser on the ship's side hurts.
const PULSE: Millis = 4 * TICK;

impl Laser {
    pub fn hurts(&self) -> bool {
        self.age >= self.warning
    }

    pub fn tip(&self) -> Vec2 {
        self.origin + Vec2::from_degrees(self.angle) * self.length
    }
}

impl World {
    pub(super) fn fire_lasers(&mut self, volley: &Volley, laser: &game::Laser, mount: Vec2, rng: &mut Rng) {
        let (values, payload, count) = (volley.values, volley.payload(), volley.count());
        for index in 0..count {
            if !self.within(self.lasers.len() < limits::LASERS, Cap::Lasers) {
                return;
            }
            let shot = volley.shot(index, count, rng);
            self.lasers.push(Laser {
                side: volley.side,
                payload,
                origin: volley.origin + shot.offset,
                angle: shot.direction.degrees(),
                length: values.get(laser.length),
                turn: values.get(laser.turn) * volley.flip,
                age: 0,
                warning: millis(values.get(laser.warning)),
                duration: millis(values.get(laser.duration)),
                owner: volley.owner,
                offset: mount + shot.offset,
            });
        }
    }

    pub(super) fn move_lasers(&mut self, game: &Game) {
        let (pace, mut deadly) = (self.pace.world, None);
        for index in (0..self.lasers.len()).rev() {
            let before = self.lasers[index];
            let owner = self.find_actor(before.owner).filter(|owner| *owner > 0 || self.ship.has_control());
            let Some(owner) = owner.filter(|_| before.age < before.warning.saturating_add(before.duration)) else {
                self.lasers.remove(index);
                continue;
            };
            let mut laser = Laser { origin: self.actors[owner].position + before.offset, ..before };
            if laser.hurts() {
                laser.angle = (laser.angle + laser.turn * ticks(pace)) % 360.0;
                if laser.side == Side::Ship && (laser.age - laser.warning) % PULSE < pace {
                    self.burn_enemies(game, &laser);
                } else if laser.side == Side::Enemy && self.ship.has_control() && self.burns_ship(&before, &laser) {
                    if !self.ship.is_protected() {
                        deadly = Some(laser.payload.source);
                    } else if !std::mem::replace(&mut laser.payload.has_hit, true) {
                        self.ignore_hit(laser.payload.source);
                    }
                }
            }
            self.lasers[index] = Laser { age: laser.age.saturating_add(pace), ..laser };
        }
        if let Some(source) = deadly {
            self.shoot_down(game, source);
        }
    }

    fn burns_ship(&self, before: &Laser, laser: &Laser) -> bool {
        let ship = &self.actors[0];
        // The ship's place along and across the beam, so that neither can jump over the other.
        let place = |beam: &Laser, at: Vec2| (at - beam.origin).turned(Vec2::from_degrees(-beam.angle));
        let (from, to) = (place(before, ship.previous), place(laser, ship.position));
        let crossed = from.y * to.y < 0.0 && (0.0..=laser.length).contains(&to.x);
        crossed
            || self.ship.hitbox.is_swept_by(
                laser.origin - ship.position,
                laser.tip() - ship.position,
                laser.payload.radius,
            )
    }

    fn burn_enemies(&mut self, game: &Game, laser: &Laser) {
        let (tip, Payload { radius, damage, kind, .. }) = (laser.tip(), laser.payload);
        if !self.afford(self.actors.len() as u32) {
            return;
        }
        for index in 1..self.actors.len() {
            let enemy = &self.actors[index];
            let (from, to) = (laser.origin - enemy.position, tip - enemy.position);
            if enemy.is_target() && enemy.seen && enemy.body(game).any(|shape| shape.is_swept_by(from, to, radius)) {
                self.hurt(game, index, damage, kind);
            }
        }
    }
}
