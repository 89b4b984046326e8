//! Arithmetic that gives the same bits on every machine.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A point or a step on the playfield, in pixels, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    pub const ZERO: Self = vec2(0.0, 0.0);

    /// The unit step at an angle: 0° is right and 90° down.
    pub fn from_degrees(degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        vec2(cos, sin)
    }

    pub fn degrees(self) -> f32 {
        libm::atan2f(self.y, self.x).to_degrees()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Its direction, or straight down if it has none.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-6 { self * (1.0 / length) } else { vec2(0.0, 1.0) }
    }

    /// Turned by the angle of the unit step `by`.
    pub fn turned(self, by: Self) -> Self {
        vec2(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)
    }

    /// A quarter turn clockwise.
    pub fn perpendicular(self) -> Self {
        vec2(-self.y, self.x)
    }

    pub fn abs(self) -> Self {
        vec2(self.x.abs(), self.y.abs())
    }

    pub fn max(self, other: Self) -> Self {
        vec2(self.x.max(other.x), self.y.max(other.y))
    }

    pub fn clamp(self, min: Self, max: Self) -> Self {
        vec2(self.x.max(min.x).min(max.x), self.y.max(min.y).min(max.y))
    }

    /// Up to `step` pixels nearer to `goal`, and exactly there once it is within reach.
    pub fn towards(self, goal: Self, step: f32) -> Self {
        let distance = (goal - self).length();
        if distance <= step.max(1e-4) { goal } else { self + (goal - self) * (step / distance) }
    }
}

impl From<(f64, f64)> for Vec2 {
    fn from((x, y): (f64, f64)) -> Self {
        vec2(x as f32, y as f32)
    }
}

impl From<curtain_shared::model::Pair> for Vec2 {
    fn from(pair: curtain_shared::model::Pair) -> Self {
        vec2(pair.0 as f32, pair.1 as f32)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

/// A hitbox: a box of these half sides, grown by a radius. A circle has no box, and a box no radius.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    /// From its owner's centre.
    pub offset: Vec2,
    pub half: Vec2,
    pub radius: f32,
}

impl Shape {
    /// The half sides of the box around it.
    pub fn extent(&self) -> Vec2 {
        self.half + vec2(self.radius, self.radius)
    }

    /// Whether a circle touches it anywhere on the way from `from` to `to`, both measured from its owner.
    pub fn is_swept_by(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (from, to, radius) = (from - self.offset, to - self.offset, radius + self.radius);
        if self.half == Vec2::ZERO {
            return passes_within(from, to, radius);
        }
        // No axis separates them: neither of the box's two, nor the one across the way.
        let (middle, way, half) = ((from + to) * 0.5, (to - from) * 0.5, self.half + vec2(radius, radius));
        let across = way.perpendicular();
        middle.x.abs() <= half.x + way.x.abs()
            && middle.y.abs() <= half.y + way.y.abs()
            && middle.dot(across).abs() <= half.dot(across.abs())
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

/// A uniform Catmull-Rom spline of `count` points. It is at the second at 0, and at the last but one at `count - 3`.
pub fn catmull_rom(point: impl Fn(usize) -> Vec2, count: usize, at: f32) -> Vec2 {
    let segment = (at as usize).min(count - 4);
    let t = at - segment as f32;
    let (a, b, c, d) = (point(segment), point(segment + 1), point(segment + 2), point(segment + 3));
    let (linear, square, cube) = (c - a, a * 2.0 - b * 5.0 + c * 4.0 - d, (b - c) * 3.0 + d - a);
    b + (linear + (square + cube * t) * t) * (t * 0.5)
}

/// Time in thousandths of a tick, so that slowed time still adds up exactly.
pub type Millis = u32;
pub const TICK: Millis = 1000;

pub fn millis(ticks: f32) -> Millis {
    (f64::from(ticks) * 1000.0 + 0.5) as Millis
}

pub fn ticks(millis: Millis) -> f32 {
    millis as f32 / 1000.0
}

/// The `SplitMix64` generator. It is written out here because replays depend on its exact numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rng(pub u64);

impl Rng {
    /// A stream of its own for each `key`.
    pub fn fork(self, key: u64) -> Self {
        Self(Self(self.0 ^ Self(key).bits()).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, from: f32, to: f32) -> f32 {
        from + self.unit() * (to - from)
    }

    /// Evenly within a circle.
    pub fn within(&mut self, radius: f32) -> Vec2 {
        Vec2::from_degrees(self.unit() * 360.0) * (self.unit().sqrt() * radius)
    }
}
