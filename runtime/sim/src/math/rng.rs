//! Random numbers.

use super::Vec2;

/// The `SplitMix64` generator. It is written out here because replays depend on its exact numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rng(pub u64);

impl Rng {
    /// A stream of its own for each `key`.
    pub fn fork(self, key: u64) -> Self {
        Self(Self(self.0 ^ Self(key).bits()).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

impl Dice for Rng {
    fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }
}

/// A source of random draws.
pub trait Dice {
    /// From 0 up to 1.
    fn unit(&mut self) -> f32;

    fn between(&mut self, from: f32, to: f32) -> f32 {
        from + self.unit() * (to - from)
    }

    /// Evenly within a circle.
    fn within(&mut self, radius: f32) -> Vec2 {
        Vec2::from_degrees(self.unit() * 360.0) * (self.unit().sqrt() * radius)
    }
}
