//! The part of an actor that can be hit.

use super::Actor;
use crate::game::Game;
use crate::math::{Shape, Vec2};

impl Actor {
    /// The shapes that can be hit now, from its centre and as if it were upright.
    pub fn body<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Shape> + 'a {
        let of_frame = self.state(game).frames.get(self.look.frame).and_then(|frame| frame.body.as_deref());
        let shapes = match &self.look.given_hitbox {
            _ if self.life.dying => &[],
            Some(given) => std::slice::from_ref(given),
            None => of_frame.unwrap_or(self.traits.hitbox.as_slice()),
        };
        shapes.iter().map(|shape| Shape { offset: self.flip.step(shape.offset), ..*shape })
    }

    /// The upright shapes around those of its body, as they lie on screen.
    pub fn bounds<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Shape> + 'a {
        self.body(game).map(|shape| self.bearing.map_or(shape, |bearing| shape.turned(bearing.now)))
    }

    /// Keeps the box around its body, which rules out nearly every contact. Whatever changes the body calls this.
    pub(in crate::world) fn measure_body(&mut self, game: &Game) {
        self.extent = self.body(game).map(|shape| shape.offset.abs() + shape.extent()).reduce(Vec2::max);
    }

    /// The half sides of a box about its centre that holds all that its body has covered in this tick.
    #[inline]
    pub(in crate::world) fn swept_extent(&self) -> Option<Vec2> {
        let mut extent = self.extent?;
        if let Some(bearing) = self.bearing {
            let around = Shape { half: extent, ..Shape::default() };
            extent = around.turned(bearing.now).half.max(around.turned(bearing.before).half);
        }
        Some(extent + self.velocity().abs())
    }
}
