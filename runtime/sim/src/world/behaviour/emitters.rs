//! When emitters fire, and which way.

use super::patterns::RunningPattern;
use super::{Began, Turn};
use crate::game::{Emitter, Number};
use crate::math::{Dice, Time, Vec2};
use crate::world::actor::Others;
use crate::world::bullets::{self, Launch, Source};
use crate::world::scope::Scope;

/// What an actor's emitters and patterns remember.
#[derive(Clone, Default)]
pub(in crate::world) struct Guns {
    pub aim: Aim,
    /// By the emitter's place. It is only as long as it needs to be, as an emitter with fixed numbers has no use for one.
    pub rhythms: Vec<Rhythm>,
    pub patterns: Vec<RunningPattern>,
    /// The age before which none of its emitters has anything to do.
    idle_until: Time,
}

/// What an actor saw as its shooting phase began.
#[derive(Clone, Copy, Default)]
pub(in crate::world) struct Aim {
    pub to_target: Option<Vec2>,
    pub random: f32,
}

/// How far an emitter has got, where that does not follow from the time alone.
#[derive(Clone, Copy, Default)]
pub(in crate::world) struct Rhythm {
    pub fired: u32,
    /// The actor's age at which it can fire again.
    pub ready_at: Time,
    /// Some of its rates change, so each tick adds to the three below. That is never so for a Fire action.
    is_adding_up: bool,
    /// The degrees that its spin, its sway and its orbit have come to.
    pub spun: f32,
    pub swayed: f32,
    pub orbited: f32,
}

/// The moment of one volley.
#[derive(Clone, Copy, Default)]
struct Beat {
    /// How many the emitter has fired before.
    number: u32,
    /// How long ago it was due. In slow time, that can be between two ticks.
    late: Time,
    /// It belongs to a state's shooting phase, which keeps its first aim.
    in_phase: bool,
}

/// What an emitter counts its time from.
#[derive(Clone, Copy)]
struct Schedule {
    clock: Time,
    has_just_begun: bool,
    in_phase: bool,
}

impl Guns {
    /// The same memory, for another actor.
    pub fn emptied(mut self) -> Self {
        self.rhythms.clear();
        self.patterns.clear();
        Self { aim: Aim::default(), idle_until: Time::ZERO, ..self }
    }

    fn rhythm(&self, emitter: &Emitter) -> Rhythm {
        self.rhythms.get(emitter.place).copied().unwrap_or_default()
    }

    fn set_rhythm(&mut self, emitter: &Emitter, rhythm: Rhythm) {
        if self.rhythms.len() <= emitter.place {
            self.rhythms.resize(emitter.place + 1, Rhythm::default());
        }
        self.rhythms[emitter.place] = rhythm;
    }
}

impl Turn<'_, '_> {
    pub(super) fn begin_shooting_phase(&mut self) {
        self.actor.guns.aim = self.take_aim();
        self.actor.guns.idle_until = Time::ZERO;
        for emitter in &self.actor.state(self.tick.game).emitters {
            let is_triggered = self.is_triggered(emitter);
            let Some(rhythm) = self.actor.guns.rhythms.get_mut(emitter.place) else { continue };
            if !is_triggered {
                rhythm.fired = 0;
            }
            if !emitter.spin_from_birth {
                rhythm.spun = 0.0;
                rhythm.swayed = 0.0;
            }
        }
    }

    pub(super) fn run_emitters(&mut self, began: Began) {
        let game = self.tick.game;
        let machine = self.actor.machine;
        if machine.age < self.actor.guns.idle_until {
            return;
        }
        let mut rest = Time::NEVER;
        if !self.actor.life.dying {
            let schedule = Schedule { clock: machine.age, has_just_begun: began == Began::Life, in_phase: false };
            for emitter in &self.actor.class(game).emitters {
                rest = rest.min(self.run_emitter(emitter, schedule));
            }
        }
        let schedule = Schedule { clock: machine.state_time, has_just_begun: began != Began::Nothing, in_phase: true };
        for emitter in &self.actor.state(game).emitters {
            rest = rest.min(self.run_emitter(emitter, schedule));
        }
        self.actor.guns.idle_until = machine.age + rest;
    }

