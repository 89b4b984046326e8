//! Pickups and charge zones.

use curtain_shared::limits;
use curtain_shared::model::Pickup;

use super::{Cap, EffectKind, Sound, World};
use crate::Game;
use crate::math::{Vec2, ticks};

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
/// A pickup this near to the ship flies to it, at this speed.
const PULL: (f32, f32) = (64.0, 6.0);
const COLLECT_RADIUS: f32 = 20.0;

impl World {
    pub(super) fn add_item(&mut self, kind: ItemKind, position: Vec2) {
        if self.within(self.items.len() < limits::ITEMS, Cap::Items) {
            self.items.push(Item { kind, position, previous: position });
        }
    }

    pub(super) fn move_items(&mut self, game: &Game) {
        let (ship, dt) = (self.ship_position(), ticks(self.pace.world));
        for index in (0..self.items.len()).rev() {
            let item = &mut self.items[index];
            item.previous = item.position;
            let distance = if self.ship.has_control() { (item.position - ship).length() } else { f32::MAX };
            let radius = match item.kind {
                ItemKind::Pickup(pickup) if distance <= COLLECT_RADIUS => {
                    self.items.remove(index);
                    self.collect(game, pickup);
                    continue;
                }
                ItemKind::Pickup(_) if distance <= PULL.0 => {
                    item.position = item.position.towards(ship, PULL.1 * dt);
                    continue;
                }
                ItemKind::Pickup(_) => {
                    item.position.y += FALL_SPEED * dt;
                    COLLECT_RADIUS
                }
                ItemKind::Zone { radius, speed } => {
                    item.position.y += speed * dt;
                    radius
                }
            };
            if item.position.y - radius > game.playfield.y {
                self.items.remove(index);
            }
        }
    }

    fn collect(&mut self, game: &Game, pickup: Pickup) {
        let ship = &mut self.ship;
        match pickup {
            Pickup::Score => self.add_score(game, game.rules().pickup_score.into()),
            Pickup::Bomb => ship.bombs = ship.bombs.saturating_add(1),
            Pickup::Life => ship.lives = ship.lives.saturating_add(1),
            Pickup::Power => ship.ranks.power = ship.ranks.power.next().unwrap_or(ship.ranks.power),
            Pickup::Moonshine => self.start_slow_time(game),
        }
        self.show(EffectKind::Pickup, self.ship_position());
        self.play(Sound::Pickup);
    }
}
