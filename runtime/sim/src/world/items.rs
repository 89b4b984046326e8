//! Items and charge zones.

use super::happenings::{Happening, Subject};
use super::tick::Tick;
use super::{Cap, Cast};
use crate::game::{self, ItemId, Trigger};
use crate::math::{Dice, Time, Vec2, vec2};

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub position: Vec2,
    pub previous: Vec2,
    /// What is left of the throw that it appeared with.
    pub(super) throw: Vec2,
    /// The world's time from which it flies to the ship.
    pub(super) flies_at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Pickup(ItemId),
    Zone { radius: f32, speed: f32 },
}

/// The speed that a throw loses in each tick.
const DRAG: f32 = 0.1;
/// Items that are dropped together lie on a spiral, about this far apart.
const SPACING: f32 = 14.0;
const GOLDEN_ANGLE: f32 = 137.508;

impl Item {
    /// Whether it will come to the ship by itself.
    pub fn is_bound_for_ship(&self) -> bool {
        self.flies_at != Time::NEVER
    }

    /// Moves one that is not drawn to the ship.
    fn drift(&mut self, kind: &game::Item, dt: f32, width: f32) {
        self.position.y += kind.fall * dt;
        if self.throw != Vec2::ZERO {
            self.position += self.throw * dt;
            self.position.x = self.position.x.clamp(0.0, width);
            self.throw = self.throw.towards(Vec2::ZERO, DRAG * dt);
        }
    }
}

pub(super) fn add_zone(tick: &mut Tick, items: &mut Vec<Item>, radius: f32, speed: f32, position: Vec2) {
    if tick.budget.admits(Cap::Items, items.len() + 1) {
        let kind = ItemKind::Zone { radius, speed };
        items.push(Item { kind, position, previous: position, throw: Vec2::ZERO, flies_at: Time::NEVER });
    }
}

/// Adds items around a place. Those that scatter are thrown at random.
pub(super) fn drop(tick: &mut Tick, items: &mut Vec<Item>, id: ItemId, count: u32, at: Vec2) {
    let mut rng = tick.seed.fork(u64::from(tick.number) << 32 | items.len() as u64);
    for index in 0..count {
        let offset = Vec2::from_degrees(index as f32 * GOLDEN_ANGLE) * (SPACING * (index as f32).sqrt());
        if !tick.budget.spend(1) || !throw(tick, items, id, at + offset, rng.within(1.0)) {
            return;
        }
    }
}

/// Adds an item, which is thrown along `way` if it scatters. Says whether there was room for it.
#[inline]
pub(super) fn throw(tick: &mut Tick, items: &mut Vec<Item>, id: ItemId, position: Vec2, way: Vec2) -> bool {
    let kind = &tick.game.items[id];
    let has_room = tick.budget.admits(Cap::Items, items.len() + 1);
    if has_room {
        let throw = way * kind.scatter;
        let flies_at = tick.clock + kind.flies_after;
        items.push(Item { kind: ItemKind::Pickup(id), position, previous: position, throw, flies_at });
    }
    has_room
}

pub(super) fn pull_all(tick: &mut Tick, items: &mut [Item]) {
    if !tick.ship.has_control || !tick.budget.spend(items.len() / 16) {
        return;
    }
    for item in items.iter_mut().filter(|item| matches!(item.kind, ItemKind::Pickup(_))) {
        item.flies_at = item.flies_at.min(tick.clock);
    }
}

/// Calls in the items that a cleared stage waits for, and says whether there are any.
pub(super) fn call_in_last(tick: &Tick, items: &mut [Item]) -> bool {
    let mut is_any_left = false;
    for item in items {
        if let ItemKind::Pickup(id) = item.kind
            && (item.is_bound_for_ship() || !tick.game.items[id].left_behind)
        {
            item.flies_at = item.flies_at.min(tick.clock);
            is_any_left = true;
        }
    }
    is_any_left
}

pub(super) fn advance(tick: &mut Tick, items: &mut Vec<Item>) {
    let game = tick.game;
    let field = tick.stage.field.size;
    let ship = tick.ship;
    let dt = tick.pace.world.ticks();
    items.retain_mut(|item| {
        item.previous = item.position;
        let id = match item.kind {
            ItemKind::Pickup(id) => id,
            ItemKind::Zone { radius, speed } => {
                item.position.y += speed * dt;
                return item.position.y - radius <= field.y;
            }
        };
        let kind = &game.items[id];
        let distance = (item.position - ship.position).length();
        if ship.has_control && distance <= kind.radius {
            // The item has its own actions, whether or not any rule reacts.
            let subject = Subject { item: Some(id), ..Subject::at(ship.position) };
            tick.happenings.push(Happening { trigger: Trigger::Collect, subject });
            return false;
        }
        if ship.has_control && (distance <= kind.pull_radius || item.flies_at <= tick.clock) {
            item.position = item.position.towards(ship.position, kind.fly_speed * dt);
            return true;
        }
        item.drift(kind, dt, field.x);
        let will_return = ship.has_control && item.is_bound_for_ship();
        let is_missed = item.position.y - kind.radius > field.y && !will_return;
        if is_missed {
            tick.happen(Trigger::Miss, Subject { item: Some(id), ..Subject::at(vec2(item.position.x, field.y)) });
        }
        !is_missed
    });
}

pub(super) fn is_in_zone(ship: Vec2, items: &[Item], cast: &Cast) -> bool {
    let placed = items.iter().filter_map(|item| match item.kind {
        ItemKind::Zone { radius, .. } => Some((item.position, radius)),
        ItemKind::Pickup(_) => None,
    });
    let of_enemies =
        cast.iter().filter(|actor| actor.is_enemy()).map(|enemy| (enemy.position, enemy.traits.zone_radius));
    placed.chain(of_enemies).any(|(at, radius)| radius > 0.0 && (at - ship).length() <= radius)
}
