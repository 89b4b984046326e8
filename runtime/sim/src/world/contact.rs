//! What happens when things touch: bullets and the ship, shots and enemies, and bodies.

use super::actor::counts_in_results;
use super::bullets::{Bullet, Near, Payload, Source, Verdict};
use super::targets::Targets;
use super::{Actor, EffectKind, Side, Sound, World};
use crate::game::{Game, TOUCH_DAMAGE};
use crate::math::{Shape, Vec2, passes_within, ticks};

impl World {
    pub(super) fn move_enemy_bullets(&mut self, game: &Game) {
        if self.enemy_bullets.is_empty() {
            return;
        }
        let (ship, dt) = (&self.actors[0], ticks(self.pace.world));
        let (position, previous, hitbox, graze_radius) =
            (ship.position, ship.previous, self.ship.hitbox, self.ship.graze_radius);
        self.steer_bullets(game, Side::Enemy, Some(position));

        let radius =
            graze_radius.max((hitbox.offset.abs() + hitbox.extent()).length()) + (position - previous).length();
        let near = self.ship.has_control().then_some(Near { position, radius });
        let protected = self.ship.is_protected();
        let (mut grazes, mut hits, mut culprit) = (0, 0, None);
        self.enemy_bullets.advance(game.playfield, dt, near, &mut self.scratch.flagged, |at, velocity, payload| {
            let (from, to) = (at - velocity * dt - previous, at - position);
            // Passing through a protected ship counts once, and leaves the bullet as deadly as it was.
            if !(protected && payload.has_hit) && hitbox.is_swept_by(from, to, payload.radius) {
                (payload.has_hit, hits, culprit) = (true, hits + 1, Some(payload.source));
                return if protected { Verdict::Keep } else { Verdict::Remove };
            }
            if !payload.grazed && passes_within(from, to, graze_radius + payload.radius) {
                (payload.grazed, grazes) = (true, grazes + 1);
            }
            Verdict::Keep
        });

        if grazes > 0 {
            self.results.grazes += u64::from(grazes);
            self.add_score(game, u64::from(grazes) * u64::from(game.rules().graze_score));
            self.add_charge(game, |rules| rules.per_graze.saturating_mul(grazes));
            self.show(EffectKind::Graze, position);
            self.play(Sound::Graze);
        }
        match culprit {
            Some(source) if protected => (0..hits).for_each(|_| self.ignore_hit(source)),
            Some(source) => self.shoot_down(game, source),
            None => {}
        }
    }

    pub(super) fn move_ship_bullets(&mut self, game: &Game) {
        if self.ship_bullets.is_empty() {
            return;
        }
        let dt = ticks(self.pace.world);
        let target = self.ship_bullets.any_steer().then(|| self.target_of(Side::Ship, self.ship_position())).flatten();
        self.steer_bullets(game, Side::Ship, target);
        // Shots hit before they move, by the way that they are about to go, so that one at the edge still counts.
        let mut targets = std::mem::take(&mut self.scratch.targets);
        targets.build(game, &self.actors, self.ship_bullets.reach(dt));
        if !targets.is_empty() {
            let mut shots = std::mem::take(&mut self.ship_bullets);
            shots.judge_all(|shot| {
                let is_new = !std::mem::replace(&mut shot.payload.grazed, true);
                let is_near = targets.any_near(shot.halfway(dt));
                if is_near { self.strike(game, &targets, shot, is_new, dt) } else { Verdict::Keep }
            });
            self.ship_bullets = shots;
        }
        self.scratch.targets = targets;
        self.ship_bullets.advance(game.playfield, dt, None, &mut self.scratch.flagged, |_, _, _| Verdict::Keep);
    }

    fn strike(&mut self, game: &Game, targets: &Targets, shot: Bullet<&mut Payload>, is_new: bool, dt: f32) -> Verdict {
        let (middle, end) = (shot.halfway(dt), shot.position + shot.velocity * dt);
        let payload = shot.payload;
        let (mut verdict, mut steps, mut shapes) = (Verdict::Keep, 0, 0);
        if self.work > curtain_shared::limits::WORK_PER_TICK {
            return verdict;
        }
        for index in targets.near(middle, &mut steps) {
            let enemy = &self.actors[index];
            let (from, to) = (shot.position - enemy.previous, end - enemy.position);
            let mut touches = |from, to| {
                enemy.body(game).inspect(|_| shapes += 1).any(|shape| shape.is_swept_by(from, to, payload.radius))
            };
            // A shot that flies on counts only as it enters.
            if enemy.hp <= 0.0 || !touches(from, to) || payload.piercing && !is_new && touches(from, from) {
                continue;
            }
            let armoured = enemy.values.is_on(game.common.armoured);
            let hurt = self.hurt(game, index, payload.damage, payload.kind);
            if hurt {
                self.results.shots_hit += u64::from(!std::mem::replace(&mut payload.has_hit, true));
                self.add_charge(game, |rules| rules.per_hit);
            }
            if hurt || armoured {
                self.show(EffectKind::Hit, end);
                if !(hurt && payload.piercing) {
                    verdict = Verdict::Remove;
                    break;
                }
            }
        }
        if steps + shapes >= 8 {
            self.afford((steps + shapes) / 8);
        }
        verdict
    }

    /// Enemies that touch the ship, and actors on its side that touch enemies.
    pub(super) fn crash(&mut self, game: &Game) {
        for index in 1..self.actors.len() {
            let (actor, ship) = (&self.actors[index], &self.actors[0]);
            if actor.side == Side::Ship {
                self.ram(game, index);
                continue;
            }
            let touching = self.ship.has_control() && !actor.gone && touches(game, actor, ship, &self.ship.hitbox);
            let source = Source { generator: actor.generator.map(|event| event as u32), emitter: None };
            let actor = &mut self.actors[index];
            let was_touching = std::mem::replace(&mut actor.touching_ship, touching);
            if !touching || actor.harmless {
                continue;
            }
            if !self.ship.is_protected() {
                let (survives, counts) = (actor.boss, counts_in_results(game, actor));
                self.lose_life(game, source);
                if !survives {
                    self.results.enemies_crashed += u32::from(counts);
                    self.explode(game, index);
                }
            } else if !was_touching {
                self.ignore_hit(source);
            }
        }
    }

    fn ram(&mut self, game: &Game, index: usize) {
        let damage = self.actors[index].get(game.common.touch_damage);
        let tests = || self.actors.len() * self.actors[index].body(game).count().max(1);
        if damage <= 0.0 || self.actors[index].gone || !self.afford(tests() as u32) {
            return;
        }
        let rammer = &self.actors[index];
        let is_met =
            |enemy: &Actor| enemy.is_target() && rammer.body(game).any(|shape| touches(game, enemy, rammer, &shape));
        if let Some(enemy) = self.actors.iter().position(is_met) {
            self.hurt(game, enemy, damage, TOUCH_DAMAGE);
            self.explode(game, index);
        }
    }
}

/// Whether `shape`, on `other`, has touched `actor` during this tick.
fn touches(game: &Game, actor: &Actor, other: &Actor, shape: &Shape) -> bool {
    let (from, to): (Vec2, Vec2) = (other.previous - actor.previous, other.position - actor.position);
    actor.body(game).any(|own| own.grown_by(shape).is_swept_by(from, to, 0.0))
}
