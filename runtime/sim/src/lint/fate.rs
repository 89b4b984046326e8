//! What becomes of an enemy that nothing shoots, found by giving the real one its turns.

use crate::Game;
use crate::game::StateId;
use crate::math::{Time, Vec2};
use crate::world::{Actor, Rehearsal};

pub struct Fate {
    /// Where it appears, which on a path is that one's start.
    pub start: Vec2,
    /// Half of its sprite's size.
    pub half: Vec2,
    /// None of its numbers were drawn at random, or can change during play.
    pub is_foreordained: bool,
    pub is_gone: bool,
    pub was_seen: bool,
    /// In the end, it still comes to where the ship can get below it.
    pub stays_in_reach: bool,
    pub states: Vec<StateId>,
    /// The steps of work that it took to find out.
    pub work: usize,
}

/// How time passes while an enemy is watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// As many ticks at once as keep its steps short. That is enough to clear the great majority, and much quicker.
    Hurried,
    TickByTick,
}

/// For how long it is watched.
const HORIZON: Time = Time::whole(10 * 60 * 60);
/// One that takes more work than this to watch is given the benefit of the doubt.
const MOST_WORK: usize = 1_000_000;
/// The longest step of a hurried watch, in pixels.
const STRIDE: f32 = 48.0;
/// How far below an enemy's top edge the ship has to get.
const ROOM_FOR_SHIP: f32 = 24.0;

impl Fate {
    /// `None` if no enemy has been spawned.
    pub fn of(game: &Game, mut rehearsal: Rehearsal, watch: Watch) -> Option<Self> {
        let first = rehearsal.enemy()?;
        let mut fate = Self {
            start: first.position,
            half: first.look.half,
            is_foreordained: rehearsal.has_fixed_numbers(),
            is_gone: false,
            was_seen: false,
            stays_in_reach: false,
            states: vec![first.machine.state],
            work: 0,
        };
        let mut turns = 0;
        let mut step = Time::TICK;
        let mut watched = Time::ZERO;
        while watched < HORIZON {
            if rehearsal.work > MOST_WORK || rehearsal.is_capped() {
                return Some(Self { is_gone: true, ..fate });
            }
            rehearsal.step(step);
            watched += step;
            turns += 1;
            fate.work = rehearsal.work;
            let Some(enemy) = rehearsal.enemy() else { return Some(Self { is_gone: true, ..fate }) };
            if turns == 1 && enemy.path(game).is_some() {
                fate.start = enemy.position;
            }
            fate.note(enemy, watched);
            if watch == Watch::Hurried {
                let is_short = enemy.velocity().length() < STRIDE / 2.0;
                step = if is_short { step + step } else { step };
                step = if enemy.velocity().length() > STRIDE { Time(step.0 / 2).max(Time::TICK) } else { step };
                // One that moves about for ever has shown all that it does long before the horizon.
                if turns > 400 && is_in_reach(enemy) {
                    return Some(Self { stays_in_reach: true, ..fate });
                }
            }
        }
        Some(fate)
    }

    fn note(&mut self, enemy: &Actor, watched: Time) {
        self.was_seen = enemy.life.seen;
        self.stays_in_reach |= watched.0 >= HORIZON.0 / 2 && is_in_reach(enemy);
        if !self.states.contains(&enemy.machine.state) {
            self.states.push(enemy.machine.state);
        }
    }

    /// Whether more than a quarter of its sprite's width and height would show at a point.
    pub fn shows_at(&self, field: Vec2, at: Vec2) -> bool {
        let outside = (at - field * 0.5).abs() - field * 0.5;
        self.half != Vec2::ZERO && outside.x < self.half.x * 0.5 && outside.y < self.half.y * 0.5
    }
}

fn is_in_reach(enemy: &Actor) -> bool {
    enemy.is_on_screen() && enemy.position.y - enemy.look.half.y < enemy.field().y - ROOM_FOR_SHIP
}
