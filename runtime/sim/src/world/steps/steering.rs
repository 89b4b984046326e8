//! The steps that change a direction, a speed or a drift.

use curtain_shared::model::{Heading, Pacing};

use super::course::Ramp;
use super::{Body, FASTEST, Runner, Thread};
use crate::game::{Bullet, Number, Steer};
use crate::math::within_turn;

impl Runner<'_, '_> {
    pub(super) fn steer(&mut self, thread: &mut Thread, steer: &Steer) {
        let age = self.body.age_when(thread);
        match *steer {
            Steer::Turn { from, angle, over } => {
                let own = from_up(self.body.course.direction.at(age).into());
                self.body.course.direction = Ramp::steady((own - 90.0) as f32);
                let angle = self.number(thread, angle);
                let goal = direction(&self.body, thread, from, angle);
                thread.last_direction = Some(within_turn(goal));
                let over = self.number(thread, over) as f32;
                self.turn_by(thread, short_way(own, goal + 90.0) as f32, over);
            }
            Steer::Curve { turn, over } => {
                let [turn, over] = [turn, over].map(|number| self.number(thread, number) as f32);
                self.turn_by(thread, turn * over.max(0.0), over);
            }
            Steer::Speed { from, to, over } => {
                let [to, over] = [to, over].map(|number| self.number(thread, number) as f32);
                let speed = self.body.course.speed.at(age);
                let goal = match from {
                    Pacing::Absolute => to,
                    Pacing::Own => speed + to,
                    Pacing::Last => thread.last_speed.map_or(1.0, |last| last + to),
                };
                thread.last_speed = Some(goal);
                self.body.course.speed = self.speed_ramp(thread, speed, goal, over);
            }
            Steer::Accelerate { gain, over } => {
                let [gain, over] = [gain, over].map(|number| self.number(thread, number) as f32);
                let speed = self.body.course.speed.at(age);
                self.body.course.speed = self.speed_ramp(thread, speed, speed + gain * over.max(0.0), over);
            }
            Steer::Drift { x, y, over } => {
                let [x, y] = [x, y].map(|goal| goal.map(|goal| self.number(thread, goal) as f32));
                let over = self.number(thread, over) as f32;
                if let Some(x) = x {
                    self.body.course.drift_x = self.speed_ramp(thread, self.body.course.drift_x.at(age), x, over);
                }
                if let Some(y) = y {
                    self.body.course.drift_y = self.speed_ramp(thread, self.body.course.drift_y.at(age), y, over);
                }
            }
        }
        self.changes.has_steered = true;
    }

    /// Has a bullet take on, for the next tick, those of its numbers that read `bullet.time`.
    pub(super) fn follow(&mut self, thread: &Thread, bullet: &Bullet) {
        let age = self.body.age_when(thread);
        if let Some(turn) = self.in_flight(thread, bullet.turn, age) {
            if age == 0.0 {
                // It was fired on a curve that starts half a tick early.
                self.body.course.direction = Ramp::steady(self.body.course.direction.from);
            }
            self.turn_by(thread, turn.clamp(-90.0, 90.0), 1.0);
            self.changes.has_steered = true;
        }
        let speed_now = self.in_flight(thread, bullet.speed, age);
        let live_gain = self.in_flight(thread, bullet.acceleration, age);
        if speed_now.is_some() || live_gain.is_some() {
            let from = self.body.course.speed.at(age);
            let gain = live_gain.unwrap_or_else(|| self.number(thread, bullet.acceleration) as f32);
            let limit = bullet.speed_limit.map(|limit| self.number(thread, limit) as f32);
            let limit = limit.unwrap_or(if gain > 0.0 { FASTEST } else { 0.0 });
            let mut to = (from + gain).max(from.min(limit)).min(from.max(limit));
            // Only the change is taken from the formula, so that layers and shapes keep their differences.
            if let (Some(now), Some(next)) = (speed_now, self.in_flight(thread, bullet.speed, age + 1.0)) {
                to += next - now;
            }
            self.body.course.speed = self.speed_ramp(thread, from, to, 1.0);
            self.changes.has_steered = true;
        }
        self.changes.homing = self.in_flight(thread, bullet.homing, age);
        self.changes.radius = self.in_flight(thread, bullet.radius, age).or(self.changes.radius);
        if let Some(circle) = &bullet.circle {
            self.changes.circle_radius = self.in_flight(thread, circle.radius, age);
            self.changes.circle_turn = self.in_flight(thread, circle.turn, age);
        }
    }

    /// A number's value at this age of the bullet, if it reads that.
    fn in_flight(&mut self, thread: &Thread, number: Number, age: f32) -> Option<f32> {
        if let Number::Constant(_) = number {
            return None;
        }
        self.evaluate(thread, |scope| {
            scope.bullet_time = age;
            let value = scope.get(number);
            scope.reads.bullet_time.then_some(value)
        })
    }

    fn turn_by(&mut self, thread: &Thread, degrees: f32, over: f32) {
        // Within one turn, so that a bullet that keeps turning keeps its precision.
        let from = within_turn(self.body.course.direction.at(self.body.age_when(thread)).into()) as f32;
        self.body.course.direction = self.ramp(thread, from, from + degrees, over);
    }

    fn speed_ramp(&self, thread: &Thread, from: f32, to: f32, over: f32) -> Ramp {
        self.ramp(thread, from, to.clamp(-FASTEST, FASTEST), over)
    }

    fn ramp(&self, thread: &Thread, from: f32, to: f32, over: f32) -> Ramp {
        if over <= 0.0 {
            return Ramp::steady(to);
        }
        Ramp { from, to, start: self.body.age_when(thread), length: over, lead: thread.debt.ticks() }
    }
}

/// The direction that a Fire or a Turn asks for, as the class means it.
#[inline]
pub(super) fn direction(body: &Body, thread: &Thread, from: Heading, angle: f64) -> f64 {
    // With the precision of a bullet's own angle, so that a half turn comes out as exactly that.
    let plus_angle = |base: f32| f64::from(base) + f64::from(angle as f32);
    match (from, thread.last_direction) {
        (Heading::Absolute, _) => angle,
        (Heading::Aimed, _) => plus_angle(body.aim_when(thread)),
        (Heading::Own, _) => plus_angle(body.course.direction.at(body.age_when(thread))),
        (Heading::Last, Some(last)) => last + angle,
        (Heading::Last, None) => body.aim_when(thread).into(),
    }
}

/// A direction as the degrees clockwise from up, from 0 up to 360.
fn from_up(direction: f64) -> f64 {
    within_turn(direction + 90.0)
}

/// The turn between two directions that are measured from up. A half turn passes through up.
fn short_way(from: f64, to: f64) -> f64 {
    let to = if within_turn(to) == 0.0 && to > 0.0 { 360.0 } else { within_turn(to) };
    match to - from {
        turn if turn >= 180.0 => turn - 360.0,
        turn if turn <= -180.0 => turn + 360.0,
        turn => turn,
    }
}