    pub(super) fn fire_once(&mut self, emitter: &Emitter) {
        self.fire(emitter, Beat::default());
    }

    /// The ship fires such an emitter as soon as it is asked to, but no sooner than its period allows.
    fn is_triggered(&self, emitter: &Emitter) -> bool {
        self.helm.is_some() && emitter.button.is_some()
    }

    /// Says for how long it is certain to have nothing to do.
    #[allow(clippy::inline_always, reason = "most calls are for a ship's emitter that rests")]
    #[inline(always)]
    fn run_emitter(&mut self, emitter: &Emitter, schedule: Schedule) -> Time {
        if !self.tick.budget.spend(1) {
            return Time::ZERO;
        }
        let has_live_turns = self.evaluate(|scope| has_live_turns(scope, emitter));
        if has_live_turns && !schedule.has_just_begun {
            self.keep_turning(emitter);
        }
        if self.is_triggered(emitter) && !(self.is_held(emitter) && emitter.fires_at(self.tick.ship.power)) {
            return Time::ZERO;
        }
        let rest = self.fire_if_due(emitter, schedule);
        // The ship's rate can change in any tick.
        if has_live_turns || self.helm.is_some() { Time::ZERO } else { rest }
    }

    #[inline(never)]
    fn keep_turning(&mut self, emitter: &Emitter) {
        let pace = self.pace;
        let mut rhythm = self.actor.guns.rhythm(emitter);
        self.evaluate(|scope| add_up_turns(scope, emitter, &mut rhythm, pace.ticks()));
        self.actor.guns.set_rhythm(emitter, rhythm);
    }

    /// Says how long it is until the next volley, or 0 where formulas decide that.
    #[inline(never)]
    fn fire_if_due(&mut self, emitter: &Emitter, schedule: Schedule) -> Time {
        let mut rest = Time::ZERO;
        let is_triggered = self.is_triggered(emitter);
        let rate = self.helm.as_ref().map(|helm| helm.rate);
        let pace = self.pace;
        let rhythm = self.actor.guns.rhythm(emitter);
        let due = self.evaluate(|scope| {
            scope.place.volley = rhythm.fired;
            let delay = Time::of(scope.get(emitter.delay));
            let is_steady = !is_triggered && !scope.is_live(emitter.period) && !scope.is_live(emitter.delay);
            if is_steady {
                rest = delay - schedule.clock;
            }
            let time = schedule.clock.since(delay)?;
            let (number, late) = if is_steady {
                let period = period(scope, emitter, rate);
                let (number, late) = time.in_periods(period);
                rest = period - late;
                if late >= pace && !schedule.has_just_begun {
                    return None;
                }
                (number, late)
            } else if rhythm.fired == 0 && !is_triggered {
                (0, if time < pace { time } else { Time::ZERO })
            } else {
                let late = scope.owner.machine.age.since(rhythm.ready_at)?;
                (rhythm.fired, if late < pace { late } else { Time::ZERO })
            };
            scope.place.volley = number;
            scope.late = late;
            let volleys = scope.get(emitter.volleys) as u32;
            let next_in = (!is_steady).then(|| period(scope, emitter, rate));
            let beat = Beat { number, late, in_phase: schedule.in_phase && !is_triggered };
            (volleys == 0 || number < volleys).then_some((beat, next_in))
        });
        let Some((beat, next_in)) = due else { return rest };
        let has_fired = self.is_held(emitter) && self.fire(emitter, beat);
        if let Some(period) = next_in
            && (has_fired || !is_triggered)
        {
            let ready_at = self.actor.machine.age - beat.late + period;
            self.actor.guns.set_rhythm(emitter, Rhythm { fired: beat.number + 1, ready_at, ..rhythm });
        }
        rest
    }

