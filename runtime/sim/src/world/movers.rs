//! How actors move.

use curtain_shared::model::Anchor;

use super::{Actor, World};
use crate::game::{Game, Mover, Number, Offset};
use crate::math::{Millis, Vec2, catmull_rom, millis, ticks, vec2};

/// Nothing gets farther from the playfield than this, so that every position stays finite.
const FAR: Vec2 = vec2(1e6, 1e6);
/// An easing mover covers at most this part of the way that is left in a tick.
const EASING: f32 = 0.06;

impl World {
    /// Sets the course as a state begins.
    pub(super) fn begin_motion(&mut self, game: &Game, index: usize) {
        let actor = &mut self.actors[index];
        (actor.motion.entry, actor.motion.arrived) = (actor.position, false);
        let (actor, mut rng) = (&self.actors[index], self.actors[index].rng);
        let mut motion = actor.motion;
        let to_target = || self.target_of(actor.side, actor.position).map(|target| (target - actor.position).unit());
        match actor.state(game).mover {
            Mover::Straight { angle, aim, .. } => {
                motion.course =
                    actor.values.is_on(aim).then(to_target).flatten().unwrap_or_else(|| actor.direction(angle));
            }
            Mover::Bounce { angle, .. } | Mover::Sine { angle, .. } => motion.course = actor.direction(angle),
            Mover::Chase { .. } => motion.course = (actor.position - actor.previous).unit(),
            Mover::Path { path, .. } if motion.path != Some(path) => (motion.path, motion.progress) = (Some(path), 0.0),
            Mover::Orbit { around, .. } => {
                motion.angle = (actor.position - self.anchor(game, actor, around)).unit().degrees();
            }
            Mover::Teleport { from, offset, scatter, .. } => {
                let scatter = actor.mirrored(rng.within(actor.get(scatter)));
                motion.course = self.anchor(game, actor, from) + actor.offset(offset) + scatter;
            }
            Mover::Wander { from, to, .. } => motion.course = random_point(game, actor, &mut rng, from, to),
            _ => {}
        }
        (self.actors[index].motion, self.actors[index].rng) = (motion, rng);
    }

    pub(super) fn move_actor(&mut self, game: &Game, index: usize, pace: Millis, fresh: bool) {
        let actor = &mut self.actors[index];
        let mover = &actor.state(game).mover;
        actor.previous = actor.position;
        if (actor.ground || matches!(mover, Mover::RideMap)) && !fresh {
            actor.position.y += self.scroll.step;
            actor.motion.home.y += self.scroll.step;
            actor.motion.entry.y += self.scroll.step;
        }
        let dt = ticks(pace);
        let position = match *mover {
            Mover::Hold | Mover::RideMap => return,
            // A ground enemy stays on its tile, whatever path its class has.
            Mover::Path { .. } if actor.ground => return,
            Mover::Path { path, speed, constant } => {
                let next = follow_path(game, actor, path, if fresh { 0.0 } else { actor.get(speed) * dt }, constant);
                if fresh {
                    (actor.previous, actor.motion.home) = (next, next);
                }
                next
            }
            Mover::Straight { speed, acceleration, .. } => {
                let speed = actor.get(speed) + actor.get(acceleration) * (ticks(actor.state_time) + dt * 0.5);
                actor.position + actor.motion.course * (speed * dt)
            }
            Mover::Bounce { speed, .. } => bounce(game, actor, actor.get(speed) * dt),
            Mover::Sine { speed, amplitude, period, .. } => {
                let (time, course) = (ticks(actor.state_time) + dt, actor.motion.course);
                let swing = Vec2::from_degrees(360.0 * time / actor.get(period).max(1.0)).y * actor.get(amplitude);
                actor.motion.entry + course * (actor.get(speed) * time) + course.perpendicular() * (swing * actor.flip)
            }
            Mover::Wander { speed, from, to } => {
                if actor.motion.arrived {
                    let mut rng = actor.rng;
                    (actor.motion.course, actor.rng) = (random_point(game, actor, &mut rng, from, to), rng);
                }
                approach(actor, actor.motion.course, actor.get(speed) * dt)
            }
            Mover::Teleport { delay, .. } => {
                if actor.motion.arrived || actor.state_time < millis(actor.get(delay)) {
                    return;
                }
                // It does not sweep through what lies between.
                (actor.motion.arrived, actor.previous) = (true, actor.motion.course);
                actor.motion.course
            }
            _ => self.move_relative(game, index, mover, dt),
        };
        self.actors[index].position = position.clamp(FAR * -1.0, FAR);
    }

