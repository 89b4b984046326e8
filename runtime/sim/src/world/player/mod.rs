//! The player: all that lasts from one of the ship's lives to the next, and all that no enemy has.

mod charge;
mod flight;

use curtain_shared::model::Ranks;

pub use charge::Charge;
pub(super) use flight::{Flight, Hit};

use super::bullets::Source;
use super::tick::{ShipStatus, Tick};
use super::{Actor, ActorId, Cue, Sound};
use crate::game::{Game, ShipId};
use crate::math::{Shape, Time, Vec2};
use crate::{Buttons, Setup};

#[derive(Clone)]
pub struct Player {
    /// `None` where no ship is unlocked.
    pub ship: Option<ShipId>,
    pub ranks: Ranks,
    pub phase: Phase,
    pub lives: u32,
    pub bombs: u32,
    pub autobombs: u32,
    pub moonshine: u32,
    pub charge: Charge,
    /// How much longer nothing hurts it after arriving.
    pub grace: Time,
    pub hitbox: Shape,
    pub graze_radius: f32,
    /// The buttons that count in this tick.
    pub held: Buttons,
    pub invincible: bool,
    pub endless_bombs: bool,
    /// The bomb that was set off last.
    pub bomb: Option<ActorId>,
    pub died_at: Option<u32>,
    pub bombed_at: Option<u32>,
    pub(super) held_before: Buttons,
    /// The last click, until the ship gets there.
    pub(super) destination: Option<Vec2>,
    pub(super) is_in_wall: bool,
    shielded: bool,
    /// The extra lives that its score has given it so far.
    lives_earned: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Below the screen, for this long so far.
    Waiting(Time),
    Rising,
    Flying,
}

impl Player {
    pub(super) fn new(game: &Game, ship: Option<ShipId>, setup: &Setup) -> Self {
        let kind = ship.map(|ship| &game.ships[ship]);
        Self {
            ship,
            ranks: setup.ranks.or(kind.map(|kind| kind.ranks)).unwrap_or_default(),
            phase: Phase::Waiting(Time::ZERO),
            lives: game.rules().lives,
            bombs: 0,
            autobombs: 0,
            moonshine: kind.map_or(0, |kind| kind.moonshine),
            charge: Charge::default(),
            grace: Time::ZERO,
            hitbox: Shape::default(),
            graze_radius: 0.0,
            held: Buttons::default(),
            invincible: setup.invincible,
            endless_bombs: false,
            bomb: None,
            died_at: None,
            bombed_at: None,
            held_before: Buttons::default(),
            destination: None,
            is_in_wall: false,
            shielded: false,
            lives_earned: 0,
        }
    }

    pub fn has_control(&self) -> bool {
        self.phase == Phase::Flying
    }

    /// The ship's full speed, in pixels per tick.
    pub fn speed(&self, game: &Game) -> f32 {
        let speed = game.project.ranks.speed[self.ranks.speed as usize] as f32;
        if speed.is_nan() { 1.0 } else { speed.clamp(0.1, 100.0) }
    }

    /// The corners of the area that the ship's centre can fly in.
    pub fn bounds(ship: &Actor) -> (Vec2, Vec2) {
        let margin = (ship.look.half * 0.5).clamp(Vec2::ZERO, ship.field() * 0.25);
        (margin, ship.field() - margin)
    }

    /// Whether a hit in this tick would pass through the ship.
    pub fn is_protected(&self) -> bool {
        !self.has_control() || self.grace > Time::ZERO || self.invincible || self.shielded
    }

    pub(super) fn status(&self, ship: &Actor) -> ShipStatus {
        ShipStatus {
            position: ship.position,
            previous: ship.previous,
            has_control: self.has_control(),
            power: self.ranks.power,
            held: self.held,
            held_before: self.held_before,
            died_at: self.died_at,
            bombed_at: self.bombed_at,
        }
    }

    /// Notes a hit that invincibility or a shield lets pass.
    pub(super) fn ignore_hit(&self, tick: &mut Tick, source: Source) {
        if self.grace == Time::ZERO {
            tick.results.hits_ignored += u64::from(self.invincible);
            tick.announce(Cue::HitIgnored(source));
        }
    }

    /// Gives the extra lives that the score has reached.
    pub(super) fn earn_lives(&mut self, tick: &mut Tick) {
        let first = u64::from(tick.game.rules().first_extra_life);
        let next = u64::from(tick.game.rules().next_extra_life);
        if first == 0 || tick.results.score < first {
            return;
        }
        let earned = 1 + (tick.results.score - first).checked_div(next).unwrap_or(0);
        if earned > self.lives_earned {
            self.lives = self.lives.saturating_add((earned - self.lives_earned).min(99) as u32);
            self.lives_earned = earned;
            tick.play(Sound::ExtraLife);
        }
    }

    fn refill(&mut self, game: &Game) {
        self.bombs = game.project.ranks.bombs[self.ranks.bombs as usize] as u32;
        self.autobombs = game.project.ranks.autobombs[self.ranks.autobombs as usize] as u32;
    }

    fn has_bomb(&self) -> bool {
        self.bombs > 0 || self.endless_bombs
    }
}
