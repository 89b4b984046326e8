//! Bullets, of which a frame can have a great many.

use std::sync::Arc;

use bytemuck::Zeroable;
use curtain_runtime::game::SpriteId;
use curtain_runtime::math::{Time, Vec2, vec2};
use curtain_runtime::world::bullets::{Bullets, LANES, Payload};
use egui::Color32;

use super::pose::UP;
use super::world::Sprites;
use super::{Moment, Quad, Scene};
use crate::art::Image;

/// A sprite, as it is in this frame.
#[derive(Clone, Copy)]
struct Look {
    /// Its place in [`Looks::images`].
    image: usize,
    /// Upright, and at no place yet.
    quad: Quad,
    tint: Color32,
    turns: bool,
    /// It has a cell for each way that it flies.
    faces: bool,
}

/// The looks of the bullets that have been met so far.
struct Looks<'a, 'g> {
    sprites: &'a Sprites<'g>,
    tick: u32,
    clock: Time,
    tint: Color32,
    by_sprite: Vec<Option<Look>>,
    images: Vec<Arc<Image>>,
}

impl Scene {
    /// One pass for each image, so that mixed bullets do not cost a draw call each.
    pub(super) fn add_bullets(&mut self, moment: &Moment, sprites: &Sprites, bullets: &Bullets, tint: Color32) {
        let Some(first) = bullets.iter().find_map(|bullet| bullet.payload.sprite) else { return };
        let by_sprite = vec![None; moment.game.sprites.len()];
        let clock = moment.world.clock;
        let mut looks = Looks { sprites, tick: moment.world.tick, clock, tint, by_sprite, images: Vec::new() };
        looks.find(first);
        let back = moment.since_tick();
        // The usual bullet's way through the loop makes no call, not even to grow a list, and so stays in registers.
        let mut quads = [Quad::zeroed(); LANES];
        let mut pass = 0;
        while let Some(image) = looks.images.get(pass) {
            self.use_image(image);
            for block in bullets.blocks() {
                let mut count = 0;
                for bullet in block {
                    let Some(sprite) = bullet.payload.sprite else { continue };
                    let centre = bullet.position + bullet.velocity * back;
                    match &looks.by_sprite[sprite.index()] {
                        Some(look) if look.image != pass => continue,
                        Some(look) if !look.faces && !bullet.payload.is_harmless_at(clock) => {
                            quads[count] = look.quad_at(centre, bullet.velocity);
                        }
                        _ => match looks.unusual_quad(sprite, pass, centre, bullet.velocity, bullet.payload) {
                            Some(quad) => quads[count] = quad,
                            None => continue,
                        },
                    }
                    count += 1;
                }
                self.quads.extend_from_slice(&quads[..count]);
            }
            pass += 1;
        }
    }
}

impl Look {
    #[inline]
    fn quad_at(&self, centre: Vec2, velocity: Vec2) -> Quad {
        let upright = Quad { centre: [centre.x, centre.y], ..self.quad };
        if self.turns { pointed(upright, velocity.unit()) } else { upright }
    }
}

impl Looks<'_, '_> {
    /// For a sprite's first bullet, and for those that face or are harmless. `None` if it is for another pass.
    #[cold]
    #[inline(never)]
    fn unusual_quad(
        &mut self,
        id: SpriteId,
        pass: usize,
        centre: Vec2,
        velocity: Vec2,
        payload: &Payload,
    ) -> Option<Quad> {
        let look = self.by_sprite[id.index()].unwrap_or_else(|| self.find(id));
        if look.image != pass {
            return None;
        }
        let mut quad = look.quad_at(centre, velocity);
        if look.faces {
            let sprite = self.sprites.get(id);
            quad.region = sprite.region_in_pose(self.tick, sprite.facing_cell(velocity));
        }
        if payload.is_harmless_at(self.clock) {
            quad = faded(quad, look.tint, harmlessness(payload, self.clock));
        }
        Some(quad)
    }

    fn find(&mut self, id: SpriteId) -> Look {
        let sprite = self.sprites.get(id);
        let image = self.images.iter().position(|image| image.id == sprite.image.id).unwrap_or_else(|| {
            self.images.push(sprite.image.clone());
            self.images.len() - 1
        });
        let faces = !sprite.facing().is_empty();
        let tint = sprite.tint() * self.tint;
        let up = sprite.framing().step_to_field(UP);
        *self.by_sprite[id.index()].insert(Look {
            image,
            quad: Quad::facing(sprite.region_at(self.tick), Vec2::ZERO, sprite.half(), up).tinted(tint),
            tint,
            turns: sprite.turns() && !faces,
            faces,
        })
    }
}

/// An upright quad, turned so that its top is towards the unit step `way`.
#[inline]
fn pointed(quad: Quad, way: Vec2) -> Quad {
    let turn = way.perpendicular();
    let turned = |[x, y]: [f32; 2]| {
        let axis = vec2(x, y).turned(turn);
        [axis.x, axis.y]
    };
    Quad { x_axis: turned(quad.x_axis), y_axis: turned(quad.y_axis), ..quad }
}

/// Larger and fainter, as a bullet is that cannot hit yet.
#[inline]
fn faded(quad: Quad, tint: Color32, part: f32) -> Quad {
    let grown = |axis: [f32; 2]| axis.map(|length| length * (1.0 + 0.6 * part));
    Quad { x_axis: grown(quad.x_axis), y_axis: grown(quad.y_axis), ..quad }
        .tinted(tint.gamma_multiply(0.55 - 0.25 * part))
}

/// 0 for a bullet that can hit. Before that it is more, and falls to 0 over its last harmless ticks.
fn harmlessness(payload: &Payload, clock: Time) -> f32 {
    ((payload.harmless_until - clock).ticks() / 15.0).min(1.0)
}
