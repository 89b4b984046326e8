//! Straight lasers: they warn first, then hurt along their length.

use super::bullets::Payload;
use super::player::Hit;
use super::tick::Tick;
use super::{Actor, ActorId, Cast, Player, Side, Terrain, contact};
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
    /// One that a bullet fired has none, and stays where it is.
    pub(super) mount: Option<Socket>,
}

/// Where a laser sits on the actor that it moves and turns with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Socket {
    owner: ActorId,
    /// From the centre of the upright actor.
    offset: Vec2,
    /// How far the actor had turned when the laser last followed it.
    degrees: f32,
}

impl Socket {
    pub fn on(owner: &Actor, offset: Vec2) -> Self {
        Self { owner: owner.id, offset: offset.unturned(owner.rotation()), degrees: owner.degrees_turned() }
    }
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

    /// The actor that it moves with.
    pub fn owner<'c>(&self, cast: &'c Cast) -> Option<&'c Actor> {
        cast.find(self.mount?.owner)
    }

    fn end_at_wall(&mut self, terrain: Terrain) {
        self.length = self.full_length;
        if let Some(wall) = terrain.entry(self.origin, self.tip()) {
            self.length = (wall - self.origin).length();
        }
    }

    /// Moves and turns it with its owner, and says whether that is still there.
    fn follow_owner(&mut self, tick: &Tick, ship: &Actor, cast: &Cast) -> bool {
        let Some(socket) = &mut self.mount else { return true };
        let owner =
            if socket.owner.is_ship() { tick.ship.has_control.then_some(ship) } else { cast.find(socket.owner) };
        let Some(owner) = owner.filter(|owner| !owner.is_wreck()) else { return false };
        self.origin = owner.position + owner.turned(socket.offset);
        self.angle += owner.degrees_turned() - socket.degrees;
        socket.degrees = owner.degrees_turned();
        true
    }
}

pub(super) fn advance(
    tick: &mut Tick,
    terrain: Terrain,
    lasers: &mut Vec<Laser>,
    player: &Player,
    ship: &Actor,
    cast: &mut Cast,
) -> Option<Hit> {
    let pace = tick.pace.world;
    let mut deadly = None;
    for index in (0..lasers.len()).rev() {
        let before = lasers[index];
        let is_over = before.age >= before.warning + before.duration;
        if is_over || !lasers[index].follow_owner(tick, ship, cast) {
            lasers.remove(index);
            continue;
        }
        let laser = &mut lasers[index];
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