    /// The movers that depend on where something else is.
    fn move_relative(&mut self, game: &Game, index: usize, mover: &Mover, dt: f32) -> Vec2 {
        let actor = &self.actors[index];
        let position = actor.position;
        match *mover {
            Mover::ToPoint { from, offset, speed, ease } => {
                let goal = self.anchor(game, actor, from) + actor.offset(offset);
                let eased = if ease { ((goal - position).length() * EASING).max(0.3) } else { f32::MAX };
                let step = actor.get(speed).min(eased) * dt;
                approach(&mut self.actors[index], goal, step)
            }
            Mover::Chase { speed, turn } => {
                let present = self.ship.has_control() || actor.side == super::Side::Ship;
                let Some(target) = self.target_of(actor.side, position).filter(|_| present) else { return position };
                let (step, turn) = (actor.get(speed) * dt, actor.get(turn).abs() * dt);
                let actor = &mut self.actors[index];
                if turn <= 0.0 {
                    return approach(actor, target, step);
                }
                let (course, wanted) = (actor.motion.course, target - position);
                let off_course = vec2(wanted.dot(course), wanted.dot(course.perpendicular())).degrees();
                actor.motion.course = course.turned(Vec2::from_degrees(off_course.clamp(-turn, turn))).unit();
                position + actor.motion.course * step
            }
            Mover::Orbit { around, radius, turn } => {
                let centre = self.anchor(game, actor, around);
                let actor = &mut self.actors[index];
                actor.motion.angle = (actor.motion.angle + actor.get(turn) * actor.flip * dt) % 360.0;
                centre + Vec2::from_degrees(actor.motion.angle) * actor.get(radius)
            }
            Mover::FollowShipX { speed, down } => {
                let (goal, sunk) = (vec2(self.actors[0].position.x, position.y), vec2(0.0, actor.get(down) * dt));
                let step = actor.get(speed) * dt;
                approach(&mut self.actors[index], goal, step) + sunk
            }
            Mover::FollowParent { offset } => match actor.parent.and_then(|id| self.find_actor(id)) {
                Some(parent) => self.actors[parent].position + actor.offset(offset),
                None => position,
            },
            _ => position,
        }
    }

    fn anchor(&self, game: &Game, actor: &Actor, anchor: Anchor) -> Vec2 {
        match anchor {
            Anchor::Playfield => actor.mirrored_point(game, Vec2::ZERO),
            Anchor::Ship => self.actors[0].position,
            Anchor::Home => actor.motion.home,
            Anchor::Parent => {
                actor.parent.and_then(|id| self.find_actor(id)).map_or(actor.motion.home, |at| self.actors[at].position)
            }
            Anchor::Here => actor.motion.entry,
        }
    }
}

fn approach(actor: &mut Actor, goal: Vec2, step: f32) -> Vec2 {
    let next = actor.position.towards(goal, step.max(0.0));
    actor.motion.arrived = next == goal;
    next
}

fn random_point(game: &Game, actor: &Actor, rng: &mut crate::math::Rng, from: Offset, to: Offset) -> Vec2 {
    let point = vec2(rng.between(actor.get(from.0), actor.get(to.0)), rng.between(actor.get(from.1), actor.get(to.1)));
    actor.mirrored_point(game, point)
}

fn bounce(game: &Game, actor: &mut Actor, step: f32) -> Vec2 {
    let next = actor.position + actor.motion.course * step;
    let (course, far) = (&mut actor.motion.course, game.playfield - actor.half);
    let inward = |along: f32, at: f32, near: f32, far: f32| match () {
        () if at < near => along.abs() * step.signum(),
        () if at > far => -along.abs() * step.signum(),
        () => along,
    };
    *course = vec2(inward(course.x, next.x, actor.half.x, far.x), inward(course.y, next.y, actor.half.y, far.y));
    next
}

fn follow_path(game: &Game, actor: &mut Actor, path: Number, step: f32, constant: Number) -> Vec2 {
    let points = actor.values.path(path);
    if points.len() < 4 {
        return actor.position;
    }
    let end = (points.len() - 3) as f32;
    let curve = |at: f32| catmull_rom(|index| vec2(points[index][0], points[index][1]), points.len(), at.min(end));
    let mut progress = actor.motion.progress;
    if actor.values.is_on(constant) {
        // Short chords, each sized by how fast the curve runs there, until they add up to the step.
        const PROBE: f32 = 1e-3;
        let mut left = step;
        for _ in 0..32 {
            let here = curve(progress);
            if left < 0.01 || progress >= end {
                break;
            }
            progress += (left * PROBE / (curve(progress + PROBE) - here).length().max(1e-6)).min(0.02);
            left -= (curve(progress) - here).length();
        }
    } else {
        progress += step.max(0.0) / 1000.0;
    }
    let next = actor.mirrored_point(game, curve(progress));
    (actor.motion.progress, actor.motion.arrived) = (progress.min(end), progress >= end);
    next
}
