//! Bullets, of which a frame can have a great many.

use std::sync::Arc;

use curtain_runtime::game::{Framing, SpriteId};
use curtain_runtime::math::{Time, Vec2};
use curtain_runtime::world::bullets::{Bullets, Payload};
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
    /// Of one that does not turn, at no place yet.
    quad: Quad,
    half: Vec2,
    tint: Color32,
    turns: bool,
    framing: Framing,
    /// It has a cell for each way that it flies.
    faces: bool,
}

/// The looks of the bullets that have been met so far.
struct Looks<'a, 'g> {
    sprites: &'a Sprites<'g>,
    tick: u32,
    tint: Color32,
    by_sprite: Vec<Option<Look>>,
    images: Vec<Arc<Image>>,
}

impl Scene {
    /// One pass for each image, so that mixed bullets do not cost a draw call each.
    pub(super) fn add_bullets(&mut self, moment: &Moment, sprites: &Sprites, bullets: &Bullets, tint: Color32) {
        let Some(first) = bullets.iter().find_map(|bullet| bullet.payload.sprite) else { return };
        let by_sprite = vec![None; moment.game.sprites.len()];
        let mut looks = Looks { sprites, tick: moment.world.tick, tint, by_sprite, images: Vec::new() };
        looks.find(first);
        let back = moment.since_tick();
        let clock = moment.world.clock;
        let mut pass = 0;
        while let Some(image) = looks.images.get(pass) {
            self.use_image(image);
            for block in bullets.blocks() {
                for bullet in block {
                    let Some(sprite) = bullet.payload.sprite else { continue };
                    let look = match &looks.by_sprite[sprite.index()] {
                        Some(look) => look,
                        None => looks.find(sprite),
                    };
                    if look.image != pass {
                        continue;
                    }
                    let centre = bullet.position + bullet.velocity * back;
                    let mut quad = Quad { centre: [centre.x, centre.y], ..look.quad };
                    if look.turns {
                        let up = look.framing.step_to_field(bullet.velocity.unit());
                        quad = Quad::facing(quad.region, centre, look.half, up).tinted(look.tint);
                    } else if look.faces {
                        let art = sprites.get(sprite);
                        quad.region = art.region_in_pose(moment.world.tick, art.facing_cell(bullet.velocity));
                    }
                    if bullet.payload.is_harmless_at(clock) {
                        quad = faded(quad, look.tint, harmlessness(bullet.payload, clock));
                    }
                    self.quads.push(quad);
                }
            }
            pass += 1;
        }
    }
}

impl Looks<'_, '_> {
    #[cold]
    fn find(&mut self, id: SpriteId) -> &Look {
        let sprite = self.sprites.get(id);
        let image = self.images.iter().position(|image| image.id == sprite.image.id).unwrap_or_else(|| {
            self.images.push(sprite.image.clone());
            self.images.len() - 1
        });
        let faces = !sprite.facing().is_empty();
        let tint = sprite.tint() * self.tint;
        let up = sprite.framing().step_to_field(UP);
        self.by_sprite[id.index()].insert(Look {
            image,
            quad: Quad::facing(sprite.region_at(self.tick), Vec2::ZERO, sprite.half(), up).tinted(tint),
            half: sprite.half(),
            framing: sprite.framing(),
            tint,
            turns: sprite.turns() && !faces,
            faces,
        })
    }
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
