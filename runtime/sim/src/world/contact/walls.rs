//! What solid tiles do to the ship and to shots, on a stage that asks for it.

use crate::world::bullets::{Bullets, Source, Verdict};
use crate::world::tick::Tick;
use crate::world::{EffectKind, Player, Terrain};

/// Says whether a wall destroys the ship in this tick.
pub(in crate::world) fn hits_wall(tick: &mut Tick, terrain: Terrain, player: &mut Player) -> bool {
    let ship = tick.ship;
    let is_touching = ship.has_control && terrain.is_touched(&player.hitbox, ship.previous, ship.position);
    let was_touching = std::mem::replace(&mut player.is_in_wall, is_touching);
    if is_touching && !was_touching && player.is_protected() {
        player.ignore_hit(tick, Source::default());
    }
    is_touching && !player.is_protected()
}

/// Removes the bullets that have flown into a wall in this tick.
pub(in crate::world) fn stop_at_walls(tick: &mut Tick, terrain: Terrain, bullets: &mut Bullets) {
    let dt = tick.pace.world.ticks();
    bullets.judge_all(|bullet| match terrain.met_on_way(bullet.position - bullet.velocity * dt, bullet.position) {
        Some(at) => {
            tick.show(EffectKind::Fizzle, at);
            Verdict::Remove
        }
        None => Verdict::Keep,
    });
}
