//! Bullets, stored in columns for the vector unit. Plain ones are kept apart from those that steer or circle.

mod kernels;
mod steering;
mod swarm;
mod volley;

pub(super) use swarm::Flagged;
pub(super) use volley::Volley;

use crate::math::Vec2;
use swarm::Swarm;

/// One side's bullets.
#[derive(Clone)]
pub struct Bullets {
    /// Indexed by [`Flight`].
    swarms: [Swarm; 3],
    level: fearless_simd::Level,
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

impl Default for Bullets {
    fn default() -> Self {
        Self { swarms: Default::default(), level: fearless_simd::Level::new() }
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

    /// Uses only the vector instructions that every processor of this kind has. The results are the same.
    pub fn use_baseline_instructions(&mut self) {
        self.level = fearless_simd::Level::baseline();
    }

    pub(super) fn any_steer(&self) -> bool {
        self.len() > self.plain_len()
    }

    /// How far from the middle of its next step any of them can touch something.
    pub(super) fn reach(&self, dt: f32) -> f32 {
        self.swarms.iter().map(|swarm| swarm.reach(dt)).fold(0.0, f32::max)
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
