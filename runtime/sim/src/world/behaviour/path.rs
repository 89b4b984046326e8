//! Following a path: its curve, and the speeds and waits at its points.

use curtain_shared::model::Manner;

use super::movers::{Move, Way};
use crate::game::{Number, Slot, Toggle};
use crate::math::{Vec2, larger, smaller, spline, vec2};

/// Where an actor is on the path that it last followed.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::world) struct OnPath {
    path: Option<Slot>,
    /// 0 at its second point, 1 at the third, and so on.
    pub progress: f32,
    /// The ticks that it still stands at a point.
    waiting: f32,
    /// For an enemy on the ground, the y of its generator's row, from which its paths count.
    pub ground_y: f32,
}

/// No tick takes an actor past more points than this.
const POINTS_AHEAD: usize = 32;

impl Move<'_, '_> {
    /// States that name the same path carry on along it.
    pub(super) fn begin_path(&mut self, path: Option<Slot>) {
        let on_path = &mut self.motion.on_path;
        if std::mem::replace(&mut on_path.path, path) != path {
            let manners = path.map_or(&[][..], |path| self.scope.owner.recipe(self.scope.game).manners(path));
            on_path.progress = 0.0;
            on_path.waiting = manners.get(1).map_or(0.0, |first| first.wait as f32);
        }
    }

    pub(super) fn along_path(&mut self, path: Option<Slot>, speed: Number, constant: Toggle) -> Way {
        let actor = self.scope.owner;
        // On the ground, the path that every class has leaves it on its tile.
        if actor.ground && !path.is_some_and(|path| actor.recipe(self.scope.game).has_own_path(path)) {
            return Way::To(self.from);
        }
        let step = if self.is_first { 0.0 } else { self.step(speed) };
        let next = path.map_or(self.from, |path| self.follow(path, step, constant));
        if self.is_first {
            self.motion.home = next;
            return Way::Jump(next);
        }
        Way::To(next)
    }

    fn follow(&mut self, path: Slot, step: f32, constant: Toggle) -> Vec2 {
        let points = self.scope.path_length(path);
        if points < 4 {
            return self.from;
        }
        let actor = self.scope.owner;
        let manners = actor.recipe(self.scope.game).manners(path);
        let end = (points as u32 - 3) as f32;
        let before = self.motion.on_path.progress;
        let (step, stop) = self.keep_manners(manners, step, end);
        let is_constant = self.scope.is_on(constant);
        let progress = if is_constant {
            let curve = |at| spline(|first| self.scope.path_points(path, first), manners, points, smaller(at, end));
            by_distance(curve, before, step, stop)
        } else {
            before + larger(step, 0.0) / 1000.0
        };
        let progress = smaller(progress, stop);
        let unmirrored = spline(|first| self.scope.path_points(path, first), manners, points, smaller(progress, end));
        let on_curve = actor.flip.point(unmirrored, actor.field());

        let on_path = &mut self.motion.on_path;
        on_path.progress = progress;
        if before < stop && progress == stop {
            on_path.waiting = manners.get(stop as usize + 1).map_or(0.0, |manner| manner.wait as f32);
        }
        self.motion.arrived = progress >= end && on_path.waiting <= 0.0;
        if actor.ground {
            return on_curve + actor.formation() + vec2(0.0, on_path.ground_y);
        }
        if actor.formation() == Vec2::ZERO { on_curve } else { self.in_formation(on_curve, before >= end) }
    }

    /// The step that the points allow in this tick, and how far along the next wait is.
    fn keep_manners(&mut self, manners: &[Manner], step: f32, end: f32) -> (f32, f32) {
        let on_path = &mut self.motion.on_path;
        if manners.is_empty() {
            return (step, end);
        }
        let behind = on_path.progress as usize;
        let Some(manner) = manners.get(behind + 1) else { return (step, end) };
        // What is left of the tick in which a wait ends is flown.
        let waited = if self.is_first { 0.0 } else { on_path.waiting.min(self.dt) };
        on_path.waiting -= waited;
        let flown = if waited > 0.0 { 1.0 - waited / self.dt } else { 1.0 };
        let ahead = behind + 1..(end as usize).min(behind + POINTS_AHEAD);
        let stop = ahead.clone().find(|place| manners[place + 1].wait > 0.0).unwrap_or(ahead.end);
        (step * manner.speed as f32 * flown, stop as f32)
    }

    /// Where the path ends out of sight, those who fly behind the leader carry straight on until they are too.
    fn in_formation(&mut self, on_curve: Vec2, has_ended: bool) -> Vec2 {
        let actor = self.scope.owner;
        let next = on_curve + actor.formation();
        if !has_ended {
            if !self.is_first && self.motion.on_path.waiting <= 0.0 && !self.motion.arrived {
                self.motion.course = (next - self.from) * (1.0 / self.dt);
            }
            return next;
        }
        let leads_away = on_curve.clamp(Vec2::ZERO, actor.field()) != on_curve;
        let is_still_to_leave = actor.is_on_screen() || !actor.life.seen;
        if leads_away && is_still_to_leave && self.motion.arrived {
            self.from + self.motion.course * self.dt
        } else {
            self.from
        }
    }
}

/// How far along the curve a step in pixels leads: short chords, each sized by how fast the curve runs there.
fn by_distance(mut curve: impl FnMut(f32) -> Vec2, mut progress: f32, step: f32, stop: f32) -> f32 {
    const PROBE: f32 = 1e-3;
    let mut left = step;
    for _ in 0..32 {
        if left < 0.01 || progress >= stop {
            break;
        }
        let here = curve(progress);
        progress += (left * PROBE / (curve(progress + PROBE) - here).length().max(1e-6)).min(0.02);
        left -= (curve(progress) - here).length();
    }
    progress
}
