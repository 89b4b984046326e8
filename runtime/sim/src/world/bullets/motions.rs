//! One tick of one side's bullets: their steps, their velocities and their movement.

use fearless_simd::dispatch;

use super::columns::{Flagged, LANES, in_use, lanes, room_for};
use super::swarm::{Flight, Guidance, Mind, Motion, Swarm, Swarms};
use super::{Bullet, Bullets, Near, Payload, Verdict, kernels};
use crate::game::Signals;
use crate::math::{Time, Vec2, vec2};
use crate::world::steps::{Body, Changes, Course, Outlet, Runner, Script, Threads};
use crate::world::tick::Tick;
use crate::world::{Actor, Cast, EffectKind, Laser, Side};

pub(in crate::world) struct Motions<'a, 'w> {
    pub tick: &'a mut Tick<'w>,
    pub side: Side,
    pub bullets: &'a mut Bullets,
    pub ship: &'a mut Actor,
    pub cast: &'a mut Cast,
    pub lasers: &'a mut Vec<Laser>,
    pub threads: &'a mut Threads,
    pub nursery: &'a mut Nursery,
    pub flagged: &'a mut Vec<Flagged>,
}

/// The bullets that bullets have fired, until they can join the others.
#[derive(Default)]
pub(in crate::world) struct Nursery {
    pub at_once: Swarms,
    pub next_tick: Swarms,
}

impl Motions<'_, '_> {
    /// Runs the steps that are due, and sets this tick's velocities.
    pub fn steer(&mut self) {
        let clock = self.tick.clock;
        self.bullets.trails.retain(|piece| piece.until > clock);
        if self.bullets.len() == self.bullets.plain_len() {
            return;
        }
        let target =
            self.cast.as_others().target(self.side, self.tick.ship.position, &self.tick.ship, &mut self.tick.budget);
        for flight in [Flight::Circling, Flight::Steered, Flight::Guided, Flight::Trailing] {
            let swarm = &self.bullets.swarms[flight];
            // A guided bullet is also woken to become a plain one.
            if swarm.len() > 0 && (swarm.has_had_steps || flight.is_guided()) {
                self.wake_due(flight, target);
            }
        }
        // Only now, so that what a split has just made is steered from its first tick.
        let level = self.bullets.level;
        let now = self.tick.start();
        let dt = self.tick.pace.world.ticks();
        let steered = &mut self.bullets.swarms[Flight::Steered];
        dispatch!(level, simd => kernels::steer(simd, &mut steered.motion.blocks, &mut steered.steering.blocks, dt, target));
        for flight in [Flight::Guided, Flight::Trailing] {
            let guided = &mut self.bullets.swarms[flight];
            dispatch!(level, simd => kernels::guide(simd, &mut guided.motion.blocks, &mut guided.guidance.blocks, now, dt, target));
        }
        self.circle();
        for flight in [Flight::Circling, Flight::Trailing] {
            self.bullets.trails.extend_along(self.tick, &mut self.bullets.swarms[flight]);
        }
    }

    /// Moves them all, deals with those that have left the playfield, and has `judge` look at those near the ship.
    pub fn advance(&mut self, near: Option<Near>, mut judge: impl FnMut(Bullet<&mut Payload>) -> Verdict) {
        const FAR_AWAY: Near = Near { position: vec2(-1e9, -1e9), radius: 0.0 };
        let game = self.tick.game;
        let field = self.tick.stage.field.size;
        let pace = self.tick.pace.world;
        let level = self.bullets.level;
        for swarm in self.bullets.swarms.iter_mut().filter(|swarm| swarm.len() > 0) {
            let near = near.map_or(FAR_AWAY, |near| Near { radius: near.radius + swarm.radius, ..near });
            let flagged = room_for(self.flagged, swarm.motion.blocks.len());
            let blocks = &mut swarm.motion.blocks;
            let how = kernels::Move { dt: pace.ticks(), field, near };
            let count = if swarm.flight == Flight::Plain && pace == Time::TICK {
                dispatch!(level, simd => kernels::advance_within(simd, blocks, swarm.extremes, how, flagged))
            } else {
                dispatch!(level, simd => kernels::advance(simd, blocks, how, flagged))
            };
            // From the last down, so that a removal moves only a bullet that has been dealt with.
            for found in flagged[..count].iter().rev() {
                let first = found.block as usize * LANES;
                let in_use = in_use(swarm.len() - first);
                let mut removed = 0;
                for lane in lanes(found.near & in_use) {
                    removed |= u16::from(judge(swarm.get_mut(first + lane)) == Verdict::Remove) << lane;
                }
                for lane in lanes(found.due & in_use | removed) {
                    if removed >> lane & 1 == 1 || swarm.meet_edge(game, field, first + lane, pace) == Verdict::Remove {
                        swarm.remove(first + lane);
                    }
                }
            }
        }
        self.bullets.swarms.append(&mut self.nursery.next_tick);
    }

