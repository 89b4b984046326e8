//! What every system has at hand during a tick.

use curtain_shared::model::{Audience, Button, Rank, Stock};

use super::budget::Budget;
use super::happenings::{Happening, Subject};
use super::mail::Letter;
use super::scope::{Scope, Standing};
use super::{Actor, ActorId, Cue, Effect, EffectKind, Results, Sound};
use crate::Buttons;
use crate::game::{EventId, Game, Range, Signals, Stage, StageId, Trigger};
use crate::math::{Rng, Time, Vec2};

pub(super) struct Tick<'w> {
    pub game: &'w Game,
    pub stage: &'w Stage,
    pub stage_id: StageId,
    pub number: u32,
    /// The world's time at the end of this tick.
    pub clock: Time,
    pub pace: Pace,
    pub difficulty: usize,
    pub seed: Rng,
    /// Whoever changes the ship keeps this up to date.
    pub ship: ShipStatus,
    pub budget: Budget,
    /// The signals that are heard in this tick.
    pub letters: &'w [Letter],
    pub outbox: &'w mut Vec<Letter>,
    pub next_actor: &'w mut u32,
    pub slow_time: &'w mut u32,
    pub variables: &'w mut [f64],
    pub results: &'w mut Results,
    pub cues: &'w mut Vec<Cue>,
    pub effects: &'w mut Vec<Effect>,
    /// What rules have yet to react to.
    pub happenings: &'w mut Vec<Happening>,
    /// What is being reacted to.
    pub subject: Subject,
    /// What actions have given the player, who has yet to take it.
    pub gifts: &'w mut Vec<(Stock, i32)>,
    /// Where generators have lost enemies of their own to the ship, and have yet to drop their items.
    pub kills: &'w mut Vec<(EventId, Vec2)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub world: Time,
    pub ship: Time,
}

/// What others can see of the ship.
#[derive(Clone, Copy)]
pub(super) struct ShipStatus {
    pub position: Vec2,
    pub previous: Vec2,
    pub has_control: bool,
    pub power: Rank,
    pub lives: u32,
    pub bombs: u32,
    pub moonshine: u32,
    pub charge: u32,
    pub best_score: u64,
    pub held: Buttons,
    pub held_before: Buttons,
    pub died_at: Option<u32>,
    pub bombed_at: Option<u32>,
}

const MOST_EFFECTS: usize = 400;
const MOST_CUES: usize = 20_000;
/// How many cues or effects are looked through for one that a new one can join.
const RECENT: usize = 16;
/// Points that are scored this near to others, and this soon after them, show as one sum.
const SUM_DISTANCE: f32 = 40.0;
const SUM_TICKS: u32 = 12;

impl Tick<'_> {
    /// The world's time at the start of this tick.
    pub fn start(&self) -> Time {
        self.clock - self.pace.world
    }

    pub fn scope<'s>(&'s mut self, owner: &'s Actor, rng: &'s mut Rng) -> Scope<'s> {
        let standing = Standing {
            variables: self.variables,
            results: self.results,
            subject: &self.subject,
            clock: self.clock,
            slow_time: *self.slow_time,
        };
        Scope::new(self.game, &self.ship, standing, &mut self.budget, owner, rng)
    }

    pub fn new_actor_id(&mut self) -> ActorId {
        *self.next_actor += 1;
        ActorId::Spawned(*self.next_actor - 1)
    }

    pub fn send(&mut self, signal: Signals, to: Audience, sender: &Actor) {
        self.outbox.push(Letter::new(signal, to, sender, *self.next_actor));
    }

    pub fn add_score(&mut self, points: u64) {
        self.results.score = self.results.score.saturating_add(points);
    }

    /// Scores, or takes from the score, and tells whoever is watching where that was.
    pub fn award(&mut self, points: f64, at: Vec2) {
        let points = points.round() as i64;
        if points == 0 {
            return;
        }
        self.results.score = self.results.score.saturating_add_signed(points);
        for cue in self.cues.iter_mut().rev().take(RECENT) {
            if let Cue::Scored { at: place, points: sum } = cue
                && *place == at
            {
                *sum = sum.saturating_add(points);
                return;
            }
        }
        self.announce(Cue::Scored { at, points });
    }

    /// Notes something for the rules, if any of them reacts to its kind.
    #[inline]
    pub fn happen(&mut self, trigger: Trigger, subject: Subject) {
        if !self.game.rulebook.reactions_to(trigger).is_empty() && self.budget.spend(1) {
            self.happenings.push(Happening { trigger, subject });
        }
    }

    /// Sets one of the game's variables, if it has one at this place, to the nearest value that its range allows.
    pub fn set_variable(&mut self, index: usize, to: f64) {
        if let Some(value) = self.variables.get_mut(index) {
            *value = Range::from(self.game.project.settings.variables[index].range()).limit(to);
        }
    }

    pub fn start_slow_time(&mut self) {
        *self.slow_time = self.game.project.settings.slow_time.duration;
        self.play(Sound::SlowTime);
    }

    pub fn show(&mut self, kind: EffectKind, at: Vec2) {
        if self.effects.len() < MOST_EFFECTS
            || matches!(kind, EffectKind::Bomb | EffectKind::Death | EffectKind::CardEnd(_))
        {
            self.effects.push(Effect { kind, at, born: self.number });
        }
    }

    /// Turns this tick's cues of points into effects, which last long enough to be read.
    pub fn show_points(&mut self) {
        for index in 0..self.cues.len() {
            let Cue::Scored { at, points } = self.cues[index] else { continue };
            let is_near =
                |effect: &Effect| self.number - effect.born < SUM_TICKS && (effect.at - at).length() < SUM_DISTANCE;
            let recent = self.effects.iter_mut().rev().filter(|effect| matches!(effect.kind, EffectKind::Points(_)));
            match recent.take(RECENT).find(|effect| is_near(effect)) {
                Some(Effect { kind: EffectKind::Points(sum), .. }) => *sum = sum.saturating_add(points),
                _ => self.show(EffectKind::Points(points), at),
            }
        }
    }

    pub fn drop_old_effects(&mut self) {
        self.effects.retain(|effect| self.number - effect.born < effect.kind.duration());
    }

    /// A sound plays once a tick, however many things make it. Says whether this was the first.
    pub fn play(&mut self, sound: Sound) -> bool {
        let is_first = !self.cues.iter().rev().take(RECENT).any(|cue| *cue == Cue::Sound(sound));
        if is_first {
            self.announce(Cue::Sound(sound));
        }
        is_first
    }

    /// For the cues that a class could raise without end.
    pub fn announce(&mut self, cue: Cue) {
        if self.cues.len() < MOST_CUES {
            self.cues.push(cue);
        }
    }
}

impl Pace {
    pub const FULL: Self = Self { world: Time::TICK, ship: Time::TICK };

    pub(super) fn slowed(game: &Game) -> Self {
        let slow = &game.project.settings.slow_time;
        let scaled = |scale: f64| Time::of(scale as f32).clamp(Time(1), Time::whole(4));
        Self { world: scaled(slow.world_scale).min(Time::TICK), ship: scaled(slow.world_scale * slow.ship_scale) }
    }
}

impl ShipStatus {
    pub fn has_pressed(&self, button: Button) -> bool {
        self.held.has(button) && !self.held_before.has(button)
    }

    pub fn has_released(&self, button: Button) -> bool {
        !self.held.has(button) && self.held_before.has(button)
    }
}
