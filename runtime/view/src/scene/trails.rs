//! Curved lasers, in the colour of their heads.

use curtain_runtime::world::bullets::{Bullets, TrailPiece};
use egui::Color32;

use super::world::Sprites;
use super::{Moment, Scene};
use crate::art;

/// What a curved laser is drawn in, from the back to the front.
#[derive(Clone, Copy)]
enum Coat {
    Glow,
    Body,
    Core,
}

impl Scene {
    pub(super) fn add_trails(&mut self, moment: &Moment, sprites: &Sprites, bullets: &Bullets) {
        if bullets.trails.is_empty() {
            return;
        }
        let mut colours = vec![None; moment.game.sprites.len()];
        // One coat on all pieces at a time, so that the pieces join without seams.
        for coat in [Coat::Glow, Coat::Body, Coat::Core] {
            for piece in bullets.trails.iter() {
                let of_sprite =
                    piece.payload.sprite.map(|id| *colours[id.index()].get_or_insert_with(|| sprites.get(id).colour()));
                self.add_piece(moment, piece, coat, of_sprite.unwrap_or(Color32::WHITE));
            }
        }
    }

    fn add_piece(&mut self, moment: &Moment, piece: &TrailPiece, coat: Coat, colour: Color32) {
        let clock = moment.world.clock;
        // From 1 at the head to 0 at the tail. The body never gets thinner than the part that hits.
        let left = (piece.until - clock).ticks() / (piece.until - piece.born).ticks();
        let fullness = (left * 2.0).min(1.0);
        let radius = piece.payload.radius.max(1.0);
        let is_harmless = piece.payload.is_harmless_at(clock);
        let to = if piece.born == clock { moment.between(piece.from, piece.to) } else { piece.to };
        match coat {
            Coat::Body if is_harmless => self.add_line(piece.from, to, 1.0, colour.gamma_multiply(0.6)),
            Coat::Glow | Coat::Core if is_harmless => {}
            Coat::Glow => {
                let strength = 0.1 * (piece.to - piece.from).length().min(6.0) * fullness;
                self.add_shape(art::GLOW, to, radius * 2.0 + 10.0, colour.additive().gamma_multiply(strength));
            }
            Coat::Body => self.add_line(piece.from, to, radius + 1.5 * fullness, colour),
            Coat::Core => self.add_line(piece.from, to, radius * 0.6 * fullness, Color32::WHITE),
        }
    }
}
