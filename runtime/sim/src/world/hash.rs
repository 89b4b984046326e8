//! A fingerprint of the world, for telling whether two runs agree.

use xxhash_rust::xxh3::Xxh3Default;

use super::World;
use crate::math::Vec2;

impl World {
    /// Covers what decides the game, and leaves out indices that an unrelated edit would shift.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        let mut add = |numbers: &[u64]| numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
        // Adding zero turns -0 into 0.
        let point = |at: Vec2| u64::from((at.x + 0.0).to_bits()) << 32 | u64::from((at.y + 0.0).to_bits());
        let (ship, results) = (&self.ship, &self.results);
        add(&[self.tick.into(), self.scroll.stage_y as u64, self.scroll.top as u64, self.slow_time.into()]);
        add(&[ship.lives, ship.bombs, ship.autobombs, ship.moonshine, ship.charge, ship.grace].map(u64::from));
        add(&[results.score, results.grazes, results.bullets_fired, results.shots_fired, results.outcome as u64]);
        add(&[self.scroll.active.len() as u64]);
        for actor in &self.actors {
            add(&[point(actor.position), actor.hp.to_bits().into(), actor.state as u64, actor.state_time.into()]);
        }
        for laser in &self.lasers {
            add(&[point(laser.origin), point(laser.tip()), laser.age.into()]);
        }
        self.items.iter().for_each(|item| add(&[point(item.position)]));
        for bullets in [&self.enemy_bullets, &self.ship_bullets] {
            let fold = |sum: u64, at: u64| (sum.rotate_left(23) ^ at).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            add(&[bullets.iter().map(|bullet| point(bullet.position)).fold(0, fold)]);
        }
        hasher.digest()
    }
}
