//! Gaining, keeping and spending charge.

use curtain_shared::model::{Button, Charge, Retention};

use super::{ItemKind, Sound, World};
use crate::Game;
use crate::math::{Millis, TICK};

/// The time towards the next point, and since the last.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Charging {
    holding: Millis,
    in_zone: Millis,
    idle: Millis,
    /// Some source has been at work in this tick.
    active: bool,
}

impl World {
    pub fn charge_rules<'g>(&self, game: &'g Game) -> Option<&'g Charge> {
        game.ships[self.ship.kind?].charge.as_ref()
    }

    pub(super) fn gain_charge(&mut self, game: &Game) {
        let Some(rules) = self.charge_rules(game).filter(|_| self.ship.has_control()) else { return };
        let holding = rules.from_holding && self.ship.buttons[0].has(Button::Shoot);
        let in_zone = rules.zone_delay > 0 && self.is_in_zone(game);
        let (charging, pace) = (&mut self.ship.charging, self.pace.ship);
        charging.active |= holding || in_zone;
        let points = count(&mut charging.holding, holding, pace, rules.delay)
            + count(&mut charging.in_zone, in_zone, pace, rules.zone_delay);
        self.add_charge(game, |_| points);
        if self.ship.full_charge {
            self.ship.charge = rules.limit;
        }
    }

    pub(super) fn add_charge(&mut self, game: &Game, points: impl FnOnce(&Charge) -> u32) {
        let Some(rules) = self.charge_rules(game) else { return };
        let (points, before) = (points(rules), self.ship.charge);
        self.ship.charging.active |= points > 0;
        self.ship.charge = before.saturating_add(points).min(rules.limit);
        if before < rules.limit && self.ship.charge == rules.limit {
            self.play(Sound::Charged);
        }
    }

    /// Runs after the ship's transitions, so that a release has had its turn.
    pub(super) fn retain_charge(&mut self, game: &Game) {
        let Some(rules) = self.charge_rules(game).filter(|_| self.ship.has_control()) else { return };
        let (charging, pace) = (&mut self.ship.charging, self.pace.ship);
        let idle = !std::mem::take(&mut charging.active);
        let lost = match rules.retention {
            Retention::Forever => 0,
            Retention::Never => u32::MAX * u32::from(idle),
            Retention::Lossy(every) => count(&mut charging.idle, idle, pace, every),
            Retention::Reset(after) => u32::MAX * count(&mut charging.idle, idle, pace, after).min(1),
        };
        self.ship.charge = if self.ship.full_charge { rules.limit } else { self.ship.charge.saturating_sub(lost) };
    }

    /// Spends the ship's charge, if it has enough. Only the ship has any.
    pub(super) fn pay(&mut self, game: &Game, actor: usize, cost: u32) -> bool {
        let rules = || self.charge_rules(game).filter(|_| actor == 0);
        cost == 0
            || rules()
                .and_then(|rules| rules.spend.pay(self.ship.charge, cost))
                .map(|left| self.ship.charge = left)
                .is_some()
    }

    fn is_in_zone(&self, game: &Game) -> bool {
        let ship = self.ship_position();
        let zones = self.items.iter().filter_map(|item| match item.kind {
            ItemKind::Zone { radius, .. } => Some((item.position, radius)),
            ItemKind::Pickup(_) => None,
        });
        let mut zones = zones.chain(self.enemies().map(|enemy| (enemy.position, enemy.zone_radius(game))));
        zones.any(|(at, radius)| radius > 0.0 && (at - ship).length() <= radius)
    }
}

/// Runs a timer while `running`, and returns how many periods of `every` ticks have ended.
fn count(timer: &mut Millis, running: bool, pace: Millis, every: u32) -> u32 {
    let (time, period) = (if running { *timer + pace } else { 0 }, every.clamp(1, 1_000_000) * TICK);
    *timer = time % period;
    time / period
}
