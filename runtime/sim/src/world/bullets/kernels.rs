//! The loops over every bullet, written once for every vector width.
//!
//! They use only operations that round the same everywhere, so that the state hashes do not depend on the processor.
#![allow(clippy::inline_always, reason = "a kernel takes on its caller's instruction set only when it is inlined")]

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16, u32x16};

use super::Near;
use super::columns::{Flagged, Lanes};
use super::swarm::{Extremes, GuidanceBlock, MotionBlock, SteeringBlock};
use crate::math::{Time, Vec2};
use crate::world::steps::{Course, RampBlock};

/// One tick's move.
#[derive(Clone, Copy)]
pub struct Move {
    pub dt: f32,
    pub field: Vec2,
    pub near: Near,
}

/// Moves each bullet. Lists the blocks with one outside the playfield or near the ship, and returns how many.
#[inline(always)]
pub fn advance<S: Simd>(simd: S, blocks: &mut [MotionBlock], how: Move, flagged: &mut [Flagged]) -> usize {
    let mut count = 0;
    for (index, block) in blocks.iter_mut().enumerate() {
        step(simd, block, how.dt);
        let found = look_at(simd, block, index as u32, how);
        // Written either way and kept by counting, since a branch here would often be guessed wrong.
        flagged[count] = found;
        count += usize::from(found.near | found.due != 0);
    }
    count
}

/// The same for bullets whose extremes are known, at full pace. Two boxes then rule out most blocks in half the work.
#[inline(always)]
pub fn advance_within<S: Simd>(
    simd: S,
    blocks: &mut [MotionBlock],
    extremes: Extremes,
    how: Move,
    flagged: &mut [Flagged],
) -> usize {
    // A pixel more than is needed, so that no rounding hides a bullet.
    let middle = how.field * 0.5;
    let margin = extremes.least_margin - 1.0;
    let reach = how.near.radius + extremes.longest_step + 1.0;
    let ship = how.near.position;
    let mut suspects = 0;
    for (index, block) in blocks.iter_mut().enumerate() {
        let Vectors { x, y } = step(simd, block, 1.0);
        let is_outside =
            (x - middle.x).abs().simd_gt(middle.x + margin) | (y - middle.y).abs().simd_gt(middle.y + margin);
        let is_near = (x - ship.x).abs().max((y - ship.y).abs()).simd_le(reach);
        flagged[suspects].block = index as u32;
        suspects += usize::from((is_outside | is_near).any_true());
    }
    let mut count = 0;
    for place in 0..suspects {
        let index = flagged[place].block;
        let found = look_at(simd, &blocks[index as usize], index, how);
        flagged[count] = found;
        count += usize::from(found.near | found.due != 0);
    }
    count
}

/// Returns the new positions.
#[inline(always)]
fn step<S: Simd>(simd: S, block: &mut MotionBlock, dt: f32) -> Vectors<S> {
    let x = load(simd, &block.x) + load(simd, &block.velocity_x) * dt;
    let y = load(simd, &block.y) + load(simd, &block.velocity_y) * dt;
    store(x, &mut block.x);
    store(y, &mut block.y);
    Vectors { x, y }
}

/// Which bullets of a block that has just moved are past their margins, or can have met the ship.
#[inline(always)]
fn look_at<S: Simd>(simd: S, block: &MotionBlock, index: u32, Move { dt, field, near }: Move) -> Flagged {
    let half = field * 0.5;
    let x = load(simd, &block.x);
    let y = load(simd, &block.y);
    let is_outside = ((x - half.x).abs() - half.x).max((y - half.y).abs() - half.y).simd_gt(load(simd, &block.margin));
    let dx = x - near.position.x;
    let dy = y - near.position.y;
    let reach = (load(simd, &block.velocity_x) * dt).abs() + (load(simd, &block.velocity_y) * dt).abs() + near.radius;
    let is_near = (dx * dx + dy * dy).simd_le(reach * reach);
    Flagged { block: index, near: is_near.to_bitmask() as u16, due: is_outside.to_bitmask() as u16 }
}

/// Lists the blocks with a bullet whose alarm has rung, and returns how many.
#[inline(always)]
pub fn find_due<S: Simd>(simd: S, alarms: &[Lanes<u32>], now: Time, flagged: &mut [Flagged]) -> usize {
    let mut count = 0;
    for (index, block) in alarms.iter().enumerate() {
        let due = u32x16::from_slice(simd, &block.0).simd_le(u32x16::splat(simd, now.0)).to_bitmask() as u16;
        flagged[count] = Flagged { block: index as u32, near: 0, due };
        count += usize::from(due != 0);
    }
    count
}

/// Sets each steered bullet's velocity for this tick.
///
/// It flies along its heading and at its speed of mid-tick, so that curves keep their shape in slow time.
#[inline(always)]
pub fn steer<S: Simd>(
    simd: S,
    motion: &mut [MotionBlock],
    steering: &mut [SteeringBlock],
    dt: f32,
    target: Option<Vec2>,
) {
    // From the last down, so that it begins with what `advance` has left in the cache, and ends where that begins.
    for (motion, block) in motion.iter_mut().zip(steering).rev() {
        let heading = Vectors { x: load(simd, &block.heading_x), y: load(simd, &block.heading_y) };
        let homing = homing_turn(simd, motion, heading, load(simd, &block.homing) * dt, target);
        let half_turn = (load(simd, &block.turn) * dt + homing) * 0.5;

        let square = half_turn * half_turn;
        let sin = half_turn * ((square * (1.0 / 120.0) - 1.0 / 6.0) * square + 1.0);
        let cos = ((square * (-1.0 / 720.0) + 1.0 / 24.0) * square - 0.5) * square + 1.0;
        let middle = heading.turned(cos, sin);
        let next = middle.turned(cos, sin);
        // One step of Newton's method keeps the heading at length 1.
        let correction = (next.x * next.x + next.y * next.y) * -0.5 + 1.5;
        store(next.x * correction, &mut block.heading_x);
        store(next.y * correction, &mut block.heading_y);

        let speed = load(simd, &block.speed);
        let next_speed = (speed + load(simd, &block.gain) * dt)
            .max(load(simd, &block.least_speed))
            .min(load(simd, &block.most_speed));
        store(next_speed, &mut block.speed);
        let middle_speed = (speed + next_speed) * 0.5;
        store(middle.x * middle_speed, &mut motion.velocity_x);
        store(middle.y * middle_speed, &mut motion.velocity_y);
    }
}