    /// An emitter without a button always is.
    fn is_held(&self, emitter: &Emitter) -> bool {
        emitter.button.is_none_or(|button| self.tick.ship.held.has(button))
    }

    fn take_aim(&mut self) -> Aim {
        let around = self.around;
        self.evaluate(|scope| {
            let to_target = around.target(scope).map(|target| target - scope.owner.position);
            Aim { to_target, random: scope.unit() * 360.0 }
        })
    }

    fn fire(&mut self, emitter: &Emitter, beat: Beat) -> bool {
        if self.holds_fire() || !emitter.fires_at(self.tick.ship.power) || !self.pay(emitter.cost) {
            return false;
        }
        let at_beat = |scope: &mut Scope| {
            scope.place.volley = beat.number;
            scope.late = beat.late;
        };
        let [aims, is_random, always_aims] = self.evaluate(|scope| {
            at_beat(scope);
            [emitter.aim, emitter.rnd, emitter.always_aim].map(|toggle| scope.is_on(toggle))
        });
        let keeps_aim = beat.in_phase && !always_aims;
        let mut aim = self.actor.guns.aim;
        if (aims || is_random) && (!keeps_aim || beat.number == 0) {
            aim = self.take_aim();
            if keeps_aim {
                self.actor.guns.aim = aim;
            }
        }

        // In slow time the volley was due a moment ago, when the actor was a little way back.
        let part_of_tick = (beat.late.0 as f32 / self.pace.0 as f32).min(1.0);
        let back = (self.actor.previous - self.actor.position) * part_of_tick;
        let late = part_of_tick * self.tick.pace.world.ticks();
        let mut muzzle = self.weapons.muzzle(self.actor.side, self.tick.clock);
        let fired = self.actor.evaluate(self.tick, |scope| {
            at_beat(scope);
            let actor = scope.owner;
            let volley = &scope.game.volleys[emitter.volley];
            scope.place.size = bullets::volley_size(scope, volley);
            let mount = mount_at(scope, emitter, (actor.machine.age - beat.late).ticks());
            scope.fires_turned = true;
            let angle = match aim.to_target {
                Some(to_target) if aims => aimed_angle(scope, emitter, to_target, mount),
                _ if is_random && !aims => aim.random,
                _ => scope.get(volley.angle) + scope.turn(),
            };
            let launch = Launch {
                volley: emitter.volley,
                side: actor.side,
                source: Source { generator: actor.kin.generator, origin: Some(emitter.origin), volley: None },
                origin: actor.position + back + mount,
                mount: Some(back + mount),
                angle: with_spin_and_sway(scope, emitter, beat, angle),
                speed_base: Some(0.0),
                late,
                is_held: false,
            };
            muzzle.fire(&launch, scope)
        });
        fired.settle(self.tick, self.actor);
        self.weapons.start_threads(self.tick, self.actor.side);
        true
    }
}

fn period(scope: &mut Scope, emitter: &Emitter, rate: Option<f64>) -> Time {
    let period = Time::of(scope.get(emitter.period)).max(Time::TICK);
    match rate {
        Some(rate) => Time::whole(((f64::from(period.0) / 1000.0 / rate + 0.5) as u32).max(1)),
        None => period,
    }
}

#[allow(clippy::inline_always, reason = "so that no scope is built for it")]
#[inline(always)]
fn has_live_turns(scope: &Scope, emitter: &Emitter) -> bool {
    scope.is_live(emitter.spin)
        || scope.is_live(emitter.sway_period)
        || emitter.orbit.as_ref().is_some_and(|orbit| scope.is_live(orbit.turn))
}

