//! Gaining, keeping and spending charge.

use curtain_shared::model::{self, Button, Retention};

use crate::math::Time;
use crate::world::Sound;
use crate::world::tick::Tick;

#[derive(Clone, Copy, Debug, Default)]
pub struct Charge {
    pub points: u32,
    /// `None` for a ship that has no charge.
    pub rules: Option<model::Charge>,
    /// The testers' switch that keeps it at its limit.
    pub stays_full: bool,
    /// The time towards the next point from each source, and since any was at work.
    pub(in crate::world) holding: Time,
    pub(in crate::world) in_zone: Time,
    pub(in crate::world) idle: Time,
    /// Some source has been at work in this tick.
    is_charging: bool,
}

impl Charge {
    pub(super) fn restart(&mut self, rules: Option<model::Charge>) {
        let points = rules.map_or(0, |rules| rules.initial.min(rules.limit));
        *self = Self { points, rules, stays_full: self.stays_full, ..Self::default() };
    }

    pub(in crate::world) fn gain(&mut self, tick: &mut Tick, is_in_zone: impl FnOnce() -> bool) {
        let Some(rules) = self.rules else { return };
        let holding = rules.from_holding && tick.ship.held.has(Button::Shoot);
        let in_zone = rules.zone_delay > 0 && is_in_zone();
        self.is_charging |= holding || in_zone;
        let points = count(&mut self.holding, holding, tick.pace.ship, rules.delay)
            + count(&mut self.in_zone, in_zone, tick.pace.ship, rules.zone_delay);
        self.add(tick, |_| points);
        if self.stays_full {
            self.points = rules.limit;
        }
    }

    pub(in crate::world) fn add(&mut self, tick: &mut Tick, points: impl FnOnce(&model::Charge) -> u32) {
        let Some(rules) = &self.rules else { return };
        let points = points(rules);
        let was_full = self.points >= rules.limit;
        self.is_charging |= points > 0;
        self.points = self.points.saturating_add(points).min(rules.limit);
        if !was_full && self.points == rules.limit {
            tick.play(Sound::Charged);
        }
    }

    pub(in crate::world) fn retain(&mut self, pace: Time) {
        let Some(rules) = self.rules else { return };
        let is_idle = !std::mem::take(&mut self.is_charging);
        let all_if = |is_lost: bool| if is_lost { self.points } else { 0 };
        let lost = match rules.retention {
            Retention::Forever => 0,
            Retention::Never => all_if(is_idle),
            Retention::Lossy(every) => count(&mut self.idle, is_idle, pace, every),
            Retention::Reset(after) => all_if(count(&mut self.idle, is_idle, pace, after) > 0),
        };
        self.points = if self.stays_full { rules.limit } else { self.points.saturating_sub(lost) };
    }

    /// Spends a cost, and says whether it could.
    pub(in crate::world) fn pay(&mut self, cost: u32) -> bool {
        let Some(left) = self.rules.and_then(|rules| rules.spend.pay(self.points, cost)) else { return false };
        self.points = left;
        true
    }
}

/// Runs a timer while `is_running`, and returns how many periods of `every` ticks have ended.
fn count(timer: &mut Time, is_running: bool, pace: Time, every: u32) -> u32 {
    let time = if is_running { *timer + pace } else { Time::ZERO };
    let (periods, left) = time.in_periods(Time::whole(every.clamp(1, 1_000_000)));
    *timer = left;
    periods
}
