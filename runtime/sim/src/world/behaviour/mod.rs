//! Runs state machines: each actor's turn, from its transitions to its movement and its fire.

mod actions;
mod cards;
mod conditions;
mod emitters;
mod endings;
mod facing;
mod movers;
mod parts;
mod path;
mod patterns;
mod reactions;

pub use cards::{Bout, BoutPhase};
pub(super) use emitters::{Guns, barrel};
pub(super) use movers::Motion;

use super::actor::{Newcomer, Others};
use super::happenings::Happening;
use super::player::Charge;
use super::scope::Scope;
use super::systems::Weapons;
use super::tick::Tick;
use super::{Actor, ActorId, Cast, Cue, Item, Scroll, Side};
use crate::game::{Condition, DamageKinds, StateId, Transition};
use crate::math::{Time, Vec2};

pub(super) struct Behaviours<'a, 'w> {
    pub tick: &'a mut Tick<'w>,
    pub ship: &'a mut Actor,
    pub helm: Helm<'a>,
    pub cast: &'a mut Cast,
    pub scroll: &'a mut Scroll,
    pub weapons: &'a mut Weapons<'w>,
    pub items: &'a mut Vec<Item>,
}

/// What only the ship and its parts have.
pub(super) struct Helm<'a> {
    pub charge: &'a mut Charge,
    /// Divides the time between its volleys.
    pub rate: f64,
}

/// One actor, with all that it can see and do.
struct Turn<'a, 'w> {
    tick: &'a mut Tick<'w>,
    actor: &'a mut Actor,
    helm: Option<Helm<'a>>,
    /// The time that passes for it in this tick.
    pace: Time,
    around: Surroundings<'a>,
    summons: &'a mut Vec<Newcomer>,
    weapons: &'a mut Weapons<'w>,
    items: &'a mut Vec<Item>,
    is_rehearsal: bool,
}

/// What conditions and movers can see, besides the ship.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    others: Others<'a>,
    /// `None` in the ship's own turn.
    ship: Option<&'a Actor>,
    scroll: &'a Scroll,
}

/// What has begun in this turn, and so starts its schedule.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Began {
    Nothing,
    State,
    Life,
}

impl<'w> Behaviours<'_, 'w> {
    /// Has the ship react to a happening, or without one, run its own behaviour.
    pub fn run_ship(&mut self, happening: Option<Happening>) {
        let (others, summons) = self.cast.around_ship();
        let mut turn = Turn {
            pace: self.tick.pace.ship,
            tick: self.tick,
            actor: self.ship,
            helm: Some(self.helm.reborrow()),
            around: Surroundings { others, ship: None, scroll: self.scroll },
            summons,
            weapons: self.weapons,
            items: self.items,
            is_rehearsal: false,
        };
        match happening {
            Some(happening) => turn.react(happening),
            None => turn.take(),
        }
        self.cast.admit_expected(self.tick, self.scroll);
    }

    /// Gives each actor its turn, also those that are summoned meanwhile.
    pub fn run_all(&mut self) {
        let mut index = 0;
        while index < self.cast.len() {
            if !self.cast[index].life.gone {
                let mut turn = self.turn_of(index);
                turn.take();
                turn.leave_if_off_screen();
                if !self.cast.expected.is_empty() {
                    self.cast.admit_expected(self.tick, self.scroll);
                }
            }
            index += 1;
        }
    }

    /// Gives the first actor its turn, in which it holds its fire and summons in vain.
    pub fn run_alone(&mut self) {
        let mut turn = Turn { is_rehearsal: true, ..self.turn_of(0) };
        turn.take();
        turn.leave_if_off_screen();
        turn.actor.kin.children = 0;
        turn.summons.clear();
    }

    pub fn explode(&mut self, index: usize) {
        self.turn_of(index).explode();
        self.cast.admit_expected(self.tick, self.scroll);
    }

    #[inline]
    fn turn_of(&mut self, index: usize) -> Turn<'_, 'w> {
        let (actor, others, summons) = self.cast.single_out(index);
        let is_on_ship = actor.hull().is_ship();
        Turn {
            pace: if is_on_ship { self.tick.pace.ship } else { self.tick.pace.world },
            tick: self.tick,
            actor,
            helm: is_on_ship.then(|| self.helm.reborrow()),
            around: Surroundings { others, ship: Some(self.ship), scroll: self.scroll },
            summons,
            weapons: self.weapons,
            items: self.items,
            is_rehearsal: false,
        }
    }
}

