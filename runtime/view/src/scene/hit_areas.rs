//! The parts of enemies' bullets and lasers that hit, which are smaller than their pictures.

use curtain_runtime::world::Side;
use egui::Color32;

use super::{Moment, Scene};
use crate::art;

impl Scene {
    /// What is still harmless has none.
    pub fn of_hit_areas(moment: &Moment) -> Self {
        let world = moment.world;
        let mut scene = Self::default();
        let back = moment.since_tick();
        for bullet in world.enemy_bullets.iter() {
            if !bullet.payload.is_harmless_at(world.clock) {
                let centre = bullet.position + bullet.velocity * back;
                scene.add_shape(art::DISC, centre, bullet.payload.radius, Color32::RED);
            }
        }
        for piece in world.enemy_bullets.trails.iter() {
            if !piece.payload.is_harmless_at(world.clock) {
                scene.add_line(piece.from, piece.to, piece.payload.radius, Color32::RED);
            }
        }
        for laser in &world.lasers {
            if laser.side == Side::Enemy && laser.hurts() {
                scene.add_line(laser.origin, laser.tip(), laser.payload.radius, Color32::RED);
            }
        }
        scene
    }
}
