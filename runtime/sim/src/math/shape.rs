//! Hitboxes, and whether something that moves has touched one.

use super::{Vec2, vec2};

/// A hitbox: a box of these half sides, grown by a radius. A circle has no box, and a box no radius.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    /// From its owner's centre.
    pub offset: Vec2,
    pub half: Vec2,
    pub radius: f32,
}

impl Shape {
    pub fn circle(radius: f32) -> Self {
        Self { radius, ..Self::default() }
    }

    /// The half sides of the box around it.
    pub fn extent(&self) -> Vec2 {
        self.half + vec2(self.radius, self.radius)
    }

    /// The upright shape around it, once its owner has turned by the angle of the unit step `by`.
    pub fn turned(&self, by: Vec2) -> Self {
        let axis = by.abs();
        let half = vec2(self.half.dot(axis), self.half.dot(vec2(axis.y, axis.x)));
        Self { offset: self.offset.turned(by), half, radius: self.radius }
    }

    /// Whether a circle touches it anywhere on the way from `from` to `to`, both measured from its owner.
    #[inline]
    pub fn is_swept_by(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let from = from - self.offset;
        let to = to - self.offset;
        let radius = radius + self.radius;
        if self.half == Vec2::ZERO {
            return passes_within(from, to, radius);
        }
        // No axis separates them: neither of the box's two, nor the one across the way.
        let middle = (from + to) * 0.5;
        let way = (to - from) * 0.5;
        let half = self.half + vec2(radius, radius);
        let across = way.perpendicular();
        let apart = middle.abs();
        let most = half + way.abs();
        #[allow(clippy::needless_bitwise_bool, reason = "a branch for each axis would often be guessed wrong")]
        let is_beside = (apart.x <= most.x) & (apart.y <= most.y);
        is_beside && middle.dot(across).abs() <= half.dot(across.abs())
    }

    /// The shape that a point touches exactly when `other`, centred on that point, touches this one.
    pub fn grown_by(&self, other: &Self) -> Self {
        Self { offset: self.offset - other.offset, half: self.half + other.half, radius: self.radius + other.radius }
    }
}

/// Whether the line from `from` to `to` comes within `radius` of the origin.
pub fn passes_within(from: Vec2, to: Vec2, radius: f32) -> bool {
    let way = to - from;
    let along = (-from.dot(way) / way.dot(way).max(1e-12)).clamp(0.0, 1.0);
    let nearest = from + way * along;
    nearest.dot(nearest) <= radius * radius
}