impl Helm<'_> {
    fn reborrow(&mut self) -> Helm<'_> {
        Helm { charge: self.charge, rate: self.rate }
    }
}

impl Turn<'_, '_> {
    fn take(&mut self) {
        if !self.tick.budget.spend(1) {
            return;
        }
        // A part is in its place before it does anything else, as its first state may fire on entry.
        if let Some(joint) = self.actor.joint {
            self.ride(joint);
            if self.actor.life.gone || self.actor.is_wreck() {
                self.actor.machine.age += self.pace;
                return;
            }
        }
        let class = self.actor.class(self.tick.game);
        let mut began = Began::Nothing;
        if self.actor.life.started {
            self.actor.machine.age += self.pace;
            self.actor.machine.state_time += self.pace;
            self.actor.refresh_traits(self.tick);
        } else {
            began = Began::Life;
            self.actor.life.started = true;
            self.begin_flying_in();
            self.start_class_patterns();
            self.enter(self.actor.machine.state, Time::ZERO);
        }
        if self.actor.health.hp <= 0.0 || self.actor.bout.is_some() {
            self.check_health_and_time();
            if self.actor.is_wreck() {
                return;
            }
        }
        if self.actor.machine.state_time >= self.actor.look.steady_until {
            self.animate();
        }
        self.actor.look.sprite = self.actor.look.given_sprite.or(self.actor.look.sprite);
        if self.take_transitions() && began == Began::Nothing {
            began = Began::State;
        }
        self.actor.health.hit_by = DamageKinds::NONE;
        if self.actor.life.gone || self.actor.is_wreck() {
            return;
        }
        if self.actor.joint.is_none() {
            // The player moves the ship.
            if !self.actor.id.is_ship() {
                self.advance(began);
            }
            self.face();
        }
        self.bank();
        if !class.parts.is_empty() {
            self.fit_parts();
        }
        self.run_emitters(began);
        self.run_patterns();
    }

    /// One from each list, so that no states can loop in no time. Says whether the actor has left its state.
    fn take_transitions(&mut self) -> bool {
        let class = self.actor.class(self.tick.game);
        let state = self.actor.machine.state;
        let life = self.actor.life;
        let leads_elsewhere = |transition: &&Transition| transition.go != Some(state);
        if !life.dying && !life.gone && self.take_first(class.any_state.iter().filter(leads_elsewhere)) {
            return true;
        }
        !self.actor.life.gone && self.take_first(class.states[state].on.iter())
    }

