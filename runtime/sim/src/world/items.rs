//! Pickups and charge zones.

use curtain_shared::model::Pickup;

use super::tick::Tick;
use super::{Cap, Cast, EffectKind, Player, Sound};
use crate::math::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub position: Vec2,
    pub previous: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Pickup(Pickup),
    Zone { radius: f32, speed: f32 },
}

const FALL_SPEED: f32 = 1.5;
/// A pickup this near to the ship flies to it.
const PULL_RADIUS: f32 = 64.0;
const PULL_SPEED: f32 = 6.0;
const COLLECT_RADIUS: f32 = 20.0;

pub(super) fn add(tick: &mut Tick, items: &mut Vec<Item>, kind: ItemKind, position: Vec2) {
    if tick.budget.admits(Cap::Items, items.len() + 1) {
        items.push(Item { kind, position, previous: position });
    }
}

pub(super) fn advance(tick: &mut Tick, items: &mut Vec<Item>, player: &mut Player) {
    let dt = tick.pace.world.ticks();
    items.retain_mut(|item| {
        item.previous = item.position;
        let ship = tick.ship;
        let distance = if ship.has_control { (item.position - ship.position).length() } else { f32::MAX };
        let (speed, radius) = match item.kind {
            ItemKind::Pickup(pickup) if distance <= COLLECT_RADIUS => {
                collect(tick, player, pickup);
                return false;
            }
            ItemKind::Pickup(_) if distance <= PULL_RADIUS => {
                item.position = item.position.towards(ship.position, PULL_SPEED * dt);
                return true;
            }
            ItemKind::Pickup(_) => (FALL_SPEED, COLLECT_RADIUS),
            ItemKind::Zone { radius, speed } => (speed, radius),
        };
        item.position.y += speed * dt;
        item.position.y - radius <= tick.stage.field.size.y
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

fn collect(tick: &mut Tick, player: &mut Player, pickup: Pickup) {
    match pickup {
        Pickup::Score => tick.add_score(tick.game.rules().pickup_score.into()),
        Pickup::Bomb => player.bombs = player.bombs.saturating_add(1),
        Pickup::Life => player.lives = player.lives.saturating_add(1),
        Pickup::Power => {
            player.ranks.power = player.ranks.power.next().unwrap_or(player.ranks.power);
            tick.ship.power = player.ranks.power;
        }
        Pickup::Moonshine => tick.start_slow_time(),
    }
    tick.show(EffectKind::Pickup, tick.ship.position);
    tick.play(Sound::Pickup);
}
