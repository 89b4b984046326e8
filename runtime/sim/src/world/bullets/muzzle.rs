//! Turns one volley into bullets or lasers.

use super::Source;
use super::shapes::{Layout, Shot};
use super::spec::Spec;
use super::swarm::{Circle, Flight, Guidance, Mind, Motion, PendingThread, Steering, Swarms};
use crate::game::{self, SoundId, Volley, VolleyId};
use crate::math::{Rng, Time, Vec2};
use crate::world::lasers::Socket;
use crate::world::scope::{Reads, Scope};
use crate::world::steps::{Course, FASTEST, Script};
use crate::world::tick::Tick;
use crate::world::{Actor, Cap, Laser, Side, Sound};

/// Where a volley goes.
pub(in crate::world) struct Muzzle<'a> {
    pub swarms: &'a mut Swarms,
    pub lasers: &'a mut Vec<Laser>,
    /// The bullets of that side that are not in these swarms.
    pub others_alive: usize,
    /// The time from which the new bullets move.
    pub clock: Time,
}

/// From where and which way a volley is fired. The scope's place has its number and its size.
pub(in crate::world) struct Launch {
    pub volley: VolleyId,
    pub side: Side,
    pub source: Source,
    pub origin: Vec2,
    /// The origin from the centre of the actor that fires it. `None` where a bullet does.
    pub mount: Option<Vec2>,
    /// Of its middle, before mirroring.
    pub angle: f32,
    /// What the bullet's speed is added to. Without it, the speed is 1.
    pub speed_base: Option<f32>,
    /// The ticks that its bullets have flown already.
    pub late: f32,
    /// Nothing comes out, as an enemy holds its fire. Steps still need to know the speed.
    pub is_held: bool,
}

/// What is left to do for a volley, once its scope is closed.
#[must_use]
pub(in crate::world) struct Fired {
    /// That of its first bullet, without what the shape adds.
    pub speed: f32,
    side: Side,
    bullets: usize,
    sound: Option<SoundId>,
    has_steps: bool,
}

/// The numbers of a volley as a whole that can differ from one bullet to the next.
#[derive(Clone, Copy)]
struct Stance {
    angle: f32,
    offset: Vec2,
    distance: f32,
}