    fn take_first<'t>(&mut self, mut transitions: impl Iterator<Item = &'t Transition>) -> bool {
        let first = transitions.find(|transition| {
            !self.actor.machine.used_up.meets(transition.once)
                && self.holds(&transition.when)
                && self.pay(transition.cost)
        });
        first.is_some_and(|transition| self.follow(transition))
    }

    fn follow(&mut self, transition: &Transition) -> bool {
        self.actor.machine.used_up |= transition.once;
        // Time past the deadline carries over, so that cycles keep their rhythm in slow time.
        let deadline = transition.deadline().map(|time| Time::of(self.evaluate(|scope| scope.get(time))));
        let late = deadline.map(|deadline| self.actor.machine.state_time - deadline).filter(|late| *late < self.pace);
        if transition.find(|when| matches!(when, Condition::DamageWithin { .. }).then_some(())).is_some() {
            self.actor.health.recent.clear();
        }
        let was_dying = self.actor.life.dying;
        let card_before = self.actor.bout.map(|bout| bout.card);
        self.run_actions(&transition.actions);
        if self.actor.life.gone || self.actor.is_wreck() || self.actor.life.dying != was_dying {
            return true;
        }
        if let Some(next) = transition.go {
            self.enter(next, late.unwrap_or_default());
        }
        transition.go.is_some() || self.actor.bout.map(|bout| bout.card) != card_before
    }

    fn enter(&mut self, state: StateId, late: Time) {
        let state = self.through_cards(state);
        let actor = &mut *self.actor;
        actor.machine.state = state;
        actor.machine.state_time = late;
        actor.look.given_sprite = None;
        actor.look.given_hitbox = None;
        if let Some(event) = actor.kin.generator
            && actor.traits.boss
            && actor.kin.parent.is_none()
            // Its lead-in has its name, and has been announced.
            && actor.state(self.tick.game).card.is_none()
        {
            self.tick.announce(Cue::BossState { event, class: actor.machine.class, state });
        }
        self.animate();
        self.begin_motion();
        self.begin_shooting_phase();
        self.start_state_patterns(late);
        self.run_actions(&self.actor.state(self.tick.game).enter);
    }

    /// Finds the frame for the state's time.
    fn animate(&mut self) {
        let game = self.tick.game;
        let state = self.actor.state(game);
        let mut look = self.actor.look;
        look.steady_until = Time::ZERO;
        if state.frames.is_empty() {
            look.sprite = self.actor.recipe(game).sprite;
            look.animation_ended = true;
            look.steady_until = Time::NEVER;
        } else if self.tick.budget.spend(state.frames.len()) {
            let now = self.actor.machine.state_time;
            let time = u64::from(now.0);
            self.evaluate(|scope| {
                let mut wait_of = |index: usize| u64::from(Time::of(scope.get(state.frames[index].wait)).0.max(1));
                let length: u64 = (0..state.frames.len()).map(&mut wait_of).sum();
                let mut left = if state.hold_last_frame { time.min(length - 1) } else { time % length };
                look.frame = 0;
                while look.frame + 1 < state.frames.len()
                    && let Some(later) = left.checked_sub(wait_of(look.frame))
                {
                    left = later;
                    look.frame += 1;
                }
                look.animation_ended = time >= length;
                let frame = &state.frames[look.frame];
                look.sprite = scope.choose(frame.sprite);
                if !state.frames.iter().any(|frame| scope.is_live(frame.wait)) {
                    look.steady_until = now + (Time::of(scope.get(frame.wait)) - Time(left as u32));
                }
            });
        }
        self.actor.look = look;
        self.actor.measure_body(game);
    }

    /// Spends the ship's charge, if it has enough. Only the ship and its parts have any.
    fn pay(&mut self, cost: u32) -> bool {
        cost == 0 || self.helm.as_mut().is_some_and(|helm| helm.charge.pay(cost))
    }

    /// Enemies do not fire while the ship respawns.
    fn holds_fire(&self) -> bool {
        self.is_rehearsal || self.actor.side == Side::Enemy && !self.tick.ship.has_control
    }

    #[inline]
    fn evaluate<T>(&mut self, work: impl FnOnce(&mut Scope) -> T) -> T {
        self.actor.evaluate(self.tick, work)
    }
}

impl<'a> Surroundings<'a> {
    /// Another actor, or the ship in this life, while it is there.
    fn actor(self, id: ActorId) -> Option<&'a Actor> {
        if id.is_ship() { self.ship.filter(|ship| ship.id == id) } else { self.others.find(id) }
    }

    /// Where whoever summoned the scope's owner is, unless that is gone.
    fn parent(self, scope: &Scope) -> Option<Vec2> {
        let parent = scope.owner.kin.parent?;
        if parent.is_ship() {
            Some(scope.ship.position)
        } else {
            self.others.find(parent).map(|parent| parent.position)
        }
    }

    fn target(self, scope: &mut Scope) -> Option<Vec2> {
        self.others.target(scope.owner.side, scope.owner.position, scope.ship, scope.budget)
    }
}