    fn wake_due(&mut self, flight: Flight, target: Option<Vec2>) {
        let level = self.bullets.level;
        let now = self.tick.start();
        let swarm = &mut self.bullets.swarms[flight];
        let heard = self.tick.letters.iter().fold(Signals::NONE, |all, letter| all | letter.signal);
        if heard != Signals::NONE {
            for (index, _) in swarm.minds.iter().enumerate().filter(|(_, mind)| mind.script.awaits(heard)) {
                swarm.alarms.set(index, 0);
            }
        }
        let len = swarm.len();
        let room = room_for(self.flagged, swarm.alarms.blocks.len());
        let count = dispatch!(level, simd => kernels::find_due(simd, &swarm.alarms.blocks, now, room));
        for place in (0..count).rev() {
            let found = self.flagged[place];
            let first = found.block as usize * LANES;
            for lane in lanes(found.due & in_use(len - first)) {
                self.wake(flight, first + lane, target);
            }
        }
    }

    fn wake(&mut self, flight: Flight, index: usize, target: Option<Vec2>) {
        let now = self.tick.start();
        let alive = self.bullets.len();
        let swarm = &mut self.bullets.swarms[flight];
        let mind = &swarm.minds[index];
        if mind.script.has_ended() {
            return self.settle(flight, index);
        }
        let owner = if self.ship.id == mind.owner { Some(&mut *self.ship) } else { self.cast.recall(mind.owner) };
        let Some(owner) = owner else {
            // The cap on enemies has had its owner forgotten.
            self.threads.stop(&mut swarm.minds[index].script);
            return self.settle(flight, index);
        };
        let motion = swarm.motion.get(index);
        let late = (now - mind.script.due()).ticks();
        let body = Body {
            side: self.side,
            flip: mind.flip,
            source: swarm.payloads[index].source,
            position: motion.position(),
            velocity: motion.velocity(),
            target,
            now,
            born: mind.born,
            course: course_of(swarm, index, late),
            place: Some(mind.place),
            rng: mind.rng,
        };
        let outlet = Outlet::Bullet { nursery: self.nursery, alive };
        let mut runner = Runner::new(self.tick, self.threads, self.lasers, owner, body, outlet);
        let mind = &mut swarm.minds[index];
        runner.run(&mut mind.script);
        mind.rng = runner.body.rng;
        let course = runner.body.course;
        let changes = runner.changes;

        if changes.has_vanished {
            if !changes.has_fired {
                self.tick.show(EffectKind::Fizzle, motion.position() - motion.velocity() * late);
            }
            swarm.remove(index);
        } else {
            self.take_on(flight, index, course, &changes);
        }
        if changes.has_fired {
            self.bullets.swarms.append(&mut self.nursery.at_once);
        }
    }