impl Muzzle<'_> {
    pub fn fire(&mut self, launch: &Launch, scope: &mut Scope) -> Fired {
        let volley = &scope.game.volleys[launch.volley];
        let source = Source { volley: Some(launch.volley), ..launch.source };
        let born = self.born(launch);
        scope.reads = Reads::default();
        let mut spec = Spec::of(scope, &volley.bullet, source, born);
        let bullets_differ = scope.reads.place || scope.reads.roll;
        let speed = launch.speed_base.map_or(1.0, |base| base + spec.speed);
        let mut fired = Fired { speed, side: launch.side, bullets: 0, sound: None, has_steps: false };

        let layers = if volley.laser.is_some() { 1 } else { (scope.get(volley.layers) as u16).clamp(1, 10_000) };
        let total = usize::from(scope.place.size) * usize::from(layers);
        let fits =
            volley.laser.is_some() || scope.budget.admits(Cap::Bullets, self.others_alive + self.swarms.len() + total);
        if launch.is_held || !fits || !scope.budget.spend(total) {
            return fired;
        }
        fired.sound = scope.choose(volley.sound);
        fired.bullets = if volley.laser.is_some() { 0 } else { total };

        let layout = Layout::of(scope, &volley.shape);
        let layer_speed = scope.get(volley.layer_speed);
        let first = Stance { angle: launch.angle, offset: Vec2::ZERO, distance: scope.get(volley.distance) };
        let written_first = (total > 1 && Stance::differs(scope, volley)).then(|| Stance::written(scope, volley));
        for index in 0..scope.place.size {
            scope.place.index = index;
            scope.place.layer = 0;
            let shot = layout.shot(scope, launch.angle);
            let direction = Vec2::from_degrees(shot.angle);
            for layer in 0..layers {
                scope.place.layer = layer;
                let is_first = index == 0 && layer == 0;
                if bullets_differ && !is_first {
                    spec = Spec::of(scope, &volley.bullet, source, born);
                }
                let stance = match written_first {
                    Some(written) if !is_first => first.moved_as(written, Stance::written(scope, volley)),
                    _ => first,
                };
                let speed = launch.speed_base.map_or(1.0, |base| base + spec.speed) + f32::from(layer) * layer_speed;
                let aimed = Aimed::new(scope, launch, &shot, direction, stance, speed);
                match &volley.laser {
                    Some(laser) => self.add_laser(scope, launch, laser, &spec, &aimed),
                    None => fired.has_steps |= self.add_bullet(scope, launch, &spec, &aimed),
                }
            }
        }
        fired
    }

    fn born(&self, launch: &Launch) -> Time {
        self.clock + Time::of(-launch.late) - Time::of(launch.late)
    }

    fn add_laser(&mut self, scope: &mut Scope, launch: &Launch, laser: &game::Laser, spec: &Spec, aimed: &Aimed) {
        if !scope.budget.admits(Cap::Lasers, self.lasers.len() + 1) {
            return;
        }
        let offset = aimed.offset + aimed.direction * aimed.distance;
        let length = scope.get(laser.length);
        self.lasers.push(Laser {
            side: launch.side,
            payload: spec.payload,
            origin: launch.origin + offset,
            angle: aimed.direction.degrees(),
            length,
            full_length: length,
            turn: scope.get(laser.turn) * scope.owner.flip.sign(),
            age: Time::ZERO,
            warning: Time::of(scope.get(laser.warning)).max(spec.payload.harmless_until - self.clock),
            duration: Time::of(scope.get(laser.duration)),
            mount: launch.mount.map(|mount| Socket::on(scope.owner, mount + offset)),
        });
    }

    /// Says whether it has steps to run.
    #[inline]
    fn add_bullet(&mut self, scope: &mut Scope, launch: &Launch, spec: &Spec, aimed: &Aimed) -> bool {
        let is_circling = spec.flight == Flight::Circling;
        let flown = if is_circling { 0.0 } else { launch.late };
        let position = launch.origin
            + aimed.offset
            + aimed.direction * (spec.circle_radius + aimed.distance + aimed.speed * flown);
        if !is_circling && spec.payload.is_lost_at(scope.game, scope.owner.field(), position) {
            return false;
        }
        self.swarms[spec.flight].push(Motion::new(position, aimed.direction * aimed.speed, spec.margin), spec.payload);
        spec.flight != Flight::Plain && self.add_mind(scope, launch, spec, aimed)
    }

    /// Adds what the bullet that has just been pushed needs for its flight. Says whether it has steps to run.
    fn add_mind(&mut self, scope: &mut Scope, launch: &Launch, spec: &Spec, aimed: &Aimed) -> bool {
        let flip = scope.owner.flip;
        let mut mind = Mind {
            script: Script::ENDED,
            owner: scope.owner.id,
            flip,
            rng: Rng(scope.rng.bits()),
            born: self.born(launch),
            place: scope.place,
            circle: Circle::default(),
            trail: spec.trail,
            laser: None,
        };
        let swarm = &mut self.swarms[spec.flight];
        let turn = (spec.turn * flip.sign()).to_radians();
        let circle_turn = spec.circle_turn * flip.sign();
        let heading = || {
            let turned = (turn.to_degrees() + circle_turn) * launch.late;
            if turned == 0.0 { aimed.direction } else { aimed.direction.turned(Vec2::from_degrees(turned)) }
        };
        match spec.flight {
            Flight::Plain => {}
            Flight::Steered => {
                let least_speed = aimed.speed.min(spec.speed_limit);
                let most_speed = aimed.speed.max(spec.speed_limit);
                let speed = (aimed.speed + spec.gain * launch.late).max(least_speed).min(most_speed);
                let Vec2 { x: heading_x, y: heading_y } = heading();
                let homing = spec.homing.to_radians();
                swarm.steering.push(Steering {
                    heading_x,
                    heading_y,
                    speed,
                    gain: spec.gain,
                    least_speed,
                    most_speed,
                    turn,
                    homing,
                });
            }
            Flight::Circling => {
                let radius = spec.circle_radius + aimed.distance;
                mind.circle = Circle { radius, angle: heading().degrees(), turn: circle_turn, speed: aimed.speed };
            }
            Flight::Guided | Flight::Trailing => {
                let course = Course::of_bullet(aimed.angle, spec.turn, aimed.speed, spec.gain, spec.speed_limit);
                swarm.guidance.push(Guidance::new(course, spec.homing.to_radians(), &mind, self.clock));
            }
        }
        swarm.push_mind(mind);

        let written = &scope.game.volleys[launch.volley].bullet;
        let bullet = swarm.len() - 1;
        let ending = spec.ending.map(|(entry, after)| (entry, self.clock + Time::of(after - launch.late)));
        let steps = written.steps.map(|entry| (entry, mind.born));
        let follow = spec.follows.then_some((written.follow, mind.born));
        // Each goes ahead of those before it.
        for (entry, due) in [ending, steps, follow].into_iter().flatten() {
            self.swarms.ask_for_thread(PendingThread {
                flight: spec.flight,
                bullet,
                entry,
                locals: written.locals,
                due,
            });
        }
        ending.is_some() || steps.is_some() || follow.is_some()
    }
}

