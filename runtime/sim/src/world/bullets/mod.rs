//! Bullets: how they are stored, fired and moved.

mod cloud;
mod columns;
mod edges;
mod kernels;
mod motions;
mod muzzle;
mod shapes;
mod spec;
mod swarm;
mod trails;

pub(super) use cloud::Cloud;
pub use columns::LANES;
pub(super) use columns::{Columnar, Flagged, columns};
pub(super) use motions::{Motions, Nursery};
pub(super) use muzzle::{Launch, Muzzle};
pub(super) use shapes::volley_size;
pub use trails::{TrailPiece, Trails};

use columns::{in_use, lanes};
use fearless_simd::Level;

use super::steps::Threads;
use super::tick::Tick;
use super::{ActorId, EffectKind};
use crate::game::{DamageKinds, EventId, OriginId, SpriteId, VolleyId};
use crate::math::{Time, Vec2};
use edges::Edge;
pub(super) use swarm::Mind;
use swarm::{Flight, MotionBlock, Swarm, Swarms};

/// One side's bullets.
#[derive(Clone)]
pub struct Bullets {
    /// What the heads of curved lasers have left behind them.
    pub trails: Trails,
    swarms: Swarms,
    level: Level,
}

#[derive(Clone, Copy, Debug)]
pub struct Bullet<P> {
    pub position: Vec2,
    /// In pixels per tick.
    pub velocity: Vec2,
    pub payload: P,
}

/// What a bullet is, which is seldom read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Payload {
    pub sprite: Option<SpriteId>,
    pub radius: f32,
    pub damage: f32,
    pub source: Source,
    /// The number of the actor that it comes from, however many bullets lie between.
    pub(super) firer: u32,
    /// That of the whole enemy, of which the firer may be a part.
    pub(super) hull: u32,
    pub kind: DamageKinds,
    pub piercing: bool,
    pub resists: bool,
    /// The world's time from which it can hit.
    pub harmless_until: Time,
    pub(super) edge: Edge,
    /// How much longer it can be outside the playfield.
    pub(super) outside: Time,
    pub(super) has_grazed: bool,
    /// It has gone through a ship that was protected.
    pub(super) has_passed_ship: bool,
    /// A piercing shot has had its first tick.
    pub(super) has_flown: bool,
    /// A shot has hurt an enemy.
    pub(super) has_hurt: bool,
}

/// Who is behind a bullet or a crash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub generator: Option<EventId>,
    /// `None` for a crash, like `volley`.
    pub origin: Option<OriginId>,
    /// The emitter, the step or the split that fired this very bullet.
    pub volley: Option<VolleyId>,
}

/// One for each bullet of a block.
pub(super) struct Points {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
}

/// The circle around the ship in which a bullet gets a closer look.
#[derive(Clone, Copy)]
pub(super) struct Near {
    pub position: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Keep,
    Remove,
}

/// How many of the bullets that are removed at once leave a spark.
const MOST_FIZZLES: usize = 200;

impl Payload {
    #[inline]
    pub fn is_harmless_at(&self, clock: Time) -> bool {
        clock < self.harmless_until
    }
}

impl<P> Bullet<P> {
    /// The middle of its next step.
    pub(super) fn halfway(&self, dt: f32) -> Vec2 {
        self.position + self.velocity * (dt * 0.5)
    }
}

impl Default for Bullets {
    fn default() -> Self {
        Self { trails: Trails::default(), swarms: Swarms::default(), level: Level::new() }
    }
}

