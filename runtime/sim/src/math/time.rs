//! Game time.

use std::ops::{Add, AddAssign, Sub, SubAssign};

/// A moment or a stretch of time, in thousandths of a tick, so that slowed time still adds up exactly.
///
/// Sums stop at [`Time::NEVER`], and differences at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u32);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const TICK: Self = Self(1000);
    pub const NEVER: Self = Self(u32::MAX);

    pub const fn whole(ticks: u32) -> Self {
        Self(ticks.saturating_mul(Self::TICK.0))
    }

    /// The nearest time to a number of ticks. A negative one is zero.
    pub fn of(ticks: f32) -> Self {
        Self((f64::from(ticks) * 1000.0 + 0.5) as u32)
    }

    pub fn ticks(self) -> f32 {
        self.0 as f32 / 1000.0
    }

    /// The time from an earlier moment to this one, unless that moment is later.
    pub fn since(self, earlier: Self) -> Option<Self> {
        self.0.checked_sub(earlier.0).map(Self)
    }

    /// How many whole periods fit in it, and what is left over.
    pub fn in_periods(self, period: Self) -> (u32, Self) {
        (self.0 / period.0, Self(self.0 % period.0))
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
