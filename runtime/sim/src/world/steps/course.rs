//! The direction, speed and drift that steps give to what runs them.

use crate::math::{Vec2, vec2};
use crate::world::bullets::columns;

columns! {
    /// As its class means it, before any mirroring. Times are in ticks from its birth.
    Course in CourseBlock { direction: Ramp, speed: Ramp, drift_x: Ramp, drift_y: Ramp }
}

columns! {
    /// A value that changes evenly for a time, and then stays.
    ///
    /// In its first tick it also makes up for `lead` ticks, which Yield steps have taken.
    Ramp in RampBlock { from: f32, to: f32, start: f32, length: f32, lead: f32 }
}

/// A course at one moment.
#[derive(Clone, Copy)]
pub struct CourseNow {
    pub direction: f32,
    pub speed: f32,
    pub drift: Vec2,
}

/// In ticks. A ramp this long outlasts any bullet.
const FOR_EVER: f32 = 100_000.0;
/// In pixels per tick.
pub const FASTEST: f32 = 1000.0;

impl Course {
    pub fn steady(direction: f32, speed: f32) -> Self {
        Self { direction: Ramp::steady(direction), speed: Ramp::steady(speed), ..Self::default() }
    }

    /// That of a bullet with a `turn`, and with an `acceleration` up to a limit.
    pub fn of_bullet(direction: f32, turn: f32, speed: f32, gain: f32, limit: f32) -> Self {
        // Such a bullet has changed by half a tick's worth in the middle of its first tick.
        let start = -0.5;
        let mut course = Self::steady(direction, speed);
        if turn != 0.0 {
            course.direction =
                Ramp { from: direction, to: direction + turn * FOR_EVER, start, length: FOR_EVER, lead: 0.0 };
        }
        if (limit - speed) * gain > 0.0 {
            course.speed = Ramp { from: speed, to: limit, start, length: (limit - speed) / gain, lead: 0.0 };
        }
        course
    }

    #[inline]
    pub fn at(&self, age: f32) -> CourseNow {
        CourseNow {
            direction: self.direction.at(age),
            speed: self.speed.at(age),
            drift: vec2(self.drift_x.at(age), self.drift_y.at(age)),
        }
    }

    /// The age to take a tick's course from. At full speed it is the tick's start, and slow time keeps the shape of that.
    pub fn sampled_at(age: f32, dt: f32) -> f32 {
        age + (dt - 1.0) * 0.5
    }

    pub fn velocity_during(&self, age: f32, dt: f32) -> Vec2 {
        let now = self.at(Self::sampled_at(age, dt));
        if now.speed == 0.0 { now.drift } else { Vec2::from_degrees(now.direction) * now.speed + now.drift }
    }

    /// The age from which nothing changes any more.
    pub fn settles_at(&self) -> f32 {
        [self.direction, self.speed, self.drift_x, self.drift_y]
            .into_iter()
            .map(|ramp| ramp.start + ramp.length)
            .fold(0.0, f32::max)
    }

    pub fn reflect_x(&mut self) {
        self.direction.map(|direction| 180.0 - direction);
        self.drift_x.map(|drift| -drift);
    }

    pub fn reflect_y(&mut self) {
        self.direction.map(|direction| -direction);
        self.drift_y.map(|drift| -drift);
    }
}

impl Ramp {
    pub fn steady(value: f32) -> Self {
        Self { from: value, to: value, start: 0.0, length: 0.0, lead: 0.0 }
    }

    pub fn at(&self, age: f32) -> f32 {
        let passed = (age - self.start).max(0.0);
        let elapsed = passed + self.lead * passed.min(1.0);
        if elapsed >= self.length { self.to } else { self.from + (self.to - self.from) * (elapsed / self.length) }
    }

    fn map(&mut self, change: impl Fn(f32) -> f32) {
        self.from = change(self.from);
        self.to = change(self.to);
    }
}
