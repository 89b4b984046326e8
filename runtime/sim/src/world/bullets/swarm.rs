//! Bullets that fly alike, and so have the same columns.

use std::ops::{Index, IndexMut};

use super::columns::{Columns, LANES};
use super::{Bullet, Payload, Points, columns};
use crate::game::Address;
use crate::math::{Flip, Rng, Time, Vec2, larger, smaller, vec2};
use crate::world::ActorId;
use crate::world::budget::Budget;
use crate::world::scope::Place;
use crate::world::steps::{Course, FrameId, Script, Threads};

/// How a bullet's velocity comes about. Each way has a swarm, so that a bullet pays only for what it uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flight {
    Plain,
    /// By its own `turn`, `acceleration` and `homing`.
    Steered,
    Circling,
    /// By a course that its steps can change.
    Guided,
    /// The same, as the head of a curved laser.
    Trailing,
}

#[derive(Clone)]
pub struct Swarms {
    all: [Swarm; 5],
    /// The threads that the last volley's bullets are still to be given.
    pending: Vec<PendingThread>,
}

#[derive(Clone)]
pub struct Swarm {
    pub flight: Flight,
    pub motion: Columns<Motion>,
    pub payloads: Vec<Payload>,
    /// For steered bullets.
    pub steering: Columns<Steering>,
    /// For guided and trailing bullets.
    pub guidance: Columns<Guidance>,
    /// For all but plain bullets, like `minds`: the time at which each needs looking at.
    pub alarms: Columns<u32>,
    pub minds: Vec<Mind>,
    /// The scripts of bullets that have been removed, whose threads are still to be freed.
    pub orphans: Vec<Script>,
    /// Since it was last empty, some bullet has had steps. Until then, no mind has to be fetched from memory.
    pub has_had_steps: bool,
    /// Since it was last empty, some bullet has been a piercing one.
    pub has_had_piercing: bool,
    /// The largest radius since it was last empty.
    pub radius: f32,
    /// Since it was last empty, each bullet has been one that goes as soon as it has left the playfield.
    pub all_just_leave: bool,
    /// Of the bullets as they joined, since it was last empty. Only plain ones keep to them.
    pub extremes: Extremes,
}

#[derive(Clone, Copy, Default)]
pub struct Extremes {
    pub least_margin: f32,
    /// In one tick, across and down together.
    pub longest_step: f32,
}

columns! {
    Motion in MotionBlock {
        x: f32,
        y: f32,
        velocity_x: f32,
        velocity_y: f32,
        /// How far outside the playfield it can go before it is looked at.
        margin: f32,
    }
}

columns! {
    Steering in SteeringBlock {
        heading_x: f32,
        heading_y: f32,
        speed: f32,
        gain: f32,
        least_speed: f32,
        most_speed: f32,
        /// In radians per tick, like `homing`.
        turn: f32,
        homing: f32,
    }
}

columns! {
    Guidance in GuidanceBlock {
        course: Course,
        born: u32,
        /// After this time its velocity stays as it is.
        busy_until: u32,
        flip: f32,
        /// In radians per tick.
        homing: f32,
    }
}

/// What a bullet that is not plain has besides its columns.
#[derive(Clone, Copy)]
pub struct Mind {
    pub script: Script,
    pub owner: ActorId,
    pub flip: Flip,
    pub rng: Rng,
    pub born: Time,
    pub place: Place,
    pub circle: Circle,
    /// How long the pieces of its curved laser last.
    pub trail: Time,
    /// Which curved laser it is the head of, once that has a piece.
    pub laser: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Circle {
    pub radius: f32,
    /// On screen, like `turn`.
    pub angle: f32,
    pub turn: f32,
    /// What it flies off at, if a step lets it go.
    pub speed: f32,
}

#[derive(Clone, Copy)]
pub struct PendingThread {
    pub flight: Flight,
    pub bullet: usize,
    pub entry: Address,
    pub locals: usize,
    pub due: Time,
}

impl Flight {
    pub fn is_guided(self) -> bool {
        matches!(self, Self::Guided | Self::Trailing)
    }
}

impl Motion {
    pub fn new(position: Vec2, velocity: Vec2, margin: f32) -> Self {
        Self { x: position.x, y: position.y, velocity_x: velocity.x, velocity_y: velocity.y, margin }
    }

