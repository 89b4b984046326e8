//! How actors move.

use curtain_shared::model::Anchor;

use super::path::OnPath;
use super::{Began, Surroundings, Turn};
use crate::game::{Game, Mover, Number, Toggle};
use crate::math::{Dice, Time, Vec2, vec2, without_turns};
use crate::world::Side;
use crate::world::scope::Scope;

/// What movers remember.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::world) struct Motion {
    pub home: Vec2,
    /// Where the state began.
    pub entry: Vec2,
    /// The direction or the goal, as the mover has it.
    pub course: Vec2,
    /// An orbit's angle, or the phase of a swing whose period changes.
    pub angle: f32,
    /// The sum so far of a speed or an acceleration that changes.
    pub gained: f32,
    pub on_path: OnPath,
    /// It is flying the path that comes before its states' movers.
    pub is_flying_in: bool,
    /// The state's time when its mover took over from that path.
    since: Time,
    /// How far its patterns have moved it from where its mover has it.
    pub shift: Vec2,
    pub arrived: bool,
}

/// One actor's movement in one tick.
pub(super) struct Move<'a, 's> {
    pub scope: &'a mut Scope<'s>,
    around: Surroundings<'a>,
    pub motion: &'a mut Motion,
    pub from: Vec2,
    /// In ticks.
    pub dt: f32,
    pub is_first: bool,
}

pub(super) enum Way {
    To(Vec2),
    /// It does not sweep through what lies between.
    Jump(Vec2),
}

/// Nothing gets farther from the playfield than this, so that every position stays finite.
const FAR: Vec2 = vec2(1e6, 1e6);
/// An easing mover covers at most this part of the way that is left in a tick.
const EASING: f32 = 0.06;

impl Motion {
    pub fn starting_at(home: Vec2, generator_y: f32) -> Self {
        let mut motion = Self { home, ..Self::default() };
        motion.on_path.ground_y = generator_y;
        motion
    }
}

impl Turn<'_, '_> {
    pub(super) fn begin_flying_in(&mut self) {
        let game = self.tick.game;
        if self.helm.is_none() && self.evaluate(|scope| scope.is_on(game.common.path_first)) {
            self.actor.motion.is_flying_in =
                !self.actor.ground || self.actor.recipe(game).has_own_path(game.common.path);
        }
    }

    pub(super) fn begin_motion(&mut self) {
        let from = self.actor.position;
        let mut motion = Motion {
            entry: from,
            arrived: false,
            gained: 0.0,
            shift: Vec2::ZERO,
            since: Time::ZERO,
            ..self.actor.motion
        };
        let around = self.around;
        self.evaluate(|scope| {
            let mover = if motion.is_flying_in { &way_in(scope.game) } else { &scope.owner.state(scope.game).mover };
            Move { scope, around, motion: &mut motion, from, dt: 0.0, is_first: false }.begin(mover);
        });
        self.actor.motion = motion;
    }

    #[inline]
    pub(super) fn advance(&mut self, began: Began) {
        let game = self.tick.game;
        let mover = if self.actor.motion.is_flying_in { &way_in(game) } else { &self.actor.state(game).mover };
        let is_first = began == Began::Life;
        let mut motion = self.actor.motion;
        let mut from = self.actor.position - motion.shift;
        if (self.actor.ground || matches!(mover, Mover::RideMap)) && !is_first {
            from.y += self.around.scroll.step;
            motion.home.y += self.around.scroll.step;
            motion.entry.y += self.around.scroll.step;
            motion.on_path.ground_y += self.around.scroll.step;
        }
        let around = self.around;
        let dt = self.pace.ticks();
        let way = self.evaluate(|scope| Move { scope, around, motion: &mut motion, from, dt, is_first }.next(mover));
        self.actor.motion = motion;
        let mut shift = motion.shift;
        if !self.actor.guns.patterns.is_empty() {
            shift += self.way_by_patterns();
            self.actor.motion.shift = shift;
        }
        let (Way::To(to) | Way::Jump(to)) = way;
        let position = (to + shift).clamp(FAR * -1.0, FAR);
        self.actor.previous = if let Way::Jump(_) = way { position } else { self.actor.position };
        self.actor.position = position;
        if motion.is_flying_in && motion.arrived {
            self.actor.motion.is_flying_in = false;
            self.actor.motion.home = position;
            self.begin_motion();
            self.actor.motion.since = self.actor.machine.state_time + self.pace;
        }
    }
}

