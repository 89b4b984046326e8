//! Bullets that turn, home, circle, split or run out.

use fearless_simd::dispatch;

use super::swarm::{LANES, Motion, Script, Steering, in_use, lanes, room_for};
use super::{Bullets, Flight, Volley, kernels};
use crate::Game;
use crate::math::{Rng, Vec2, ticks, vec2};
use crate::world::{EffectKind, Side, World};

/// How many of the removed bullets leave a spark.
const MOST_FIZZLES: usize = 200;

impl World {
    pub(super) fn bullets_mut(&mut self, side: Side) -> &mut Bullets {
        if side == Side::Enemy { &mut self.enemy_bullets } else { &mut self.ship_bullets }
    }

    pub(in crate::world) fn clear_enemy_bullets(&mut self) {
        let mut bullets = std::mem::take(&mut self.enemy_bullets);
        for bullet in bullets.iter().step_by(bullets.len() / MOST_FIZZLES + 1) {
            self.show(EffectKind::Fizzle, bullet.position);
        }
        bullets.swarms.iter_mut().for_each(super::Swarm::clear);
        self.enemy_bullets = bullets;
        self.lasers.retain(|laser| laser.side == Side::Ship);
    }

    /// Deals with the bullets whose time is up, and sets this tick's velocities.
    pub(in crate::world) fn steer_bullets(&mut self, game: &Game, side: Side, target: Option<Vec2>) {
        if !self.bullets_mut(side).any_steer() {
            return;
        }
        let (mut flagged, millis) = (std::mem::take(&mut self.scratch.flagged), self.pace.world as f32);
        for flight in [Flight::Circling, Flight::Steered] {
            let Bullets { swarms, level } = self.bullets_mut(side);
            let swarm = &mut swarms[flight as usize];
            let (len, room) = (swarm.len(), room_for(&mut flagged, swarm.motion.len()));
            let count = dispatch!(*level, simd => kernels::find_expired(simd, &swarm.steering, room));
            for found in flagged[..count].iter().rev() {
                let first = found.block as usize * LANES;
                for lane in lanes(found.done & in_use(len - first)) {
                    self.expire(game, side, flight, first + lane, target);
                }
            }
        }
        self.scratch.flagged = flagged;
        // Only now, so that what a split has just made is steered from its first tick.
        let Bullets { swarms: [_, steering @ ..], level } = self.bullets_mut(side);
        for swarm in steering {
            dispatch!(*level, simd => kernels::steer(simd, &mut swarm.motion, &mut swarm.steering, millis, target));
        }
        self.circle(side);
    }

    fn expire(&mut self, game: &Game, side: Side, flight: Flight, index: usize, target: Option<Vec2>) {
        let swarm = &mut self.bullets_mut(side).swarms[flight as usize];
        let Script { split, flip, owner, circle, seed } = std::mem::take(&mut swarm.scripts[index]);
        let [x, y, .., turn, _, time] = Steering::lane(&swarm.steering, index);
        // In slow time its end can fall between two ticks.
        let late = -time / 1000.0;
        let heading = match flight {
            Flight::Circling => Vec2::from_degrees(circle[1] - circle[2] * late),
            _ => vec2(x, y).turned(Vec2::from_degrees(-turn.to_degrees() * late)),
        };
        let ended = swarm.get_mut(index);
        let (origin, source) = (ended.position - ended.velocity * late, ended.payload.source);
        swarm.remove(index);
        let Some((split, values)) = split else { return self.show(EffectKind::Fizzle, origin) };
        let split = &game.splits[split];
        let heading = target.filter(|_| values.is_on(split.aim)).map_or(heading, |target| target - origin);
        let angle = vec2(heading.x * flip, heading.y).degrees() + values.get(split.angle);
        let (shape, bullet, values) = (&split.shape, &split.bullet, &values);
        let volley = Volley {
            values,
            shape,
            bullet,
            side,
            source,
            owner,
            origin,
            angle,
            flip,
            number: 0,
            layers: 1,
            layer_speed: 0.0,
            late,
        };
        self.fire_bullets(game, &volley, &mut Rng(seed));
    }

    /// Gives each circling bullet the velocity that takes it to its next place around its owner.
    fn circle(&mut self, side: Side) {
        let dt = ticks(self.pace.world);
        let mut swarm = std::mem::take(&mut self.bullets_mut(side).swarms[Flight::Circling as usize]);
        for index in (0..swarm.len()).rev() {
            let Script { owner, circle: [radius, angle, turn], .. } = &mut swarm.scripts[index];
            let Some(owner) = self.find_actor(*owner).filter(|owner| *owner > 0 || self.ship.has_control()) else {
                swarm.remove(index);
                continue;
            };
            *angle = (*angle + *turn * dt) % 360.0;
            // An enemy moves after its bullets do, so they go to where it is about to be.
            let actor = &self.actors[owner];
            let lead = if owner == 0 { Vec2::ZERO } else { actor.position - actor.previous };
            let goal = actor.position + lead + Vec2::from_degrees(*angle) * *radius;
            let [x, y, _, _, margin] = Motion::lane(&swarm.motion, index);
            let velocity = (goal - vec2(x, y)) * (1.0 / dt);
            Motion::set_lane(&mut swarm.motion, index, [x, y, velocity.x, velocity.y, margin]);
        }
        self.bullets_mut(side).swarms[Flight::Circling as usize] = swarm;
    }
}