impl Bullets {
    pub fn len(&self) -> usize {
        self.swarms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many of them take the fast path.
    pub fn plain_len(&self) -> usize {
        self.swarms[Flight::Plain].len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Bullet<&Payload>> {
        self.blocks().flatten()
    }

    /// The same bullets, a few at a time, for two nested loops, which are faster than one over all.
    pub fn blocks(&self) -> impl Iterator<Item = impl Iterator<Item = Bullet<&Payload>>> {
        self.swarms.iter().flat_map(Swarm::blocks)
    }

    /// Visits each, with whether it is seen to curve.
    pub(crate) fn watch_each(&self, now: Time, mut visit: impl FnMut(Bullet<&Payload>, bool)) {
        for swarm in self.swarms.iter() {
            swarm
                .blocks()
                .flatten()
                .enumerate()
                .for_each(|(index, bullet)| visit(bullet, swarm.is_swerving(index, now)));
        }
    }

    /// Roughly the bytes that they take.
    pub fn memory(&self) -> usize {
        self.swarms.iter().map(Swarm::memory).sum::<usize>() + size_of_val(&*self.trails)
    }

    /// Uses these vector instructions in place of the processor's widest. The results are the same.
    pub fn use_instructions(&mut self, level: Level) {
        self.level = level;
    }

    /// Whether there is neither a bullet nor a piece of a curved laser.
    pub(super) fn is_at_rest(&self) -> bool {
        self.is_empty() && self.trails.is_empty()
    }

    pub(super) fn swarms_mut(&mut self) -> &mut Swarms {
        &mut self.swarms
    }

    pub(super) fn minds(&self) -> impl Iterator<Item = &Mind> {
        self.swarms.iter().flat_map(|swarm| &swarm.minds)
    }

    pub(super) fn owners_of_steps(&self) -> impl Iterator<Item = ActorId> {
        self.minds().filter(|mind| !mind.script.has_ended()).map(|mind| mind.owner)
    }

    pub(super) fn judge_all(&mut self, judge: impl FnMut(Bullet<&mut Payload>) -> Verdict) {
        self.judge_where(|_| u16::MAX, judge);
    }

    /// `suspects` picks from a block, a bit each. It sees no payloads, so most need not come into the cache.
    pub(super) fn judge_where(
        &mut self,
        suspects: impl Fn(&MotionBlock) -> u16,
        mut judge: impl FnMut(Bullet<&mut Payload>) -> Verdict,
    ) {
        for swarm in self.swarms.iter_mut() {
            // From the last down, so that a removal moves only a bullet that has been dealt with.
            for block in (0..swarm.motion.blocks.len()).rev() {
                let in_use = in_use(swarm.len() - block * LANES);
                for lane in lanes(suspects(&swarm.motion.blocks[block]) & in_use) {
                    let index = block * LANES + lane;
                    if judge(swarm.get_mut(index)) == Verdict::Remove {
                        swarm.remove(index);
                    }
                }
            }
        }
    }

    pub(super) fn mark_as_flown(&mut self) {
        for swarm in self.swarms.iter_mut().filter(|swarm| swarm.has_had_piercing) {
            swarm.payloads.iter_mut().for_each(|payload| payload.has_flown = true);
        }
    }

    /// Removes bullets and pieces of curved lasers, with a spark for some of them.
    ///
    /// `goes` is given the line that each covers, and `gone` the position and velocity of each bullet that went.
    pub(super) fn remove_where(
        &mut self,
        tick: &mut Tick,
        goes: impl Fn(&Payload, Vec2, Vec2) -> bool,
        mut gone: impl FnMut(&mut Tick, Vec2, Vec2),
    ) {
        if !tick.budget.spend((self.len() + self.trails.len()) / 16) {
            return;
        }
        let bullets_per_spark = self.len() / MOST_FIZZLES + 1;
        let mut until_spark = 0;
        self.judge_all(|bullet| {
            if !goes(bullet.payload, bullet.position, bullet.position) {
                return Verdict::Keep;
            }
            if until_spark == 0 {
                until_spark = bullets_per_spark;
                tick.show(EffectKind::Fizzle, bullet.position);
            }
            until_spark -= 1;
            gone(tick, bullet.position, bullet.velocity);
            Verdict::Remove
        });
        self.trails.retain(|piece| !goes(&piece.payload, piece.from, piece.to));
    }

    /// Frees the threads of the bullets that have been removed.
    #[inline]
    pub(super) fn release_threads(&mut self, threads: &mut Threads) {
        for swarm in self.swarms.iter_mut() {
            while let Some(mut script) = swarm.orphans.pop() {
                threads.stop(&mut script);
            }
        }
    }
}

/// The sets of vector instructions that this processor has, with their names, from the widest down.
pub fn instruction_sets() -> impl Iterator<Item = (&'static str, Level)> {
    let sets = [
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx512().map(|set| ("AVX-512", Level::Avx512(set))),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(|set| ("AVX2", Level::Avx2(set))),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(|set| ("SSE4.2", Level::Sse4_2(set))),
        Some(("baseline", Level::baseline())),
    ];
    sets.into_iter().flatten()
}