/// The mover of an enemy that flies its path first.
fn way_in(game: &Game) -> Mover {
    Mover::Path { path: Some(game.common.path), speed: game.common.speed, constant: game.common.constant_speed }
}

impl Move<'_, '_> {
    /// Sets the course as a state begins.
    fn begin(&mut self, mover: &Mover) {
        let actor = self.scope.owner;
        match *mover {
            Mover::Straight { angle, aim, .. } => {
                let target = if self.scope.is_on(aim) { self.around.target(self.scope) } else { None };
                self.motion.course =
                    target.map_or_else(|| self.scope.direction(angle), |target| (target - self.from).unit());
            }
            Mover::Bounce { angle, .. } => self.motion.course = self.scope.direction(angle),
            Mover::Sine { angle, .. } => {
                self.motion.course = self.scope.direction(angle);
                self.motion.angle = 0.0;
            }
            Mover::Chase { .. } => self.motion.course = actor.velocity().unit(),
            Mover::Path { path, .. } => self.begin_path(path),
            Mover::Orbit { around, .. } => self.motion.angle = (self.from - self.anchor(around)).unit().degrees(),
            Mover::Teleport { from, x, y, scatter, .. } => {
                let scatter = self.scope.get(scatter);
                let scatter = actor.flip.step(self.scope.within(scatter));
                self.motion.course = self.anchor(from) + self.scope.step(x, y) + scatter;
            }
            Mover::Wander { left, top, right, bottom, .. } => {
                self.motion.course = self.random_point([left, right], [top, bottom]);
            }
            Mover::Hold
            | Mover::ToPoint { .. }
            | Mover::FollowShipX { .. }
            | Mover::RideMap
            | Mover::FollowParent { .. }
            | Mover::ReturnHome { .. } => {}
        }
    }

    fn next(&mut self, mover: &Mover) -> Way {
        let actor = self.scope.owner;
        Way::To(match *mover {
            Mover::Hold | Mover::RideMap => self.from,
            Mover::Path { path, speed, constant } => return self.along_path(path, speed, constant),
            Mover::Straight { angle, speed, acceleration, aim } => self.straight(angle, speed, acceleration, aim),
            Mover::ToPoint { from, x, y, speed, ease } => {
                let goal = self.anchor(from) + self.scope.step(x, y);
                let eased = if ease { ((goal - self.from).length() * EASING).max(0.3) } else { f32::MAX };
                let step = self.scope.get(speed).min(eased) * self.dt;
                self.approach(goal, step)
            }
            Mover::ReturnHome { speed } => {
                let step = self.step(speed);
                self.approach(self.motion.home, step)
            }
            Mover::Chase { speed, turn } => self.chase(speed, turn),
            Mover::Orbit { around, radius, turn } => {
                self.motion.angle =
                    without_turns(self.motion.angle + self.scope.get(turn) * actor.flip.sign() * self.dt);
                self.anchor(around) + Vec2::from_degrees(self.motion.angle) * self.scope.get(radius)
            }
            Mover::FollowShipX { speed, down } => {
                let step = self.step(speed);
                self.approach(vec2(self.scope.ship.position.x, self.from.y), step) + vec2(0.0, self.step(down))
            }
            Mover::Wander { speed, left, top, right, bottom } => {
                if self.motion.arrived {
                    self.motion.course = self.random_point([left, right], [top, bottom]);
                }
                let step = self.step(speed);
                self.approach(self.motion.course, step)
            }
            Mover::Bounce { speed, .. } => self.bounce(speed),
            Mover::Sine { angle, speed, amplitude, period } => self.sine(angle, speed, amplitude, period),
            Mover::Teleport { delay, .. } => {
                if self.motion.arrived || self.time() < Time::of(self.scope.get(delay)) {
                    return Way::To(self.from);
                }
                self.motion.arrived = true;
                return Way::Jump(self.motion.course);
            }
            Mover::FollowParent { x, y } => match self.around.parent(self.scope) {
                Some(parent) => parent + self.offset_from_parent(x, y),
                None => self.from,
            },
        })
    }

    /// What a rate adds up to in this tick.
    pub fn step(&mut self, rate: Number) -> f32 {
        self.scope.get(rate) * self.dt
    }

    /// For how long the mover has run.
    fn time(&self) -> Time {
        self.scope.owner.machine.state_time - self.motion.since
    }

