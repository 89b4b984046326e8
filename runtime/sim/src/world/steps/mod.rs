//! The one interpreter of steps, which enemies, ships, bombs and bullets all use.

mod calls;
mod course;
mod firing;
mod steering;
mod threads;

pub(super) use course::{Course, FASTEST, RampBlock};
pub(super) use firing::Outlet;
pub(super) use threads::{FrameId, Script, Thread, Threads};

use super::bullets::Source;
use super::scope::{Place, Scope, Steps};
use super::tick::Tick;
use super::{Actor, Laser, Side, Sound};
use crate::game::{Address, Assignment, Counters, Datum, Local, Number, Op, Signals, SpriteId, Target};
use crate::math::{Flip, Rng, Time, Vec2, within_turn};

/// Runs one script as far as it gets in this tick.
pub(super) struct Runner<'a, 'w> {
    pub body: Body,
    pub changes: Changes,
    tick: &'a mut Tick<'w>,
    threads: &'a mut Threads,
    lasers: &'a mut Vec<Laser>,
    /// The actor that runs the steps, or that fired the bullet that does.
    owner: &'a mut Actor,
    outlet: Outlet<'a>,
    has_recursed_too_deep: bool,
}

/// What steps see of whatever runs them.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub side: Side,
    pub flip: Flip,
    pub source: Source,
    pub position: Vec2,
    /// How it has been moving, in pixels per tick of its own time.
    pub velocity: Vec2,
    pub target: Option<Vec2>,
    pub now: Time,
    pub born: Time,
    pub course: Course,
    /// A bullet's place in the volley that it came from.
    pub place: Option<Place>,
    pub rng: Rng,
}

/// What steps have done to whatever runs them, for it to take on.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub has_steered: bool,
    pub has_fired: bool,
    pub has_vanished: bool,
    pub sprite: Option<SpriteId>,
    pub radius: Option<f32>,
    pub homing: Option<f32>,
    pub circle_radius: Option<f32>,
    pub circle_turn: Option<f32>,
}

/// How a thread goes on after one op.
enum Flow {
    Next,
    Jump(Address),
    End,
}

impl Body {
    /// In slow time, a step can have been due between two ticks.
    pub fn position_when(&self, thread: &Thread) -> Vec2 {
        self.position - self.velocity * (self.now - thread.due).ticks()
    }

    pub fn age_when(&self, thread: &Thread) -> f32 {
        (thread.due - self.born).ticks()
    }

    /// The direction to its target, as its class means it. Without a target, it is its own.
    pub fn aim_when(&self, thread: &Thread) -> f32 {
        match self.target {
            Some(target) => self.flip.step(target - self.position_when(thread)).degrees(),
            None => self.course.direction.at(self.age_when(thread)),
        }
    }
}

impl<'a, 'w> Runner<'a, 'w> {
    pub fn new(
        tick: &'a mut Tick<'w>,
        threads: &'a mut Threads,
        lasers: &'a mut Vec<Laser>,
        owner: &'a mut Actor,
        body: Body,
        outlet: Outlet<'a>,
    ) -> Self {
        Self { body, changes: Changes::default(), tick, threads, lasers, owner, outlet, has_recursed_too_deep: false }
    }

    pub fn run(&mut self, script: &mut Script) {
        script.due = Time::NEVER;
        script.awaits = Signals::NONE;
        let mut previous = None;
        let mut next = script.first;
        while let Some(id) = next {
            let mut thread = self.threads.get(id);
            if thread.awaits != Signals::NONE && self.hears(thread.awaits) {
                thread.awaits = Signals::NONE;
                thread.due = self.body.now;
            }
            let goes_on = self.run_thread(&mut thread);
            next = thread.next;
            if goes_on {
                *self.threads.get_mut(id) = thread;
                script.due = script.due.min(thread.due);
                script.awaits |= thread.awaits;
                previous = Some(id);
                continue;
            }
            self.threads.free(id);
            match previous {
                Some(previous) => self.threads.get_mut(previous).next = next,
                None => script.first = next,
            }
        }
        if self.has_recursed_too_deep {
            self.threads.stop(script);
        }
    }

    fn hears(&mut self, signals: Signals) -> bool {
        let mut letters = self.tick.budget.metered(self.tick.letters.iter());
        letters.any(|letter| letter.signal.meets(signals) && letter.reaches_steps_of(self.owner))
    }

    /// Runs it until it has to wait, and says whether it has any steps left.
    fn run_thread(&mut self, thread: &mut Thread) -> bool {
        while thread.due <= self.body.now && !self.has_recursed_too_deep && self.tick.budget.spend(1) {
            match self.run_op(thread) {
                Flow::Next => thread.at = Address::new(thread.at.index() + 1),
                Flow::Jump(address) => thread.at = address,
                Flow::End => return false,
            }
        }
        true
    }

