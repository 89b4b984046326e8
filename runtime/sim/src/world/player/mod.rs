//! The player: all that lasts from one of the ship's lives to the next, and all that no enemy has.

mod charge;
mod flight;

use curtain_shared::model::{Rank, Ranks, Stock};

pub use charge::Charge;
pub(super) use flight::{Flight, Hit};

use super::bullets::Source;
use super::tick::{ShipStatus, Tick};
use super::{Actor, ActorId, Cue, Outcome, Sound};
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
    /// How long it has waited for its last items, with the stage cleared.
    pub(super) gleaning: Time,
    shielded: bool,
    /// The extra lives that its score has given it so far.
    lives_earned: u64,
    best_score: u64,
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
            lives: setup.lives.unwrap_or(game.rules().lives).max(1),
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
            gleaning: Time::ZERO,
            shielded: false,
            lives_earned: lives_earned_by(game, setup.score),
            best_score: setup.best_score,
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
            lives: self.lives,
            bombs: self.bombs,
            moonshine: self.moonshine,
            charge: self.charge.points,
            best_score: self.best_score,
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
        let earned = lives_earned_by(tick.game, tick.results.score);
        if earned > self.lives_earned {
            self.lives = self.lives.saturating_add((earned - self.lives_earned).min(99) as u32);
            self.lives_earned = earned;
            tick.play(Sound::ExtraLife);
        }
    }

    /// Goes on after the last life, as if the game had just begun.
    fn take_credit(&mut self, tick: &mut Tick) {
        let score = std::mem::take(&mut tick.results.score);
        tick.results.forfeited.push(score);
        tick.results.outcome = Outcome::Unfinished;
        self.best_score = self.best_score.max(score);
        self.lives = tick.game.rules().lives.max(1);
        self.lives_earned = 0;
    }

    /// Takes what an action has given, or gives up what it has taken.
    pub(super) fn receive(&mut self, tick: &mut Tick, what: Stock, amount: i32) {
        match what {
            Stock::Lives => self.lives = self.lives.saturating_add_signed(amount),
            Stock::Bombs => self.bombs = self.bombs.saturating_add_signed(amount),
            Stock::Moonshine => self.moonshine = self.moonshine.saturating_add_signed(amount),
            Stock::Power => {
                let rank = (self.ranks.power as usize).saturating_add_signed(amount as isize);
                self.ranks.power = Rank::ALL[rank.min(Rank::ALL.len() - 1)];
            }
            Stock::Charge if amount < 0 => self.charge.points = self.charge.points.saturating_add_signed(amount),
            Stock::Charge => self.charge.add(tick, |_| amount.unsigned_abs()),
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

fn lives_earned_by(game: &Game, score: u64) -> u64 {
    let first = u64::from(game.rules().first_extra_life);
    let next = u64::from(game.rules().next_extra_life);
    if first == 0 || score < first {
        return 0;
    }
    1 + (score - first).checked_div(next).unwrap_or(0)
}