    fn anchor(&self, anchor: Anchor) -> Vec2 {
        let actor = self.scope.owner;
        match anchor {
            Anchor::Playfield => actor.flip.point(Vec2::ZERO, actor.field()) + actor.formation(),
            Anchor::Ship => self.scope.ship.position,
            Anchor::Home => self.motion.home,
            Anchor::Parent => self.around.parent(self.scope).unwrap_or(self.motion.home),
            Anchor::Here => self.motion.entry,
        }
    }

    /// Where a follower keeps, turned with its parent.
    fn offset_from_parent(&mut self, x: Number, y: Number) -> Vec2 {
        let kin = self.scope.owner.kin;
        let offset = match kin.summoned_at {
            Some(offset) if x == Number::ZERO && y == Number::ZERO => offset,
            _ => self.scope.step(x, y),
        };
        kin.parent.and_then(|id| self.around.actor(id)).map_or(offset, |parent| parent.turned(offset))
    }

    fn approach(&mut self, goal: Vec2, step: f32) -> Vec2 {
        let next = self.from.towards(goal, step.max(0.0));
        self.motion.arrived = next == goal;
        next
    }

    fn random_point(&mut self, across: [Number; 2], down: [Number; 2]) -> Vec2 {
        let [x, y] = [across, down].map(|ends| {
            let [from, to] = ends.map(|end| self.scope.get(end));
            self.scope.between(from, to)
        });
        self.scope.owner.flip.point(vec2(x, y), self.scope.owner.field())
    }

    fn straight(&mut self, angle: Number, speed: Number, acceleration: Number, aim: Toggle) -> Vec2 {
        if self.scope.is_live(angle) && !self.scope.is_on(aim) {
            self.motion.course = self.scope.direction(angle);
        }
        let gain = self.scope.get(acceleration);
        let gained_by_mid_tick = if self.scope.is_live(acceleration) {
            self.motion.gained += gain * self.dt;
            self.motion.gained - gain * self.dt * 0.5
        } else {
            gain * (self.time().ticks() + self.dt * 0.5)
        };
        self.from + self.motion.course * ((self.scope.get(speed) + gained_by_mid_tick) * self.dt)
    }

    fn sine(&mut self, angle: Number, speed: Number, amplitude: Number, period: Number) -> Vec2 {
        let time = self.time().ticks() + self.dt;
        let along = if self.scope.is_live(angle) || self.scope.is_live(speed) {
            // The line bends or changes its pace, so its end is carried along in place of its start.
            self.motion.course = self.scope.direction(angle);
            let step = self.step(speed);
            self.motion.entry += self.motion.course * step;
            Vec2::ZERO
        } else {
            self.motion.course * (self.scope.get(speed) * time)
        };
        let ticks_per_swing = self.scope.get(period).max(1.0);
        self.motion.angle = if self.scope.is_live(period) {
            (self.motion.angle + 360.0 * self.dt / ticks_per_swing) % 360.0
        } else {
            360.0 * time / ticks_per_swing
        };
        let swing = Vec2::from_degrees(self.motion.angle).y * self.scope.get(amplitude);
        self.motion.entry + along + self.motion.course.perpendicular() * (swing * self.scope.owner.flip.sign())
    }

    fn chase(&mut self, speed: Number, turn: Number) -> Vec2 {
        if self.scope.owner.side == Side::Enemy && !self.scope.ship.has_control {
            return self.from;
        }
        let Some(target) = self.around.target(self.scope) else { return self.from };
        let step = self.step(speed);
        let turn = self.scope.get(turn).abs() * self.dt;
        if turn <= 0.0 {
            return self.approach(target, step);
        }
        let course = self.motion.course;
        let wanted = target - self.from;
        let off_course = vec2(wanted.dot(course), wanted.dot(course.perpendicular())).degrees();
        self.motion.course = course.turned(Vec2::from_degrees(off_course.clamp(-turn, turn))).unit();
        self.from + self.motion.course * step
    }

    fn bounce(&mut self, speed: Number) -> Vec2 {
        let step = self.step(speed);
        let course = self.motion.course;
        let next = self.from + course * step;
        let near = self.scope.owner.look.half;
        let far = self.scope.owner.field() - near;
        let inwards = |along: f32, at: f32, near: f32, far: f32| {
            if at < near {
                along.abs() * step.signum()
            } else if at > far {
                -along.abs() * step.signum()
            } else {
                along
            }
        };
        self.motion.course = vec2(inwards(course.x, next.x, near.x, far.x), inwards(course.y, next.y, near.y, far.y));
        next
    }
}
