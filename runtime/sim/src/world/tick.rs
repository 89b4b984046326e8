//! What every system has at hand during a tick.

use curtain_shared::model::{Audience, Button, Rank};

use super::budget::Budget;
use super::mail::Letter;
use super::scope::Scope;
use super::{Actor, ActorId, Cue, Effect, EffectKind, Results, Sound};
use crate::Buttons;
use crate::game::{Game, Signals, Stage};
use crate::math::{Rng, Time, Vec2};

pub(super) struct Tick<'w> {
    pub game: &'w Game,
    pub stage: &'w Stage,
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
    pub held: Buttons,
    pub held_before: Buttons,
    pub died_at: Option<u32>,
    pub bombed_at: Option<u32>,
}

const MOST_EFFECTS: usize = 400;
const MOST_CUES: usize = 20_000;

impl Tick<'_> {
    /// The world's time at the start of this tick.
    pub fn start(&self) -> Time {
        self.clock - self.pace.world
    }

    pub fn scope<'s>(&'s mut self, owner: &'s Actor, rng: &'s mut Rng) -> Scope<'s> {
        Scope::new(self.game, &self.ship, self.variables, &mut self.budget, owner, rng)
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

    pub fn start_slow_time(&mut self) {
        *self.slow_time = self.game.project.settings.slow_time.duration;
        self.play(Sound::SlowTime);
    }

    pub fn show(&mut self, kind: EffectKind, at: Vec2) {
        if self.effects.len() < MOST_EFFECTS || matches!(kind, EffectKind::Bomb | EffectKind::Death) {
            self.effects.push(Effect { kind, at, born: self.number });
        }
    }

    pub fn drop_old_effects(&mut self) {
        self.effects.retain(|effect| self.number - effect.born < effect.kind.duration());
    }

    /// A sound plays once a tick, however many things make it.
    pub fn play(&mut self, sound: Sound) {
        if !self.cues.iter().rev().take(16).any(|cue| *cue == Cue::Sound(sound)) {
            self.announce(Cue::Sound(sound));
        }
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
