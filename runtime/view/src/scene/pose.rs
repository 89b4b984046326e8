//! A sprite as a quad: turned, banked or facing.

use curtain_runtime::math::{Flip, Vec2, vec2, within_turn};
use curtain_shared::model::Pair;

use super::Quad;
use crate::art::SpriteArt;

/// How a sprite's owner stands.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The unit step that a plain picture is turned by.
    pub rotation: Vec2,
    /// The unit step that a sprite which turns, or has facing cells, points along.
    pub heading: Vec2,
    /// From -1 for hard left to 1 for hard right.
    pub bank: f32,
    pub flip: Flip,
}

pub(super) const UP: Vec2 = vec2(0.0, -1.0);

impl Pose {
    /// As the art is drawn.
    pub const UPRIGHT: Self = Self { rotation: vec2(1.0, 0.0), heading: UP, bank: 0.0, flip: Flip::None };

    /// Of something that faces `front` while it is upright.
    pub fn turned(front: Vec2, rotation: Vec2) -> Self {
        Self { rotation, heading: front.turned(rotation), ..Self::UPRIGHT }
    }
}

impl SpriteArt<'_> {
    pub fn half(&self) -> Vec2 {
        vec2(self.size().x, self.size().y) * 0.5
    }

    /// At its own size, and in its own colours.
    pub fn posed(&self, age: u32, centre: Vec2, pose: Pose) -> Quad {
        let framing = self.framing();
        if let Some(cell) = self.facing_cell(pose.heading) {
            let region = self.region_in_pose(age, Some(cell));
            return Quad::facing(region, centre, self.half(), framing.step_to_field(UP)).tinted(self.tint());
        }
        let ahead = if self.turns() { pose.heading } else { UP.turned(pose.rotation) };
        // A flip is across the field, which in art that is side on is from top to bottom.
        let flip = framing.orientation.swap((pose.flip.sign(), 1.0));
        let half = vec2(self.half().x * flip.0, self.half().y * flip.1);
        let region = self.region_in_pose(age, self.banking_cell(pose.bank * pose.flip.sign()));
        Quad::facing(region, centre, half, framing.step_to_field(ahead)).tinted(self.tint())
    }

    /// As it is drawn, with its top towards the unit step `up`, whichever way the stage scrolls.
    pub fn standing(&self, age: u32, centre: Vec2, up: Vec2) -> Quad {
        Quad::facing(self.region_in_pose(age, None), centre, self.half(), up).tinted(self.tint())
    }

    pub(super) fn facing_cell(&self, heading: Vec2) -> Option<Pair> {
        let cells = self.facing();
        if cells.is_empty() {
            return None;
        }
        let turns = within_turn(f64::from(self.framing().step_to_screen(heading).degrees()) + 90.0) / 360.0;
        Some(cells[(turns * cells.len() as f64).round() as usize % cells.len()])
    }

    fn banking_cell(&self, bank: f32) -> Option<Pair> {
        let last = self.banking().len().checked_sub(1)?;
        self.banking().get((bank.midpoint(1.0) * last as f32).round() as usize).copied()
    }
}