/// Where one bullet starts and heads, on screen.
struct Aimed {
    /// From the volley's origin.
    offset: Vec2,
    direction: Vec2,
    /// The same direction, before mirroring.
    angle: f32,
    distance: f32,
    speed: f32,
}

impl Aimed {
    #[inline]
    fn new(scope: &Scope, launch: &Launch, shot: &Shot, shot_direction: Vec2, stance: Stance, speed: f32) -> Self {
        let flip = scope.owner.flip;
        let turned = stance.angle - launch.angle;
        let angle = shot.angle + turned;
        Self {
            offset: flip.step(shot.offset) + stance.offset,
            direction: flip.step(if turned == 0.0 { shot_direction } else { Vec2::from_degrees(angle) }),
            angle,
            distance: stance.distance,
            speed: (speed * shot.speed_factor + shot.extra_speed).clamp(-FASTEST, FASTEST),
        }
    }
}

impl Stance {
    fn differs(scope: &mut Scope, volley: &Volley) -> bool {
        let numbers = [volley.angle, volley.offset.x, volley.offset.y, volley.distance];
        numbers.into_iter().any(|number| scope.is_live(number) && scope.reads_of(number).place)
    }

    /// As the volley's fields have it, for the bullet at the scope's place.
    fn written(scope: &mut Scope, volley: &Volley) -> Self {
        Self {
            angle: scope.get(volley.angle),
            offset: scope.volley_offset(volley.offset),
            distance: scope.get(volley.distance),
        }
    }

    /// Changed by as much as the fields change from one bullet to another. That keeps any aim and spin.
    fn moved_as(self, from: Self, to: Self) -> Self {
        Self { angle: self.angle + (to.angle - from.angle), offset: to.offset - from.offset, distance: to.distance }
    }
}

impl Fired {
    pub fn settle(self, tick: &mut Tick, owner: &mut Actor) {
        let count =
            if self.side == Side::Enemy { &mut tick.results.bullets_fired } else { &mut tick.results.shots_fired };
        *count += self.bullets as u64;
        owner.memory.is_needed |= self.has_steps;
        if let Some(sound) = self.sound {
            tick.play(Sound::Own(sound));
        }
    }
}
