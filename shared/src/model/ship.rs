//! The player's ships, their ranks and their charge.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::{Class, Hitbox, Map, Value};
use crate::error::Error;
use crate::reflect::model;

/// A ship that the player can fly.
#[model]
pub struct Ship {
    /// The name that players see. Without it, they see the file's.
    pub title: String,
    /// Shown when the player picks a ship.
    #[field(multiline)]
    pub description: String,
    /// Open to a new player.
    #[field(default = true)]
    pub unlocked: bool,
    /// The shop sells it for this while it is locked. At 0 it is not for sale.
    #[field(unit = "money")]
    pub price: u32,
    /// Places it among the ships that the settings do not list: lower numbers come first, and equal ones go by name.
    #[field(group = Elsewhere)]
    pub order: u32,
    /// The ranks that it has before any upgrade.
    pub ranks: Ranks,
    /// The part of it that can be hit.
    pub hitbox: Hitbox,
    /// A bullet that passes this near scores.
    #[field(default = 24.0, min = 0, max = 512, unit = "px", handle = Radius)]
    pub graze_radius: f64,
    /// What the bomb button sets off.
    pub bomb: Bomb,
    /// How often it can slow time in a stage.
    #[field(max = 99, label = "Moonshine stock")]
    pub moonshine: u32,
    /// Points that build up, for transitions and emitters to spend.
    #[field(group = Charge)]
    pub charge: Option<Charge>,
    /// How it looks and shoots.
    #[field(group = Elsewhere)]
    pub behaviour: Class,
}

/// A ship's bomb. It runs for as long as its class lives.
#[model]
pub struct Bomb {
    /// The pattern.
    #[field(default = "water", refers = Class, always)]
    pub class: String,
    /// What each bullet that it removes becomes.
    #[field(refers = Item, empty = "nothing", label = "Bullets become")]
    pub into: String,
    /// Parameters of that class that are different for this ship.
    #[field(overrides = class)]
    pub overrides: Map<Value>,
}

/// How a ship gains, keeps and spends charge.
#[model]
#[derive(Copy)]
pub struct Charge {
    /// The most that it can hold.
    #[field(default = 50, min = 1, max = 1_000_000, unit = "points", always)]
    pub limit: u32,
    /// What each life starts with.
    #[field(max = 1_000_000, unit = "points")]
    pub initial: u32,
    /// Holding attack charges.
    #[field(default = true)]
    pub from_holding: bool,
    /// Holding attack adds a point this often.
    #[field(default = 1, min = 1, max = 36_000, unit = "ticks")]
    pub delay: u32,
    /// Gained for each shot that hurts an enemy.
    #[field(max = 1_000_000, unit = "points")]
    pub per_hit: u32,
    /// Gained for each graze.
    #[field(max = 1_000_000, unit = "points")]
    pub per_graze: u32,
    /// Being inside a zone adds a point this often. At 0, zones do nothing.
    #[field(default = 1, max = 36_000, unit = "ticks")]
    pub zone_delay: u32,
    /// What is left after paying a cost.
    #[field(label = "Use mode")]
    pub spend: Spend,
    /// What happens to the points while it is not charging.
    pub retention: Retention,
}

/// What is left of a charge after paying a cost.
#[model]
#[derive(Copy, Eq)]
pub enum Spend {
    /// The cost is taken: at a cost of 10, 25 leaves 15.
    Exact,
    /// It drops to the multiple of the cost below: 21 to 30 leave 20. Any charge at all can pay.
    NearestPartial,
    /// The cost and any remainder are taken: 20 to 29 leave 10.
    NearestWhole,
    /// Everything is taken.
    All,
}

/// What happens to a charge while the ship is not charging.
#[model]
#[derive(Copy, Eq)]
pub enum Retention {
    /// It is kept until it is used.
    Forever,
    /// It is lost, once a release has had its turn to spend it.
    Never,
    /// One point is lost this often.
    #[field(default = 10, min = 1, max = 36_000, unit = "ticks")]
    Lossy(u32),
    /// It is all lost after this long.
    #[field(default = 60, min = 1, max = 36_000, unit = "ticks")]
    Reset(u32),
}

/// A grade, from D up to S.
#[model]
#[derive(Copy, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// The lowest.
    D,
    /// The second.
    C,
    /// The middle.
    B,
    /// The fourth.
    A,
    /// The highest.
    S,
}

/// A ship's five ranks.
#[model]
#[derive(Copy, Eq, Hash)]
pub struct Ranks {
    /// How fast it flies.
    #[field(default = Rank::C)]
    pub speed: Rank,
    /// How often it fires.
    #[field(default = Rank::C)]
    pub rate: Rank,
    /// Which of its emitters fire.
    pub power: Rank,
    /// How many bombs it carries.
    #[field(default = Rank::C)]
    pub bombs: Rank,
    /// How many hits a bomb counters by itself.
    pub autobombs: Rank,
}

/// One of a ship's five ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Speed,
    Rate,
    Power,
    Bombs,
    Autobombs,
}

impl Stat {
    pub const ALL: [Self; 5] = [Self::Speed, Self::Rate, Self::Power, Self::Bombs, Self::Autobombs];

    pub fn name(self) -> &'static str {
        ["Speed", "Rate", "Power", "Bombs", "Autobombs"][self as usize]
    }
}

impl Rank {
    pub const ALL: [Self; 5] = [Self::D, Self::C, Self::B, Self::A, Self::S];

    pub fn letter(self) -> &'static str {
        ["D", "C", "B", "A", "S"][self as usize]
    }

    pub fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| rank.letter().eq_ignore_ascii_case(letter))
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

impl Ranks {
    pub fn all(rank: Rank) -> Self {
        Self { speed: rank, rate: rank, power: rank, bombs: rank, autobombs: rank }
    }
}

impl Index<Stat> for Ranks {
    type Output = Rank;
    fn index(&self, stat: Stat) -> &Rank {
        [&self.speed, &self.rate, &self.power, &self.bombs, &self.autobombs][stat as usize]
    }
}

impl IndexMut<Stat> for Ranks {
    fn index_mut(&mut self, stat: Stat) -> &mut Rank {
        match stat {
            Stat::Speed => &mut self.speed,
            Stat::Rate => &mut self.rate,
            Stat::Power => &mut self.power,
            Stat::Bombs => &mut self.bombs,
            Stat::Autobombs => &mut self.autobombs,
        }
    }
}

impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Stat::ALL.into_iter().try_for_each(|stat| f.write_str(self[stat].letter()))
    }
}

impl FromStr for Ranks {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        let ranks: Option<Vec<_>> = letters.chars().map(|letter| Rank::from_letter(&letter.to_string())).collect();
        match ranks.as_deref() {
            Some(&[speed, rate, power, bombs, autobombs]) => Ok(Self { speed, rate, power, bombs, autobombs }),
            _ => Err(Error::malformed("write five of D, C, B, A and S, for Speed, Rate, Power, Bombs and Autobombs")),
        }
    }
}

impl Spend {
    /// What is left of `points` after paying `cost`, if they can pay it.
    pub fn pay(self, points: u32, cost: u32) -> Option<u32> {
        if cost == 0 {
            return Some(points);
        }
        match self {
            Self::Exact => points.checked_sub(cost),
            Self::NearestPartial => points.checked_sub(1).map(|below| below / cost * cost),
            Self::NearestWhole => points.checked_sub(cost).map(|left| left / cost * cost),
            Self::All => points.checked_sub(cost).map(|_| 0),
        }
    }
}
