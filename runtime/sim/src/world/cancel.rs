//! Removing the enemies' fire, and turning it into items.

use super::bullets::Payload;
use super::happenings::Subject;
use super::systems::Weapons;
use super::tick::Tick;
use super::{ActorId, Item, Side, items};
use crate::game::{ItemId, Trigger};
use crate::math::{Vec2, passes_within};

#[derive(Clone, Copy)]
pub(super) struct Cancel {
    /// Where it comes from.
    pub at: Vec2,
    pub reach: Reach,
    pub into: Option<ItemId>,
}

#[derive(Clone, Copy)]
pub(super) enum Reach {
    All,
    Within(f32),
    FiredBy(ActorId),
}

impl Cancel {
    /// Whether it takes something that covers this line.
    #[inline]
    fn takes(self, payload: &Payload, from: Vec2, to: Vec2) -> bool {
        let is_reached = match self.reach {
            Reach::All => true,
            Reach::Within(radius) => passes_within(from - self.at, to - self.at, radius),
            Reach::FiredBy(firer) => payload.firer == firer.number() || payload.hull == firer.number(),
        };
        is_reached && !payload.resists
    }
}

impl Weapons<'_> {
    pub fn cancel(&mut self, tick: &mut Tick, items: &mut Vec<Item>, cancel: Cancel) {
        let mut count = 0;
        let goes = |payload: &Payload, from, to| cancel.takes(payload, from, to);
        self.enemy_bullets.remove_where(tick, goes, |tick, position, velocity| {
            count += 1;
            if let Some(item) = cancel.into {
                items::throw(tick, items, item, position, velocity.unit());
            }
        });
        self.lasers.retain(|laser| laser.side == Side::Ship || !goes(&laser.payload, laser.origin, laser.tip()));
        if count > 0 {
            tick.happen(Trigger::Cancel, Subject { count, ..Subject::at(cancel.at) });
        }
    }

    /// Removes all of it, for a ship that has waited long enough to respawn. No rule hears of that.
    pub fn remove_enemy_fire(&mut self, tick: &mut Tick) {
        self.enemy_bullets.remove_where(tick, |_, _, _| true, |_, _, _| {});
        self.lasers.retain(|laser| laser.side == Side::Ship);
    }
}
