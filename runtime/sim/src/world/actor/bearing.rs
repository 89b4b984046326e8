//! How far an actor has turned.

use super::Actor;
use crate::math::{Vec2, vec2, without_turns};

#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    /// Clockwise from upright, on screen.
    pub degrees: f32,
    /// The same as a unit step, to turn others by.
    pub now: Vec2,
    /// That step a tick ago.
    pub before: Vec2,
    /// The degrees that it has turned by itself. The rest come from what it sits on.
    pub own: f32,
}

const UPRIGHT: Vec2 = vec2(1.0, 0.0);

impl Actor {
    /// The unit step that all of it is turned by.
    pub fn rotation(&self) -> Vec2 {
        self.bearing.map_or(UPRIGHT, |bearing| bearing.now)
    }

    /// Clockwise from upright, on screen.
    pub fn degrees_turned(&self) -> f32 {
        self.bearing.map_or(0.0, |bearing| bearing.degrees)
    }

    /// The unit step that its front points along.
    pub fn facing(&self) -> Vec2 {
        self.turned(self.look.front)
    }

    /// A step that is measured on the upright actor, as it lies on screen.
    #[inline]
    pub fn turned(&self, step: Vec2) -> Vec2 {
        self.bearing.map_or(step, |bearing| step.turned(bearing.now))
    }

    /// A point of the playfield, as the shapes of its [body](Self::body) measure it.
    #[inline]
    pub fn local(&self, point: Vec2) -> Vec2 {
        let step = point - self.position;
        self.bearing.map_or(step, |bearing| step.unturned(bearing.now))
    }

    /// The same, as the actor stood a tick ago.
    #[inline]
    pub fn local_before(&self, point: Vec2) -> Vec2 {
        let step = point - self.previous;
        self.bearing.map_or(step, |bearing| step.unturned(bearing.before))
    }

    /// Sets its bearing for this tick: `own` degrees from the `base` that what it sits on gives it.
    pub(in crate::world) fn turn_to(&mut self, base: f32, own: f32) {
        let degrees = without_turns(base + own);
        let now = match self.bearing {
            Some(bearing) if bearing.degrees == degrees => bearing.now,
            _ => Vec2::from_degrees(degrees),
        };
        let before = self.bearing.map_or(now, |bearing| bearing.now);
        self.bearing = Some(Bearing { degrees, now, before, own });
    }
}