    /// Gives a bullet what its steps have changed.
    fn take_on(&mut self, flight: Flight, index: usize, course: Course, changes: &Changes) {
        let game = self.tick.game;
        let now = self.tick.start();
        let swarm = &mut self.bullets.swarms[flight];
        let payload = &mut swarm.payloads[index];
        if changes.sprite.is_some() || changes.radius.is_some() {
            payload.sprite = changes.sprite.or(payload.sprite);
            payload.radius = changes.radius.map_or(payload.radius, |radius| radius.clamp(0.0, 512.0));
            swarm.radius = swarm.radius.max(payload.radius);
            if flight != Flight::Circling {
                swarm.motion.update(index, |motion| motion.margin = payload.margin(game));
            }
        }
        let mind = &mut swarm.minds[index];
        mind.circle.radius = changes.circle_radius.unwrap_or(mind.circle.radius);
        mind.circle.turn = changes.circle_turn.map_or(mind.circle.turn, |turn| turn * mind.flip.sign());
        let homing = changes.homing.map(|homing| homing.clamp(0.0, 90.0).to_radians());

        if flight == Flight::Circling && changes.has_steered {
            let guidance = Guidance::new(course, homing.unwrap_or(0.0), mind, now);
            return self.let_go(index, guidance);
        }
        if flight.is_guided() && (changes.has_steered || homing.is_some()) {
            let homing = homing.unwrap_or_else(|| swarm.guidance.blocks[index / LANES].homing.0[index % LANES]);
            swarm.guidance.set(index, Guidance::new(course, homing, mind, now));
        }
        if mind.script.has_ended() {
            self.settle(flight, index);
        } else {
            swarm.alarms.set(index, mind.script.due().0);
        }
    }

    /// Has a circling bullet fly off on a course of its own.
    fn let_go(&mut self, index: usize, guidance: Guidance) {
        let circling = &mut self.bullets.swarms[Flight::Circling];
        let payload = circling.payloads[index];
        let motion = Motion { margin: payload.margin(self.tick.game), ..circling.motion.get(index) };
        let mind = circling.minds[index];
        circling.minds[index].script = Script::ENDED;
        circling.remove(index);
        let guided = &mut self.bullets.swarms[if mind.trail > Time::ZERO { Flight::Trailing } else { Flight::Guided }];
        guided.push(motion, payload);
        guided.guidance.push(guidance);
        guided.push_mind(mind);
        guided.alarms.set(guided.len() - 1, 0);
    }

    /// Makes a bullet with no steps left a plain one, as soon as its course has stopped changing.
    fn settle(&mut self, flight: Flight, index: usize) {
        let swarm = &mut self.bullets.swarms[flight];
        if flight != Flight::Guided {
            return swarm.alarms.set(index, Time::NEVER.0);
        }
        let busy_until = swarm.guidance.blocks[index / LANES].busy_until.0[index % LANES];
        if busy_until >= self.tick.start().0 {
            return swarm.alarms.set(index, busy_until.saturating_add(1));
        }
        let motion = swarm.motion.get(index);
        let payload = swarm.payloads[index];
        swarm.remove(index);
        self.bullets.swarms[Flight::Plain].push(motion, payload);
    }

    /// Gives each circling bullet the velocity that takes it to its next place around its owner.
    fn circle(&mut self) {
        let dt = self.tick.pace.world.ticks();
        let ship = &self.tick.ship;
        let swarm = &mut self.bullets.swarms[Flight::Circling];
        for index in (0..swarm.len()).rev() {
            let Mind { owner, circle, .. } = &mut swarm.minds[index];
            let centre = if owner.is_ship() {
                ship.has_control.then_some(ship.position)
            } else {
                // An enemy moves after its bullets do, so they go to where it is about to be.
                self.cast.find(*owner).map(|owner| owner.position + owner.velocity())
            };
            let Some(centre) = centre else {
                swarm.remove(index);
                continue;
            };
            circle.angle = (circle.angle + circle.turn * dt) % 360.0;
            let goal = centre + Vec2::from_degrees(circle.angle) * circle.radius;
            swarm.motion.update(index, |motion| {
                *motion = Motion::new(motion.position(), (goal - motion.position()) * (1.0 / dt), motion.margin);
            });
        }
    }
}

/// A bullet's course. One that steps have not been guiding keeps the direction that it had `late` ticks ago.
fn course_of(swarm: &Swarm, index: usize, late: f32) -> Course {
    let mind = &swarm.minds[index];
    let (heading, speed) = match swarm.flight {
        Flight::Guided | Flight::Trailing => return swarm.guidance.get(index).course,
        Flight::Circling => (Vec2::from_degrees(mind.circle.angle - mind.circle.turn * late), mind.circle.speed),
        Flight::Steered => {
            let steering = swarm.steering.get(index);
            let back = Vec2::from_degrees(-steering.turn.to_degrees() * late);
            (vec2(steering.heading_x, steering.heading_y).turned(back), steering.speed)
        }
        Flight::Plain => unreachable!("a plain bullet has no steps"),
    };
    Course::steady(mind.flip.step(heading).degrees(), speed)
}
