//! Straight lasers: they warn first, then hurt along their length.

use super::bullets::Payload;
use super::player::Hit;
use super::tick::Tick;
use super::{ActorId, Cast, Player, Side, Terrain, contact};
use crate::math::{Time, Vec2};

#[derive(Clone, Copy, Debug)]
pub struct Laser {
    pub side: Side,
    pub payload: Payload,
    pub origin: Vec2,
    pub angle: f32,
    /// Up to the first wall that stops it.
    pub length: f32,
    pub(super) full_length: f32,
    /// In degrees per tick, once it hurts.
    pub turn: f32,
    pub age: Time,
    pub warning: Time,
    pub duration: Time,
    /// The actor that it stays on, and where from that one's centre. One that a bullet fired stays where it is.
    pub(super) mount: Option<(ActorId, Vec2)>,
}

/// How often a laser on the ship's side hurts.
pub(super) const PULSE: Time = Time::whole(4);

impl Laser {
    pub fn hurts(&self) -> bool {
        self.age >= self.warning
    }

    pub fn tip(&self) -> Vec2 {
        self.origin + Vec2::from_degrees(self.angle) * self.length
    }

    fn end_at_wall(&mut self, terrain: Terrain) {
        self.length = self.full_length;
        if let Some(wall) = terrain.entry(self.origin, self.tip()) {
            self.length = (wall - self.origin).length();
        }
    }

    /// Where it starts now, unless its owner is gone.
    fn anchor(&self, tick: &Tick, cast: &Cast) -> Option<Vec2> {
        match self.mount {
            None => Some(self.origin),
            Some((ActorId::Ship(_), offset)) => tick.ship.has_control.then_some(tick.ship.position + offset),
            Some((owner, offset)) => Some(cast.find(owner)?.position + offset),
        }
    }
}

pub(super) fn advance(
    tick: &mut Tick,
    terrain: Terrain,
    lasers: &mut Vec<Laser>,
    player: &Player,
    cast: &mut Cast,
) -> Option<Hit> {
    let pace = tick.pace.world;
    let mut deadly = None;
    for index in (0..lasers.len()).rev() {
        let before = lasers[index];
        let is_over = before.age >= before.warning + before.duration;
        let (Some(origin), false) = (before.anchor(tick, cast), is_over) else {
            lasers.remove(index);
            continue;
        };
        let laser = &mut lasers[index];
        laser.origin = origin;
        if laser.hurts() {
            laser.angle = (laser.angle + laser.turn * pace.ticks()) % 360.0;
        }
        let walls = tick.stage.source.walls;
        let is_stopped = if laser.side == Side::Ship { walls.stop_shots } else { walls.stop_bullets };
        if is_stopped {
            laser.end_at_wall(terrain);
        }
        if laser.hurts() {
            if laser.side == Side::Ship {
                if (laser.age - laser.warning).in_periods(PULSE).1 < pace {
                    contact::burn(tick, cast, &laser.payload, &std::iter::once((laser.origin, laser.tip())));
                }
            } else if tick.ship.has_control && burns_ship(tick, player, &before, laser) {
                if !player.is_protected() {
                    deadly = Some(Hit::Shot(laser.payload.source));
                } else if !laser.payload.has_passed_ship {
                    laser.payload.has_passed_ship = true;
                    player.ignore_hit(tick, laser.payload.source);
                }
            }
        }
        laser.age += pace;
    }
    deadly
}

fn burns_ship(tick: &Tick, player: &Player, before: &Laser, laser: &Laser) -> bool {
    let ship = &tick.ship;
    // The ship's place along and across the beam, so that neither can jump over the other.
    let place = |beam: &Laser, at: Vec2| (at - beam.origin).turned(Vec2::from_degrees(-beam.angle));
    let from = place(before, ship.previous);
    let to = place(laser, ship.position);
    let has_crossed = from.y * to.y < 0.0 && (0.0..=laser.length).contains(&to.x);
    has_crossed
        || player.hitbox.is_swept_by(laser.origin - ship.position, laser.tip() - ship.position, laser.payload.radius)
}
