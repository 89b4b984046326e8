//! Bullets that fly alike, in blocks of sixteen.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::{Bullet, Near, Payload, Verdict, kernels};
use crate::game::Values;
use crate::math::{Vec2, vec2};

pub(super) const LANES: usize = 16;

/// A column for each of `N` numbers of sixteen bullets.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block<const N: usize>(pub [[f32; LANES]; N]);

/// x, y, the velocity's x and y, and how far outside the playfield it may go.
pub(super) type Motion = Block<5>;
/// The heading's x and y, the speed with its gain, least and most, the turn and homing in radians, and the time left.
pub(super) type Steering = Block<9>;

/// What a steered or circling bullet needs beyond its columns.
#[derive(Clone, Default)]
pub(super) struct Script {
    /// What it splits into when its time is up, with the numbers of the enemy that fired it.
    pub split: Option<(usize, Arc<Values>)>,
    pub flip: f32,
    pub owner: u32,
    /// A circling bullet's radius, angle and turn.
    pub circle: [f32; 3],
    pub seed: u64,
}

/// The bullets of one block that need a closer look, a bit each.
#[derive(Clone, Copy, Default)]
pub struct Flagged {
    pub block: u32,
    pub near: u16,
    pub done: u16,
}

#[derive(Clone, Default)]
pub(super) struct Swarm {
    pub motion: Vec<Motion>,
    pub payloads: Vec<Payload>,
    /// These two are empty for plain bullets.
    pub steering: Vec<Steering>,
    pub scripts: Vec<Script>,
    /// The largest radius since it was last empty.
    radius: f32,
}

impl<const N: usize> Block<N> {
    pub fn lane(blocks: &[Self], index: usize) -> [f32; N] {
        let block = &blocks[index / LANES].0;
        std::array::from_fn(|column| block[column][index % LANES])
    }

    #[inline]
    pub fn set_lane(blocks: &mut Vec<Self>, index: usize, numbers: [f32; N]) {
        if index / LANES == blocks.len() {
            blocks.push(Self([[0.0; LANES]; N]));
        }
        for (column, number) in blocks[index / LANES].0.iter_mut().zip(numbers) {
            column[index % LANES] = number;
        }
    }

    /// Fills the gap with the last bullet. Its lane is left at zero, where the kernels do nothing to it.
    #[inline]
    fn swap_remove(blocks: &mut Vec<Self>, index: usize, last: usize) {
        Self::set_lane(blocks, index, Self::lane(blocks, last));
        Self::set_lane(blocks, last, [0.0; N]);
        blocks.truncate(last.div_ceil(LANES));
    }
}

impl Swarm {
    pub fn len(&self) -> usize {
        self.payloads.len()
    }

    #[inline]
    pub fn push(&mut self, bullet: Bullet<Payload>, margin: f32) {
        let Bullet { position, velocity, payload } = bullet;
        self.radius = if self.payloads.is_empty() { payload.radius } else { self.radius.max(payload.radius) };
        Motion::set_lane(
            &mut self.motion,
            self.payloads.len(),
            [position.x, position.y, velocity.x, velocity.y, margin],
        );
        self.payloads.push(payload);
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.payloads.swap_remove(index);
        Motion::swap_remove(&mut self.motion, index, self.payloads.len());
        if !self.scripts.is_empty() {
            self.scripts.swap_remove(index);
            Steering::swap_remove(&mut self.steering, index, self.payloads.len());
        }
    }

    pub fn clear(&mut self) {
        self.motion.clear();
        self.payloads.clear();
        self.steering.clear();
        self.scripts.clear();
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Bullet<&mut Payload> {
        let [x, y, vx, vy, _] = Motion::lane(&self.motion, index);
        Bullet { position: vec2(x, y), velocity: vec2(vx, vy), payload: &mut self.payloads[index] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Bullet<&Payload>> {
        self.motion.iter().zip(self.payloads.chunks(LANES)).flat_map(|(Block([x, y, vx, vy, _]), payloads)| {
            (0..LANES).zip(payloads).map(|(lane, payload)| Bullet {
                position: vec2(x[lane], y[lane]),
                velocity: vec2(vx[lane], vy[lane]),
                payload,
            })
        })
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.motion)
            + size_of_val(&*self.payloads)
            + size_of_val(&*self.steering)
            + size_of_val(&*self.scripts)
    }

    pub fn reach(&self, dt: f32) -> Vec2 {
        let mut fastest = [[0.0_f32; LANES]; 2];
        for Block([_, _, vx, vy, _]) in &self.motion {
            for (fastest, speeds) in fastest.iter_mut().zip([vx, vy]) {
                *fastest = std::array::from_fn(|lane| fastest[lane].max(speeds[lane].abs()));
            }
        }
        let [x, y] = fastest.map(|lanes| lanes.into_iter().fold(0.0, f32::max) * dt * 0.5 + self.radius);
        vec2(x, y)
    }

    pub fn advance(
        &mut self,
        level: Level,
        playfield: Vec2,
        dt: f32,
        near: Option<Near>,
        flagged: &mut Vec<Flagged>,
        judge: &mut impl FnMut(Vec2, Vec2, &mut Payload) -> Verdict,
    ) {
        let far_away = Near { position: vec2(-1e9, -1e9), radius: 0.0 };
        let near = near.map_or(far_away, |near| Near { radius: near.radius + self.radius, ..near });
        let flagged = room_for(flagged, self.motion.len());
        let count = dispatch!(level, simd => kernels::advance(simd, &mut self.motion, playfield, dt, near, flagged));
        // From the last down, so that a removal moves only a bullet that has been dealt with.
        for found in flagged[..count].iter().rev() {
            let first = found.block as usize * LANES;
            let in_use = in_use(self.len() - first);
            let mut done = found.done & in_use;
            for lane in lanes(found.near & in_use) {
                let Bullet { position, velocity, payload } = self.get_mut(first + lane);
                done |= u16::from(judge(position, velocity, payload) == Verdict::Remove) << lane;
            }
            lanes(done).for_each(|lane| self.remove(first + lane));
        }
    }
}

pub(super) fn room_for(flagged: &mut Vec<Flagged>, blocks: usize) -> &mut [Flagged] {
    if flagged.len() < blocks {
        flagged.resize(blocks, Flagged::default());
    }
    &mut flagged[..blocks]
}

/// The lanes of a block that has this many bullets from its start on.
pub(super) fn in_use(bullets: usize) -> u16 {
    ((1_u32 << bullets.min(LANES)) - 1) as u16
}

/// The set bits, from the highest down.
pub(super) fn lanes(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = mask.checked_ilog2()?;
        mask ^= 1 << lane;
        Some(lane as usize)
    })
}
