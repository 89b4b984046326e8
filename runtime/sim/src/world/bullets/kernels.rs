//! The loops over every bullet, written once for every vector width.
//!
//! They use only operations that round the same everywhere, so that the state hashes do not depend on the processor.
#![allow(clippy::inline_always, reason = "a kernel takes on its caller's instruction set only when it is inlined")]

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::Near;
use super::swarm::{Block, Flagged, Motion, Steering};
use crate::math::Vec2;

/// Moves each bullet. Lists the blocks with one outside the playfield or near the ship, and returns how many.
#[inline(always)]
pub fn advance<S: Simd>(
    simd: S,
    blocks: &mut [Motion],
    field: Vec2,
    dt: f32,
    near: Near,
    flagged: &mut [Flagged],
) -> usize {
    let load = |column: &[f32; 16]| f32x16::from_slice(simd, column);
    let half = field * 0.5;
    let mut count = 0;
    for (index, Block([xs, ys, vxs, vys, margins])) in blocks.iter_mut().enumerate() {
        let (step_x, step_y) = (load(vxs) * dt, load(vys) * dt);
        let (x, y) = (load(xs) + step_x, load(ys) + step_y);
        x.store_slice(xs);
        y.store_slice(ys);
        let outside = ((x - half.x).abs() - half.x).max((y - half.y).abs() - half.y).simd_gt(load(margins));
        let (dx, dy) = (x - near.position.x, y - near.position.y);
        let reach = step_x.abs() + step_y.abs() + near.radius;
        let is_near = (dx * dx + dy * dy).simd_le(reach * reach);
        let found =
            Flagged { block: index as u32, near: is_near.to_bitmask() as u16, done: outside.to_bitmask() as u16 };
        // Written either way and kept by counting, since a branch here would often be guessed wrong.
        flagged[count] = found;
        count += usize::from(found.near | found.done != 0);
    }
    count
}

/// Lists the blocks with a bullet whose time is up, and returns how many.
#[inline(always)]
pub fn find_expired<S: Simd>(simd: S, steering: &[Steering], flagged: &mut [Flagged]) -> usize {
    let mut count = 0;
    for (index, Block([.., times])) in steering.iter().enumerate() {
        let done = f32x16::from_slice(simd, times).simd_le(f32x16::splat(simd, 0.0)).to_bitmask() as u16;
        flagged[count] = Flagged { block: index as u32, near: 0, done };
        count += usize::from(done != 0);
    }
    count
}

/// Sets each bullet's velocity for this tick, and runs its time down.
///
/// It flies along its heading and at its speed of mid-tick, so that curves keep their shape in slow time.
#[inline(always)]
pub fn steer<S: Simd>(simd: S, motion: &mut [Motion], steering: &mut [Steering], millis: f32, target: Option<Vec2>) {
    let load = |column: &[f32; 16]| f32x16::from_slice(simd, column);
    let (dt, zero) = (millis / 1000.0, f32x16::splat(simd, 0.0));
    let (homing_time, target) = target.map_or((0.0, Vec2::ZERO), |target| (dt, target));
    for (Block([xs, ys, vxs, vys, _]), Block(columns)) in motion.iter_mut().zip(steering) {
        let [heading_xs, heading_ys, speeds, gains, least, most, turns, homing, times] = columns;
        let (heading_x, heading_y) = (load(heading_xs), load(heading_ys));

        // The tangent of the angle to the target stands in for the angle, as only small ones escape the limit.
        let (to_x, to_y) = (-load(xs) + target.x, -load(ys) + target.y);
        let (ahead, across) = (heading_x * to_x + heading_y * to_y, heading_x * to_y - heading_y * to_x);
        let limit = load(homing) * homing_time;
        let wanted = ahead.simd_gt(zero).select(across / (ahead + 1e-6), across.simd_lt(zero).select(-limit, limit));
        let half_turn = (load(turns) * dt + wanted.max(-limit).min(limit)) * 0.5;

        let square = half_turn * half_turn;
        let sin = half_turn * ((square * (1.0 / 120.0) - 1.0 / 6.0) * square + 1.0);
        let cos = ((square * (-1.0 / 720.0) + 1.0 / 24.0) * square - 0.5) * square + 1.0;
        let (mid_x, mid_y) = (heading_x * cos - heading_y * sin, heading_x * sin + heading_y * cos);
        let (next_x, next_y) = (mid_x * cos - mid_y * sin, mid_x * sin + mid_y * cos);
        // One step of Newton's method keeps the heading at length 1.
        let correction = (next_x * next_x + next_y * next_y) * -0.5 + 1.5;
        (next_x * correction).store_slice(heading_xs);
        (next_y * correction).store_slice(heading_ys);

        let speed = load(speeds);
        let next_speed = (speed + load(gains) * dt).max(load(least)).min(load(most));
        next_speed.store_slice(speeds);
        let mid_speed = (speed + next_speed) * 0.5;
        (mid_x * mid_speed).store_slice(vxs);
        (mid_y * mid_speed).store_slice(vys);

        (load(times) - millis).store_slice(times);
    }
}