/// Sets the velocity of each guided bullet whose course is changing, as [`Course::velocity_during`] would.
#[inline(always)]
pub fn guide<S: Simd>(
    simd: S,
    motion: &mut [MotionBlock],
    guidance: &mut [GuidanceBlock],
    now: Time,
    dt: f32,
    target: Option<Vec2>,
) {
    let now = u32x16::splat(simd, now.0);
    for (motion, block) in motion.iter_mut().zip(guidance) {
        if u32x16::from_slice(simd, &block.busy_until.0).simd_ge(now).to_bitmask() == 0 {
            continue;
        }
        let age: f32x16<S> = (now - u32x16::from_slice(simd, &block.born.0)).cast_signed().to_float();
        let age = age / 1000.0 + Course::sampled_at(0.0, dt);
        let course = &mut block.course;
        let flip = load(simd, &block.flip);
        let heading = from_degrees(value_of(simd, &course.direction, age));
        let heading = Vectors { x: heading.x * flip, y: heading.y };
        let speed = value_of(simd, &course.speed, age);
        store(heading.x * speed + value_of(simd, &course.drift_x, age) * flip, &mut motion.velocity_x);
        store(heading.y * speed + value_of(simd, &course.drift_y, age), &mut motion.velocity_y);

        let limit = load(simd, &block.homing) * dt;
        if limit.simd_gt(f32x16::splat(simd, 0.0)).to_bitmask() != 0 {
            let turn = homing_turn(simd, motion, heading, limit, target) * flip * 1_f32.to_degrees();
            store(load(simd, &course.direction.from) + turn, &mut course.direction.from);
            store(load(simd, &course.direction.to) + turn, &mut course.direction.to);
        }
    }
}

#[derive(Clone, Copy)]
struct Vectors<S: Simd> {
    x: f32x16<S>,
    y: f32x16<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    fn turned(self, cos: f32x16<S>, sin: f32x16<S>) -> Self {
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }
}

/// The radians to turn towards the target, up to a limit.
#[inline(always)]
fn homing_turn<S: Simd>(
    simd: S,
    motion: &MotionBlock,
    heading: Vectors<S>,
    limit: f32x16<S>,
    target: Option<Vec2>,
) -> f32x16<S> {
    let zero = f32x16::splat(simd, 0.0);
    let Some(target) = target else { return zero };
    let to_x = -load(simd, &motion.x) + target.x;
    let to_y = -load(simd, &motion.y) + target.y;
    let ahead = heading.x * to_x + heading.y * to_y;
    let across = heading.x * to_y - heading.y * to_x;
    // The tangent of the angle to the target stands in for the angle, as only small ones escape the limit.
    let wanted = ahead.simd_gt(zero).select(across / (ahead + 1e-6), across.simd_lt(zero).select(-limit, limit));
    wanted.max(-limit).min(limit)
}

#[inline(always)]
fn value_of<S: Simd>(simd: S, ramp: &RampBlock, age: f32x16<S>) -> f32x16<S> {
    let passed = (age - load(simd, &ramp.start)).max(f32x16::splat(simd, 0.0));
    let elapsed = passed + load(simd, &ramp.lead) * passed.min(f32x16::splat(simd, 1.0));
    let length = load(simd, &ramp.length);
    let from = load(simd, &ramp.from);
    let to = load(simd, &ramp.to);
    elapsed.simd_ge(length).select(to, from + (to - from) * (elapsed / length))
}

/// The unit steps at these angles, to within 3e-7.
#[inline(always)]
fn from_degrees<S: Simd>(degrees: f32x16<S>) -> Vectors<S> {
    /// Adding and subtracting this rounds to a whole number, in a way that every instruction set has.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = (degrees * (1.0 / 360.0) + ROUNDER) - ROUNDER;
    // Half the angle is within a quarter turn of 0, where short series are exact enough.
    let half = (degrees - turns * 360.0) * 0.5_f32.to_radians();
    let square = half * half;
    let mut sin = square * (-1.0 / 39_916_800.0) + 1.0 / 362_880.0;
    for factor in [-1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0] {
        sin = sin * square + factor;
    }
    let sin = sin * half;
    let mut cos = square * (1.0 / 479_001_600.0) - 1.0 / 3_628_800.0;
    for factor in [1.0 / 40320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0] {
        cos = cos * square + factor;
    }
    Vectors { x: cos * cos - sin * sin, y: sin * cos * 2.0 }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Lanes<f32>) -> f32x16<S> {
    f32x16::from_slice(simd, &column.0)
}

#[inline(always)]
fn store<S: Simd>(values: f32x16<S>, column: &mut Lanes<f32>) {
    values.store_slice(&mut column.0);
}
