//! All that could destroy the ship, as a player sees it: circles that fly straight on.

use crate::math::{Shape, Vec2, ticks};
use crate::world::{Laser, Side};
use crate::{Game, World};

/// A circle that the ship's centre has to stay out of. Times are real ticks from now.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub from: f32,
    pub until: f32,
    /// The event that is behind it.
    pub generator: Option<usize>,
}

impl Threat {
    /// The same threat, some ticks on.
    pub fn after(self, ticks: f32) -> Self {
        let position = self.position + self.velocity * ticks;
        Self { position, from: (self.from - ticks).max(0.0), until: self.until - ticks, ..self }
    }
}

pub fn each_threat(game: &Game, world: &World, mut visit: impl FnMut(Threat)) {
    let (dt, hitbox) = (ticks(world.pace.world), world.ship.hitbox);
    let reach = outer_radius(&hitbox);
    let circle = |position: Vec2, velocity, radius: f32, generator| Threat {
        position: position - hitbox.offset,
        velocity,
        radius: radius + reach,
        from: 0.0,
        until: f32::MAX,
        generator,
    };
    world.enemy_bullets.iter().for_each(|bullet| {
        let generator = bullet.payload.source.generator.map(|event| event as usize);
        visit(circle(bullet.position, bullet.velocity * dt, bullet.payload.radius, generator));
    });
    for enemy in world.enemies().filter(|enemy| !enemy.harmless) {
        for shape in enemy.body(game) {
            let velocity = enemy.position - enemy.previous;
            visit(circle(enemy.position + shape.offset, velocity, outer_radius(&shape), enemy.generator));
        }
    }
    for laser in world.lasers.iter().filter(|laser| laser.side == Side::Enemy) {
        let from = ticks(laser.warning.saturating_sub(laser.age)) / dt;
        let until = ticks(laser.warning.saturating_add(laser.duration).saturating_sub(laser.age)) / dt;
        let generator = laser.payload.source.generator.map(|event| event as usize);
        for arm in beads(game, laser, laser.payload.radius + reach) {
            // It begins to sweep only once it hurts.
            let velocity = arm.perpendicular() * (laser.turn.to_radians() * dt);
            let position = laser.origin + arm - velocity * from;
            visit(Threat { from, until, ..circle(position, velocity, laser.payload.radius + 1.0, generator) });
        }
    }
}

fn outer_radius(shape: &Shape) -> f32 {
    shape.half.length() + shape.radius
}

/// Points along the part of a beam that is near the playfield, from its origin.
fn beads(game: &Game, laser: &Laser, spacing: f32) -> impl Iterator<Item = Vec2> {
    let (step, origin, field) = (Vec2::from_degrees(laser.angle) * spacing.max(4.0), laser.origin, game.playfield);
    let arms = (0..=(laser.length.min(10_000.0) / step.length()) as u32).map(move |bead| step * bead as f32);
    arms.filter(move |arm| ((origin + *arm).clamp(Vec2::ZERO, field) - (origin + *arm)).length() < 64.0)
}
