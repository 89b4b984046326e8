//! Arithmetic that gives the same bits on every machine.

mod rng;
mod shape;
mod time;

use curtain_shared::model::Manner;

use std::ops::{Add, AddAssign, Mul, Sub};

pub use rng::{Dice, Rng};
pub use shape::{Shape, passes_within};
pub use time::Time;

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

    /// Turned back by the angle of the unit step `by`.
    pub fn unturned(self, by: Self) -> Self {
        self.turned(vec2(by.x, -by.y))
    }

    /// A quarter turn clockwise.
    pub fn perpendicular(self) -> Self {
        vec2(-self.y, self.x)
    }

    pub fn abs(self) -> Self {
        vec2(self.x.abs(), self.y.abs())
    }

    pub fn max(self, other: Self) -> Self {
        vec2(larger(self.x, other.x), larger(self.y, other.y))
    }

    pub fn min(self, other: Self) -> Self {
        vec2(smaller(self.x, other.x), smaller(self.y, other.y))
    }

    pub fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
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

/// Whether left and right are swapped. It turns what a class means into what is on screen, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flip {
    #[default]
    None,
    Mirrored,
}

impl Flip {
    pub fn of(mirror: bool) -> Self {
        if mirror { Self::Mirrored } else { Self::None }
    }

    /// The other one if `mirror` is on.
    pub fn and(self, mirror: bool) -> Self {
        Self::of((self == Self::Mirrored) != mirror)
    }

    /// The factor for a turn, or for a step to the right.
    pub fn sign(self) -> f32 {
        if self == Self::Mirrored { -1.0 } else { 1.0 }
    }

    pub fn step(self, step: Vec2) -> Vec2 {
        vec2(step.x * self.sign(), step.y)
    }

    pub fn point(self, point: Vec2, playfield: Vec2) -> Vec2 {
        if self == Self::Mirrored { vec2(playfield.x - point.x, point.y) } else { point }
    }
}

/// A uniform Catmull-Rom spline of `count` points. It is at the second at 0, and at the last but one at `count - 3`.
///
/// `manners` says which points are corners, and can be empty.
#[allow(clippy::inline_always, reason = "most enemies fly a path, and its caller has just looked that up")]
#[inline(always)]
pub fn spline(points_from: impl FnOnce(usize) -> [Vec2; 4], manners: &[Manner], count: usize, at: f32) -> Vec2 {
    // By way of 32 bits, which convert in one instruction.
    let segment = (at as u32).min(count as u32 - 4);
    let t = at - segment as f32;
    let segment = segment as usize;
    let [a, b, c, d] = points_from(segment);
    // At a corner the curve points along its own chord, and takes no notice of what lies beyond.
    let is_corner = |index: usize| manners.get(index).is_some_and(|manner| manner.corner);
    let a = if is_corner(segment + 1) { b * 2.0 - c } else { a };
    let d = if is_corner(segment + 2) { c * 2.0 - b } else { d };
    let linear = c - a;
    let square = a * 2.0 - b * 5.0 + c * 4.0 - d;
    let cube = (b - c) * 3.0 + d - a;
    b + (linear + (square + cube * t) * t) * (t * 0.5)
}

/// Points along a [`spline`], to draw or to measure it by, each with how far along it is.
pub fn curve_through<'a>(points: &'a [Vec2], manners: &'a [Manner]) -> impl Iterator<Item = (f32, Vec2)> + 'a {
    const STEPS: usize = 24;
    let count = if points.len() < 4 { 0 } else { (points.len() - 3) * STEPS + 1 };
    (0..count).map(move |step| {
        let at = step as f32 / STEPS as f32;
        (at, spline(|first| std::array::from_fn(|index| points[first + index]), manners, points.len(), at))
    })
}

/// The same direction, from 0 up to 360.
#[inline]
pub fn within_turn(degrees: f64) -> f64 {
    // Nearly all are at most a turn off, and a remainder is slow.
    match degrees {
        0.0..360.0 => degrees,
        360.0..720.0 => degrees - 360.0,
        -360.0..0.0 => degrees + 360.0,
        _ => degrees.rem_euclid(360.0),
    }
}

/// One instruction, where `f32::max` takes several. It gives `other` if either is not a number.
#[inline]
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// Like [`larger`].
#[inline]
pub fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// `degrees % 360`, which is slow, and seldom changes anything.
#[inline]
pub fn without_turns(degrees: f32) -> f32 {
    if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 }
}

/// The same turn, the short way round: from -180 up to 180.
pub fn short_turn(degrees: f32) -> f32 {
    within_turn(f64::from(degrees) + 180.0) as f32 - 180.0
}