    pub fn position(&self) -> Vec2 {
        vec2(self.x, self.y)
    }

    pub fn velocity(&self) -> Vec2 {
        vec2(self.velocity_x, self.velocity_y)
    }
}

impl MotionBlock {
    /// The middles of its bullets' next steps.
    #[inline]
    pub(in crate::world) fn halfway(&self, dt: f32) -> Points {
        let mut points = Points { x: self.x.0, y: self.y.0 };
        for lane in 0..LANES {
            points.x[lane] += self.velocity_x.0[lane] * (dt * 0.5);
            points.y[lane] += self.velocity_y.0[lane] * (dt * 0.5);
        }
        points
    }
}

impl Guidance {
    /// For a course that has been set at the time `now`.
    pub fn new(course: Course, homing: f32, mind: &Mind, now: Time) -> Self {
        // Slow time takes a course from up to a tick before.
        let settles = mind.born + Time::of(course.settles_at() + 1.0);
        let busy_until = if homing > 0.0 { Time::NEVER } else { settles.max(now) + Time::TICK };
        Self { course, born: mind.born.0, busy_until: busy_until.0, flip: mind.flip.sign(), homing }
    }
}

impl Default for Swarms {
    fn default() -> Self {
        let flights = [Flight::Plain, Flight::Steered, Flight::Circling, Flight::Guided, Flight::Trailing];
        Self { all: flights.map(Swarm::new), pending: Vec::new() }
    }
}

impl Index<Flight> for Swarms {
    type Output = Swarm;
    fn index(&self, flight: Flight) -> &Swarm {
        &self.all[flight as usize]
    }
}

impl IndexMut<Flight> for Swarms {
    fn index_mut(&mut self, flight: Flight) -> &mut Swarm {
        &mut self.all[flight as usize]
    }
}

impl Swarms {
    pub fn len(&self) -> usize {
        self.all.iter().map(Swarm::len).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Swarm> {
        self.all.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Swarm> {
        self.all.iter_mut()
    }

    pub fn append(&mut self, other: &mut Self) {
        for (swarm, newborn) in self.all.iter_mut().zip(&mut other.all).filter(|(_, newborn)| newborn.len() > 0) {
            swarm.append(newborn);
        }
    }

    pub fn ask_for_thread(&mut self, thread: PendingThread) {
        self.pending.push(thread);
    }

    /// Gives the last volley's bullets their threads, with copies of their firer's locals.
    pub(in crate::world) fn start_threads(
        &mut self,
        threads: &mut Threads,
        budget: &mut Budget,
        firer: Option<FrameId>,
    ) {
        for pending in self.pending.drain(..) {
            let swarm = &mut self.all[pending.flight as usize];
            let script = &mut swarm.minds[pending.bullet].script;
            threads.start(budget, script, (pending.entry, pending.locals), pending.due, firer);
            swarm.alarms.set(pending.bullet, script.due().0);
            swarm.has_had_steps = true;
        }
    }
}

impl Swarm {
    fn new(flight: Flight) -> Self {
        Self {
            flight,
            motion: Columns::default(),
            payloads: Vec::new(),
            steering: Columns::default(),
            guidance: Columns::default(),
            alarms: Columns::default(),
            minds: Vec::new(),
            orphans: Vec::new(),
            has_had_steps: false,
            has_had_piercing: false,
            radius: 0.0,
            all_just_leave: true,
            extremes: Extremes::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.payloads.len()
    }

    /// Adds what every bullet has. Whoever calls it adds what the flight needs besides.
    #[inline]
    pub fn push(&mut self, motion: Motion, payload: Payload) {
        let longest_step = motion.velocity_x.abs() + motion.velocity_y.abs();
        self.make_way_for(
            payload.radius,
            payload.just_leaves(),
            Extremes { least_margin: motion.margin, longest_step },
        );
        self.has_had_piercing |= payload.piercing;
        self.motion.push(motion);
        self.payloads.push(payload);
    }

    /// Keeps what is known of all its bullets true of those that are about to join.
    #[inline]
    fn make_way_for(&mut self, radius: f32, all_just_leave: bool, extremes: Extremes) {
        if self.payloads.is_empty() {
            self.has_had_steps = false;
            self.has_had_piercing = false;
            self.radius = radius;
            self.all_just_leave = all_just_leave;
            self.extremes = extremes;
        } else {
            self.radius = larger(radius, self.radius);
            self.all_just_leave &= all_just_leave;
            self.extremes.least_margin = smaller(extremes.least_margin, self.extremes.least_margin);
            self.extremes.longest_step = larger(extremes.longest_step, self.extremes.longest_step);
        }
    }

    pub fn push_mind(&mut self, mind: Mind) {
        self.has_had_steps |= !mind.script.has_ended();
        self.alarms.push(mind.script.due().0);
        self.minds.push(mind);
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.payloads.swap_remove(index);
        self.motion.swap_remove(index);
        if self.flight != Flight::Plain {
            self.remove_mind(index);
        }
    }

    fn remove_mind(&mut self, index: usize) {
        self.alarms.swap_remove(index);
        if self.has_had_steps && !self.minds[index].script.has_ended() {
            self.orphans.push(self.minds[index].script);
        }
        self.minds.swap_remove(index);
        if self.flight == Flight::Steered {
            self.steering.swap_remove(index);
        } else if self.flight.is_guided() {
            self.guidance.swap_remove(index);
        }
    }

    fn append(&mut self, other: &mut Self) {
        self.make_way_for(other.radius, other.all_just_leave, other.extremes);
        self.has_had_steps |= other.has_had_steps;
        self.has_had_piercing |= other.has_had_piercing;
        self.motion.append(&mut other.motion);
        self.payloads.append(&mut other.payloads);
        self.steering.append(&mut other.steering);
        self.guidance.append(&mut other.guidance);
        self.alarms.append(&mut other.alarms);
        self.minds.append(&mut other.minds);
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Bullet<&mut Payload> {
        let motion = self.motion.get(index);
        Bullet { position: motion.position(), velocity: motion.velocity(), payload: &mut self.payloads[index] }
    }

    pub fn blocks(&self) -> impl Iterator<Item = impl Iterator<Item = Bullet<&Payload>>> {
        self.motion.blocks.iter().zip(self.payloads.chunks(LANES)).map(|(block, payloads)| {
            (0..LANES).zip(payloads).map(|(lane, payload)| Bullet {
                position: vec2(block.x.0[lane], block.y.0[lane]),
                velocity: vec2(block.velocity_x.0[lane], block.velocity_y.0[lane]),
                payload,
            })
        })
    }

    /// Whether a bullet is seen to curve.
    pub fn is_swerving(&self, index: usize, now: Time) -> bool {
        match self.flight {
            Flight::Plain => false,
            Flight::Circling | Flight::Trailing => true,
            Flight::Steered => {
                let Steering { turn, homing, .. } = self.steering.get(index);
                turn != 0.0 || homing > 0.0
            }
            Flight::Guided => {
                let Guidance { course, homing, born, .. } = self.guidance.get(index);
                let age = (now - Time(born)).ticks();
                homing > 0.0 || course.direction.at(age - 2.0) != course.direction.at(age)
            }
        }
    }

    pub fn memory(&self) -> usize {
        let columns = self.motion.memory() + self.steering.memory() + self.guidance.memory() + self.alarms.memory();
        columns + size_of_val(&*self.payloads) + size_of_val(&*self.minds)
    }
}
