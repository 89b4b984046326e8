//! Bullets, stored in columns for the vector unit. Plain ones are kept apart from those that steer or circle.

mod kernels;
mod steering;
mod swarm;
mod volley;

pub(super) use swarm::Flagged;
pub(super) use volley::Volley;

use fearless_simd::Level;

use crate::math::Vec2;
use swarm::Swarm;

/// One side's bullets.
#[derive(Clone)]
pub struct Bullets {
    /// Indexed by [`Flight`].
    swarms: [Swarm; 3],
    level: Level,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flight {
    Plain,
    Steered,
    Circling,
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
    /// An index into the game's sprites, or `u32::MAX` for none.
    pub sprite: u32,
    pub radius: f32,
    pub damage: f32,
    pub source: Source,
    pub kind: u8,
    pub piercing: bool,
    /// An enemy's bullet has scored its graze; a ship's has had its first tick.
    pub(super) grazed: bool,
    pub(super) has_hit: bool,
}

/// Who is behind a bullet or a crash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// An index into the stage's events.
    pub generator: Option<u32>,
    /// An index into the game's emitters, or `None` for a crash.
    pub emitter: Option<u32>,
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

impl<P> Bullet<P> {
    /// The middle of its next step.
    pub(super) fn halfway(&self, dt: f32) -> Vec2 {
        self.position + self.velocity * (dt * 0.5)
    }
}

impl Default for Bullets {
    fn default() -> Self {
        Self { swarms: Default::default(), level: Level::new() }
    }
}

impl Bullets {
    pub fn len(&self) -> usize {
        self.swarms.iter().map(Swarm::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many of them take the fast path.
    pub fn plain_len(&self) -> usize {
        self.swarms[Flight::Plain as usize].len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Bullet<&Payload>> {
        self.swarms.iter().flat_map(Swarm::iter)
    }

    /// Roughly the bytes that they take.
    pub fn memory(&self) -> usize {
        self.swarms.iter().map(Swarm::memory).sum()
    }

    /// Uses these vector instructions in place of the processor's widest. The results are the same.
    pub fn use_instructions(&mut self, level: Level) {
        self.level = level;
    }

    pub(super) fn any_steer(&self) -> bool {
        self.len() > self.plain_len()
    }

    /// How far from the middle of its next step any of them can touch something, along each axis.
    pub(super) fn reach(&self, dt: f32) -> Vec2 {
        self.swarms.iter().filter(|swarm| swarm.len() > 0).map(|swarm| swarm.reach(dt)).fold(Vec2::ZERO, Vec2::max)
    }

    /// Moves them all, removes those that have left the playfield, and has `judge` look at those near the ship.
    pub(super) fn advance(
        &mut self,
        playfield: Vec2,
        dt: f32,
        near: Option<Near>,
        flagged: &mut Vec<Flagged>,
        mut judge: impl FnMut(Vec2, Vec2, &mut Payload) -> Verdict,
    ) {
        for swarm in self.swarms.iter_mut().filter(|swarm| swarm.len() > 0) {
            swarm.advance(self.level, playfield, dt, near, flagged, &mut judge);
        }
    }

    pub(super) fn judge_all(&mut self, mut judge: impl FnMut(Bullet<&mut Payload>) -> Verdict) {
        for swarm in &mut self.swarms {
            for index in (0..swarm.len()).rev() {
                if judge(swarm.get_mut(index)) == Verdict::Remove {
                    swarm.remove(index);
                }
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
