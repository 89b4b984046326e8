//! The patterns that an actor runs.

use super::{Guns, Turn};
use crate::game::PatternUseId;
use crate::math::{Shape, Time, Vec2};
use crate::world::bullets::Source;
use crate::world::steps::{Body, Course, Outlet, Runner, Script, Threads};
use crate::world::{Cap, Side};

#[derive(Clone, Copy)]
pub(in crate::world) struct RunningPattern {
    used: PatternUseId,
    lasts: Lasts,
    /// It has not had its first tick.
    is_new: bool,
    pub script: Script,
    /// Its time so far.
    pub now: Time,
    pub course: Course,
    /// It has ended, and starts again once `now` has come to this.
    pub again_at: Option<Time>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lasts {
    WhileAlive,
    WhileInState,
    UntilItEnds,
}

impl RunningPattern {
    fn has_ended(&self) -> bool {
        !self.is_new && self.script.has_ended()
    }
}

impl Guns {
    pub fn have_patterns_ended(&self) -> bool {
        self.patterns.iter().all(RunningPattern::has_ended)
    }

    pub fn stop_patterns(&mut self, threads: &mut Threads) {
        self.stop_where(threads, |_| true);
    }

    fn stop_where(&mut self, threads: &mut Threads, stops: impl Fn(&RunningPattern) -> bool) {
        for mut running in self.patterns.extract_if(.., |running| stops(running)) {
            threads.stop(&mut running.script);
        }
    }
}

impl Turn<'_, '_> {
    pub(super) fn start_class_patterns(&mut self) {
        for used in &self.actor.class(self.tick.game).patterns {
            self.start_pattern(*used, Lasts::WhileAlive, Time::ZERO);
        }
    }

    pub(super) fn start_state_patterns(&mut self, late: Time) {
        let is_dying = self.actor.life.dying;
        self.actor.guns.stop_where(self.weapons.threads, |running| is_dying || running.lasts == Lasts::WhileInState);
        for used in &self.actor.state(self.tick.game).patterns {
            self.start_pattern(*used, Lasts::WhileInState, late);
        }
    }

    pub(super) fn start_free_pattern(&mut self, used: PatternUseId) {
        self.start_pattern(used, Lasts::UntilItEnds, Time::ZERO);
    }

    fn start_pattern(&mut self, used: PatternUseId, lasts: Lasts, late: Time) {
        if self.tick.budget.admits(Cap::Patterns, self.actor.guns.patterns.len() + 1) {
            let running = self.new_run(used, lasts, late);
            self.actor.guns.patterns.push(running);
        }
    }

    fn new_run(&mut self, used: PatternUseId, lasts: Lasts, late: Time) -> RunningPattern {
        let angle = self.tick.game.common.angle;
        let course = Course::steady(self.evaluate(|scope| scope.get(angle)), 0.0);
        RunningPattern { used, lasts, is_new: true, script: Script::ENDED, now: late, course, again_at: None }
    }

    /// How far its patterns move it in this tick.
    pub(super) fn way_by_patterns(&self) -> Vec2 {
        let mut way = Vec2::ZERO;
        for running in &self.actor.guns.patterns {
            if !self.tick.game.pattern_uses[running.used].still && !running.is_new {
                way += running.course.velocity_during(running.now.ticks(), self.pace.ticks()) * self.pace.ticks();
            }
        }
        self.actor.flip.step(way)
    }

    pub(super) fn run_patterns(&mut self) {
        if self.actor.guns.patterns.is_empty() {
            return;
        }
        for index in 0..self.actor.guns.patterns.len() {
            self.run_pattern(index);
        }
        let is_over = |running: &RunningPattern| running.has_ended() && running.again_at.is_none();
        self.actor.guns.patterns.retain(|running| running.lasts != Lasts::UntilItEnds || !is_over(running));
    }

    pub(super) fn run_new_patterns(&mut self) {
        for index in 0..self.actor.guns.patterns.len() {
            if self.actor.guns.patterns[index].is_new {
                self.run_pattern(index);
            }
        }
    }

    fn run_pattern(&mut self, index: usize) {
        let running = &mut self.actor.guns.patterns[index];
        let used = &self.tick.game.pattern_uses[running.used];
        let is_held = used.button.is_none_or(|button| self.tick.ship.held.has(button));
        if !running.is_new {
            running.now += self.pace;
        }
        if let Some(again_at) = running.again_at
            && again_at <= running.now
        {
            let RunningPattern { used, lasts, .. } = *running;
            self.actor.guns.patterns[index] = self.new_run(used, lasts, Time::ZERO);
        }
        let running = &mut self.actor.guns.patterns[index];
        if !is_held {
            // Its wait runs out meanwhile, so that it goes on as soon as the button is pressed again.
            running.now = running.now.min(running.script.due());
        } else if running.is_new || running.script.is_due(running.now, self.tick.letters) {
            let mut running = *running;
            self.run_steps(&mut running);
            self.actor.guns.patterns[index] = running;
        }
    }

    fn run_steps(&mut self, running: &mut RunningPattern) {
        let used = &self.tick.game.pattern_uses[running.used];
        let around = self.around;
        let (mount, target) = self.evaluate(|scope| (scope.offset(used.offset), around.target(scope)));
        let actor = &*self.actor;
        let mount = actor.turned(mount);
        let body = Body {
            side: actor.side,
            flip: actor.flip,
            source: Source { generator: actor.kin.generator, origin: Some(used.origin), volley: None },
            position: actor.position + mount,
            velocity: actor.velocity() * (1.0 / self.pace.ticks()),
            target,
            now: running.now,
            born: Time::ZERO,
            course: running.course,
            place: None,
            rng: actor.rng,
        };
        let outlet = Outlet::Actor {
            mount,
            world_ticks_per_tick: self.tick.pace.world.ticks() / self.pace.ticks(),
            rate: self.helm.as_ref().map_or(1.0, |helm| helm.rate),
            holds_fire: self.holds_fire(),
            bullets: if body.side == Side::Enemy { self.weapons.enemy_bullets } else { self.weapons.ship_bullets },
        };
        let mut runner = Runner::new(self.tick, self.weapons.threads, self.weapons.lasers, self.actor, body, outlet);
        if running.is_new {
            running.script = runner.start(&used.call);
            running.is_new = false;
        } else {
            runner.refresh_arguments(&used.call, running.script);
        }
        runner.run(&mut running.script);
        let body = runner.body;
        let changes = runner.changes;
        running.course = body.course;
        self.actor.rng = body.rng;
        self.actor.look.given_sprite = changes.sprite.or(self.actor.look.given_sprite);
        if let Some(radius) = changes.radius {
            self.actor.look.given_hitbox = Some(Shape::circle(radius));
            self.actor.measure_body(self.tick.game);
        }
        if changes.has_vanished {
            self.weapons.threads.stop(&mut running.script);
            self.actor.life.gone |= !used.still && !self.actor.id.is_ship();
        }
        if let Some(pause) = used.again
            && running.script.has_ended()
        {
            running.again_at = Some(running.now + Time::of(self.evaluate(|scope| scope.get(pause))));
        }
    }
}