/// Adds this tick's part to those of the emitter's turns whose rates change.
fn add_up_turns(scope: &mut Scope, emitter: &Emitter, rhythm: &mut Rhythm, dt: f32) {
    let mut add = |total: &mut f32, rate: Number, to_degrees: fn(f32) -> f32| {
        if scope.is_live(rate) {
            scope.place.volley = rhythm.fired;
            *total = (*total + to_degrees(scope.get(rate)) * dt) % 360.0;
            rhythm.is_adding_up = true;
        }
    };
    add(&mut rhythm.spun, emitter.spin, |spin| spin);
    add(&mut rhythm.swayed, emitter.sway_period, |period| 360.0 / period.max(1.0));
    if let Some(orbit) = &emitter.orbit {
        add(&mut rhythm.orbited, orbit.turn, |turn| turn);
    }
}

/// Before mirroring.
fn aimed_angle(scope: &mut Scope, emitter: &Emitter, to_target: Vec2, mount: Vec2) -> f32 {
    scope.owner.flip.step(to_target + scope.offset(emitter.aim_offset) - mount).degrees()
}

fn with_spin_and_sway(scope: &mut Scope, emitter: &Emitter, beat: Beat, mut angle: f32) -> f32 {
    let machine = scope.owner.machine;
    let rhythm = scope.owner.guns.rhythm(emitter);
    let counted = if beat.in_phase && !emitter.spin_from_birth { machine.state_time } else { machine.age };
    let time = (counted - beat.late).ticks();
    let spin = scope.get(emitter.spin);
    angle += if rhythm.is_adding_up && scope.is_live(emitter.spin) {
        rhythm.spun - spin * beat.late.ticks()
    } else {
        (spin * time) % 360.0
    };
    let sway = scope.get(emitter.sway);
    if sway != 0.0 {
        let period = scope.get(emitter.sway_period).max(1.0);
        let is_live = rhythm.is_adding_up && scope.is_live(emitter.sway_period);
        let phase = if is_live { rhythm.swayed - 360.0 * beat.late.ticks() / period } else { 360.0 * time / period };
        angle += sway * Vec2::from_degrees(phase).y;
    }
    angle
}

/// Where an emitter sat a part of a tick ago, from its actor's centre, and the unit step that it pointed along.
pub(in crate::world) fn barrel(scope: &mut Scope, emitter: &Emitter, others: Others, ago: f32) -> (Vec2, Vec2) {
    let actor = scope.owner;
    let mount = mount_at(scope, emitter, actor.machine.age.ticks() - ago);
    let in_phase = scope.game.origins[emitter.origin].state.is_some();
    let to_target = if !scope.is_on(emitter.aim) {
        None
    } else if in_phase && !scope.is_on(emitter.always_aim) {
        actor.guns.aim.to_target
    } else {
        others.target(actor.side, actor.position, scope.ship, scope.budget).map(|target| target - actor.position)
    };
    scope.fires_turned = true;
    let angle = match to_target {
        Some(to_target) => aimed_angle(scope, emitter, to_target, mount),
        None => scope.get(scope.game.volleys[emitter.volley].angle) + scope.turn(),
    };
    let angle = with_spin_and_sway(scope, emitter, Beat { number: 0, late: Time::of(ago), in_phase }, angle);
    (mount, actor.flip.step(Vec2::from_degrees(angle)))
}

fn mount_at(scope: &mut Scope, emitter: &Emitter, age: f32) -> Vec2 {
    let actor = scope.owner;
    let orbit = emitter.orbit.as_ref().map_or(Vec2::ZERO, |orbit| {
        let turn = scope.get(orbit.turn);
        let rhythm = actor.guns.rhythm(emitter);
        let turned = if rhythm.is_adding_up && scope.is_live(orbit.turn) {
            rhythm.orbited - turn * (actor.machine.age.ticks() - age)
        } else {
            turn * age
        };
        Vec2::from_degrees(scope.get(orbit.angle) + turned) * scope.get(orbit.radius)
    });
    actor.turned(scope.offset(scope.game.volleys[emitter.volley].offset) + actor.flip.step(orbit))
}
