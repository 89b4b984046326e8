//! All that could destroy the ship, as a player sees it: circles that fly straight on.

use crate::game::EventId;
use crate::math::{Shape, Time, Vec2, vec2};
use crate::world::bullets::Payload;
use crate::world::{Actor, Laser, Side};
use crate::{Game, World};

/// A circle that the ship's centre has to stay out of. Times are real ticks from now.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub from: f32,
    pub until: f32,
    /// It is seen to curve, so its straight way says little.
    pub swerves: bool,
    /// The event that is behind it.
    pub generator: Option<EventId>,
}

impl Threat {
    /// The same threat, some ticks on.
    pub fn after(self, ticks: f32) -> Self {
        let position = self.position + self.velocity * ticks;
        Self { position, from: (self.from - ticks).max(0.0), until: self.until - ticks, ..self }
    }
}

pub fn each_threat(game: &Game, world: &World, mut visit: impl FnMut(Threat)) {
    let dt = world.pace.world.ticks();
    let real_ticks = |time: Time| time.ticks() / dt;
    let hitbox = world.player.hitbox;
    let reach = outer_radius(&hitbox);
    let circle = |position: Vec2, velocity, radius: f32, generator| Threat {
        position: position - hitbox.offset,
        velocity,
        radius: radius + reach,
        from: 0.0,
        until: f32::MAX,
        swerves: false,
        generator,
    };
    let of_bullet = |position, velocity, payload: &Payload| Threat {
        from: real_ticks(payload.harmless_until - world.clock),
        ..circle(position, velocity, payload.radius, payload.source.generator)
    };
    world.enemy_bullets.watch_each(world.clock, |bullet, swerves| {
        visit(Threat { swerves, ..of_bullet(bullet.position, bullet.velocity * dt, bullet.payload) });
    });
    for piece in world.enemy_bullets.trails.iter() {
        let way = piece.to - piece.from;
        let spacing = (piece.payload.radius + reach).max(4.0);
        // A slow laser leaves many short pieces, which would crowd all else out of a bot's mind.
        let stride = ((spacing / way.length().max(0.5)).round() as u32).max(1);
        if !(piece.born.ticks() as u32).is_multiple_of(stride) {
            continue;
        }
        let beads = ((way.length() / spacing) as u32 + 1).min(16);
        for bead in 0..beads {
            let at = piece.from + way * ((bead as f32 + 0.5) / beads as f32);
            visit(Threat { until: real_ticks(piece.until - world.clock), ..of_bullet(at, Vec2::ZERO, &piece.payload) });
        }
    }
    for enemy in world.enemies().filter(|enemy| !enemy.traits.harmless) {
        for shape in enemy.body(game) {
            let generator = enemy.kin.generator;
            let Some(bearing) = enemy.bearing else {
                visit(circle(enemy.position + shape.offset, enemy.velocity(), outer_radius(&shape), generator));
                continue;
            };
            for piece in near_squares(shape) {
                let arm = piece.offset.turned(bearing.now);
                let swing = arm - piece.offset.turned(bearing.before);
                visit(circle(enemy.position + arm, enemy.velocity() + swing, outer_radius(&piece), generator));
            }
        }
    }
    for laser in world.lasers.iter().filter(|laser| laser.side == Side::Enemy) {
        let from = real_ticks(laser.warning - laser.age);
        let until = real_ticks(laser.warning + laser.duration - laser.age);
        let carried = laser.owner(&world.actors).map_or(Vec2::ZERO, Actor::velocity);
        for arm in beads(world.field(), laser, laser.payload.radius + reach) {
            // It begins to sweep only once it hurts.
            let sweep = arm.perpendicular() * (laser.turn.to_radians() * dt);
            let velocity = sweep + carried;
            let position = laser.origin + arm - sweep * from;
            visit(Threat {
                from,
                until,
                ..circle(position, velocity, laser.payload.radius + 1.0, laser.payload.source.generator)
            });
        }
    }
}

fn outer_radius(shape: &Shape) -> f32 {
    shape.half.length() + shape.radius
}

/// A long box, cut across into pieces that circles fit closely.
fn near_squares(shape: Shape) -> impl Iterator<Item = Shape> {
    let is_wide = shape.half.x > shape.half.y;
    let long = if is_wide { vec2(shape.half.x, 0.0) } else { vec2(0.0, shape.half.y) };
    let short = shape.half - long;
    let count = (long.length() / short.length().max(4.0)).round().clamp(1.0, 16.0);
    (0..count as u32).map(move |piece| Shape {
        offset: shape.offset + long * ((2.0 * piece as f32 + 1.0) / count - 1.0),
        half: short + long * (1.0 / count),
        radius: shape.radius,
    })
}

/// Points along the part of a beam that is near the playfield, from its origin.
fn beads(field: Vec2, laser: &Laser, spacing: f32) -> impl Iterator<Item = Vec2> {
    let step = Vec2::from_degrees(laser.angle) * spacing.max(4.0);
    let origin = laser.origin;
    let arms = (0..=(laser.length.min(10_000.0) / step.length()) as u32).map(move |bead| step * bead as f32);
    arms.filter(move |arm| ((origin + *arm).clamp(Vec2::ZERO, field) - (origin + *arm)).length() < 64.0)
}