    fn run_op(&mut self, thread: &mut Thread) -> Flow {
        match &self.tick.game.ops[thread.at] {
            Op::BeginLoop { counters, times, exit } => return self.begin_loop(thread, *counters, *times, *exit),
            Op::NextRound { counters, body } => {
                let round = self.add_to(thread, counters.round, 1.0);
                return if round < self.local(thread, counters.limit) { Flow::Jump(*body) } else { Flow::Next };
            }
            Op::NextEndlessRound { counters, body } => {
                if self.local(thread, counters.limit) == f64::from(thread.due.0) {
                    thread.due += Time::TICK;
                }
                self.set_local(thread, counters.limit, thread.due.0.into());
                self.add_to(thread, counters.round, 1.0);
                return Flow::Jump(*body);
            }
            Op::JumpUnless(test, address) => {
                return if self.number(thread, test.0) == 0.0 { Flow::Jump(*address) } else { Flow::Next };
            }
            Op::Jump(address) => return Flow::Jump(*address),
            Op::Fork { others, running } => return self.fork(thread, others, *running),
            Op::Join { running, after } => {
                return if self.add_to(thread, *running, -1.0) > 0.0 { Flow::End } else { Flow::Jump(*after) };
            }
            Op::Call(call) => return self.call(thread, call),
            Op::Return => return self.leave_frame(thread),
            Op::Set(assignment) => return self.set(thread, assignment),
            Op::Wait(ticks) => return self.wait(thread, *ticks),
            Op::WaitUntil(test) => {
                if self.number(thread, test.0) == 0.0 {
                    thread.due += Time::TICK;
                    return Flow::Jump(thread.at);
                }
            }
            Op::WaitFor(signal) => {
                thread.awaits = *signal;
                thread.due = Time::NEVER;
            }
            Op::Yield => {
                if !thread.has_just_waited {
                    thread.due += Time::TICK;
                    thread.debt += Time::TICK;
                }
            }
            Op::Follow(volley) => {
                self.follow(thread, &self.tick.game.volleys[*volley].bullet);
                thread.due += Time::TICK;
                return Flow::Jump(thread.at);
            }
            Op::Fire { volley, from, speed_from, start } => self.fire(thread, *volley, (*from, *speed_from), *start),
            Op::Steer(steer) => self.steer(thread, steer),
            Op::Look { sprite, radius } => {
                self.changes.sprite = self.evaluate(thread, |scope| scope.choose(*sprite)).or(self.changes.sprite);
                self.changes.radius = radius.map(|radius| self.number(thread, radius) as f32).or(self.changes.radius);
            }
            Op::Signal { signal, to } => self.tick.send(*signal, *to, self.owner),
            Op::Sound(sound) => {
                if let Some(sound) = self.evaluate(thread, |scope| scope.choose(*sound)) {
                    self.tick.play(Sound::Own(sound));
                }
            }
            Op::Vanish => self.changes.has_vanished = true,
        }
        thread.has_just_waited = false;
        Flow::Next
    }

    fn wait(&mut self, thread: &mut Thread, ticks: Number) -> Flow {
        let ticks = self.number(thread, ticks);
        let asked = Time::of(if let Outlet::Actor { rate, .. } = self.outlet { ticks / rate } else { ticks } as f32);
        let time = asked - thread.debt;
        thread.debt -= asked;
        thread.due += time;
        thread.has_just_waited = time > Time::ZERO;
        Flow::Next
    }

    fn begin_loop(&mut self, thread: &Thread, counters: Counters, times: Option<Number>, exit: Address) -> Flow {
        let rounds = times.map(|times| self.number(thread, times).floor());
        self.set_local(thread, counters.round, 0.0);
        self.set_local(thread, counters.limit, rounds.unwrap_or(thread.due.0.into()));
        if rounds.is_some_and(|rounds| rounds < 1.0) { Flow::Jump(exit) } else { Flow::Next }
    }

    fn fork(&mut self, thread: &mut Thread, others: &[Address], running: Local) -> Flow {
        let has_room =
            self.tick.budget.spend(others.len()) && self.threads.has_room(&mut self.tick.budget, others.len());
        let others = if has_room { others } else { &[] };
        self.set_local(thread, running, (1 + others.len()) as f64);
        for address in others.iter().rev() {
            thread.next = Some(self.threads.add(Thread { at: *address, ..*thread }));
        }
        Flow::Next
    }

    fn set(&mut self, thread: &mut Thread, assignment: &Assignment) -> Flow {
        let value = assignment.range.limit(self.number(thread, assignment.value));
        match assignment.target {
            Target::Local(local) => self.set_local(thread, local, value),
            Target::Variable(index) => self.owner.memory.variables[index] = value,
            Target::GameVariable(index) => self.tick.variables[index] = value,
            Target::LastDirection => thread.last_direction = Some(within_turn(value)),
            Target::LastSpeed => thread.last_speed = Some(value as f32),
        }
        Flow::Next
    }

    #[inline]
    fn local(&self, thread: &Thread, local: Local) -> f64 {
        self.threads.locals(thread.frame)[local.0].number()
    }

    fn set_local(&mut self, thread: &Thread, local: Local, value: f64) {
        *self.threads.local_mut(thread.frame, local) = Datum::Number(value);
    }

    /// Returns the sum.
    fn add_to(&mut self, thread: &Thread, local: Local, more: f64) -> f64 {
        let sum = self.local(thread, local) + more;
        self.set_local(thread, local, sum);
        sum
    }

    #[inline]
    fn number(&mut self, thread: &Thread, number: Number) -> f64 {
        if let Number::Constant(value) = number { value } else { self.evaluate(thread, |scope| scope.exact(number)) }
    }

    #[inline]
    fn evaluate<T>(&mut self, thread: &Thread, work: impl FnOnce(&mut Scope) -> T) -> T {
        let mut rng = self.body.rng;
        let steps = Steps { body: &self.body, thread, locals: self.threads.locals(thread.frame) };
        let result = work(&mut scope_of_steps(self.tick.scope(self.owner, &mut rng), steps));
        self.body.rng = rng;
        result
    }
}

#[inline]
fn scope_of_steps<'s>(mut scope: Scope<'s>, steps: Steps<'s>) -> Scope<'s> {
    let Steps { body, thread, .. } = steps;
    scope.steps = Some(steps);
    scope.late = body.now - thread.due;
    match body.place {
        Some(place) => {
            scope.place = place;
            scope.bullet_time = body.age_when(thread);
        }
        None => scope.place.volley = thread.volleys,
    }
    scope
}
