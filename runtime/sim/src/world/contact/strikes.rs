//! The ship's shots and lasers that hit enemies.

use super::Targets;
use crate::game::{Game, Parts};
use crate::math::Vec2;
use crate::world::bullets::{Bullet, Bullets, Payload, Verdict};
use crate::world::lasers::PULSE;
use crate::world::player::Charge;
use crate::world::tick::Tick;
use crate::world::{Actor, Cast, EffectKind};

pub(in crate::world) struct Strikes<'a, 'w> {
    pub tick: &'a mut Tick<'w>,
    pub cast: &'a mut Cast,
    pub charge: &'a mut Charge,
}

impl Strikes<'_, '_> {
    pub fn by_shots(&mut self, shots: &mut Bullets, targets: &mut Targets) {
        let dt = self.tick.pace.world.ticks();
        targets.build(self.tick.stage.field.size, self.cast, &shots.cloud(dt));
        if targets.is_empty() {
            return;
        }
        if targets.any_in_reach() {
            shots.judge_where(|block| targets.any_near(&block.halfway(dt)), |shot| self.strike(targets, shot, dt));
        }
        shots.mark_as_flown();
        if self.tick.clock.in_periods(PULSE).1 < self.tick.pace.world {
            for pieces in shots.trails.by_laser() {
                burn(self.tick, self.cast, &pieces[0].payload, &pieces.iter().map(|piece| (piece.from, piece.to)));
            }
        }
    }

    fn strike(&mut self, targets: &Targets, shot: Bullet<&mut Payload>, dt: f32) -> Verdict {
        let game = self.tick.game;
        let middle = shot.halfway(dt);
        let end = shot.position + shot.velocity * dt;
        let payload = shot.payload;
        if !self.tick.budget.spend(0) {
            return Verdict::Keep;
        }
        let mut verdict = Verdict::Keep;
        let mut looked_at = 0;
        let mut shapes = 0;
        let mut looked_for = 0;
        for index in targets.near(middle, &mut looked_at) {
            // Not before the loop, since most shots meet no one and need not have their payloads fetched.
            if payload.is_harmless_at(self.tick.clock) {
                break;
            }
            let enemy = &self.cast[index];
            let from = enemy.local_before(shot.position);
            let to = enemy.local(end);
            let mut touches = |from, to| {
                enemy.body(game).inspect(|_| shapes += 1).any(|shape| shape.is_swept_by(from, to, payload.radius))
            };
            // A shot that flies on counts only as it enters.
            if enemy.health.hp <= 0.0
                || !touches(from, to)
                || payload.piercing && payload.has_flown && touches(from, from)
            {
                continue;
            }
            let is_bound_for_part = |part: usize| {
                looked_for += 1;
                is_on_course(game, &self.cast[part], enemy, (shot.position, shot.velocity), payload)
            };
            let has_parts = enemy.joint.is_some() || enemy.parts.fitted != Parts::NONE;
            if has_parts && !payload.piercing && targets.parts_of(enemy.hull()).any(is_bound_for_part) {
                continue;
            }
            let is_armoured = enemy.traits.armoured;
            let is_hurt = self.cast.hurt(self.tick, index, payload.damage, payload.kind);
            if is_hurt {
                self.tick.results.shots_hit += u64::from(!payload.has_hurt);
                payload.has_hurt = true;
                self.charge.add(self.tick, |rules| rules.per_hit);
            }
            if is_hurt || is_armoured {
                self.tick.show(EffectKind::Hit, end);
                if !(is_hurt && payload.piercing) {
                    verdict = Verdict::Remove;
                    break;
                }
            }
        }
        self.tick.budget.spend((looked_at + shapes + looked_for) / 8);
        verdict
    }
}

/// Whether a shot that is over `beneath` will go on to hurt a part that is drawn above it. It then flies over, or a
/// turret in the middle of a hull could never be hit.
// Inlined, its square root would be taken for every shot that is near an enemy.
#[inline(never)]
fn is_on_course(game: &Game, part: &Actor, beneath: &Actor, (from, velocity): (Vec2, Vec2), shot: &Payload) -> bool {
    if part.layer() <= beneath.layer() || !part.is_target() || !part.health.is_open_to(shot.kind) {
        return false;
    }
    let far = from + velocity.unit() * part.field().length();
    part.body(game).any(|shape| shape.is_swept_by(part.local(from), part.local(far), shot.radius))
}

/// Has a laser that covers these lines hurt each enemy on screen that it touches, once.
pub(in crate::world) fn burn(
    tick: &mut Tick,
    cast: &mut Cast,
    laser: &Payload,
    lines: &(impl ExactSizeIterator<Item = (Vec2, Vec2)> + Clone),
) {
    if laser.is_harmless_at(tick.clock) || !tick.budget.spend(cast.len() * lines.len().div_ceil(4)) {
        return;
    }
    for index in 0..cast.len() {
        let enemy = &cast[index];
        if !enemy.is_target() || !enemy.life.seen {
            continue;
        }
        let is_touched = enemy.body(tick.game).any(|shape| {
            lines.clone().any(|(from, to)| shape.is_swept_by(enemy.local(from), enemy.local(to), laser.radius))
        });
        if is_touched {
            cast.hurt(tick, index, laser.damage, laser.kind);
        }
    }
}
