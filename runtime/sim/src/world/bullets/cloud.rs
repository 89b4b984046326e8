//! The space that one side's bullets take up.

use super::Bullets;
use super::columns::{Columnar, LANES, Lanes};
use super::swarm::{Motion, Swarm};
use crate::math::{Vec2, larger, smaller, vec2};

#[derive(Clone, Copy)]
pub(in crate::world) struct Cloud {
    /// The corners of the box around their positions.
    pub min: Vec2,
    pub max: Vec2,
    /// How far from the middle of its next step any of them can touch something, along each axis.
    pub reach: Vec2,
}

/// The extremes along one axis.
struct Span {
    least: f32,
    most: f32,
    fastest: f32,
}

impl Bullets {
    pub(in crate::world) fn cloud(&self, dt: f32) -> Cloud {
        let swarms = self.swarms.iter().filter(|swarm| swarm.len() > 0);
        swarms.fold(Cloud::EMPTY, |cloud, swarm| cloud.with(Cloud::of(swarm, dt)))
    }
}

impl Cloud {
    const EMPTY: Self = Self { min: vec2(f32::MAX, f32::MAX), max: vec2(f32::MIN, f32::MIN), reach: Vec2::ZERO };

    /// Whether the middle of some bullet's next step may lie in a box.
    #[inline]
    pub fn may_meet(&self, min: Vec2, max: Vec2) -> bool {
        let from = self.min - self.reach;
        let to = self.max + self.reach;
        min.x <= to.x && max.x >= from.x && min.y <= to.y && max.y >= from.y
    }

    fn of(swarm: &Swarm, dt: f32) -> Self {
        let (full, last) = swarm.motion.blocks.split_at(swarm.len() / LANES);
        let mut cloud = Self::EMPTY;
        if !full.is_empty() {
            let x = Span::of(full.iter().map(|block| (&block.x, &block.velocity_x)));
            let y = Span::of(full.iter().map(|block| (&block.y, &block.velocity_y)));
            cloud = Self { min: vec2(x.least, y.least), max: vec2(x.most, y.most), reach: vec2(x.fastest, y.fastest) };
        }
        for lane in 0..swarm.len() % LANES {
            let motion = Motion::read(&last[0], lane);
            cloud = cloud.with(Self { min: motion.position(), max: motion.position(), reach: motion.velocity().abs() });
        }
        Self { reach: cloud.reach * dt * 0.5 + vec2(swarm.radius, swarm.radius), ..cloud }
    }

    fn with(self, other: Self) -> Self {
        Self { min: other.min.min(self.min), max: other.max.max(self.max), reach: other.reach.max(self.reach) }
    }
}

impl Span {
    /// Of columns of positions and of velocities. Each lane keeps its own extremes, which suits the vector unit.
    fn of<'a>(blocks: impl Iterator<Item = (&'a Lanes<f32>, &'a Lanes<f32>)>) -> Self {
        let mut least = [f32::MAX; LANES];
        let mut most = [f32::MIN; LANES];
        let mut fastest = [0.0; LANES];
        for (positions, velocities) in blocks {
            for lane in 0..LANES {
                least[lane] = smaller(positions.0[lane], least[lane]);
                most[lane] = larger(positions.0[lane], most[lane]);
                fastest[lane] = larger(velocities.0[lane].abs(), fastest[lane]);
            }
        }
        Self {
            least: least.into_iter().fold(f32::MAX, smaller),
            most: most.into_iter().fold(f32::MIN, larger),
            fastest: fastest.into_iter().fold(0.0, larger),
        }
    }
}
