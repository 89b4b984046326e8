//! Items: what the ship collects.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, Error};

use super::{Action, Num, Project};
use crate::builtin::builtin;
use crate::reflect::model;

/// Something that the ship collects by touching it.
#[model]
pub struct Item {
    /// What it is for.
    #[field(multiline, label = "Description")]
    pub help: String,
    /// How it looks.
    #[field(default = "pickup_score", refers = Sprite, always)]
    pub sprite: String,
    /// A light pulses behind it.
    #[field(default = true)]
    pub glows: bool,
    /// What collecting it scores. Rules read that as `it.score`.
    #[field(min = 0, unit = "points")]
    pub score: Num,
    /// What else collecting it does.
    pub on_collect: Vec<Action>,
    /// How fast it falls.
    #[field(default = 1.5, min = 0.05, max = 100, unit = "px/tick")]
    pub fall: f64,
    /// How fast it is thrown as it appears: at random, or the way that its bullet flew. It soon slows down.
    #[field(min = 0, max = 100, unit = "px/tick")]
    pub scatter: f64,
    /// It flies to the ship by itself, this long after it appears.
    #[field(max = 3600, unit = "ticks", label = "Flies after")]
    pub flies_after: Option<u32>,
    /// How fast it flies to the ship.
    #[field(default = 6.0, min = 1, max = 100, unit = "px/tick")]
    pub fly_speed: f64,
    /// It is drawn to a ship this near.
    #[field(default = 64.0, min = 0, max = 4096, unit = "px")]
    pub pull_radius: f64,
    /// A ship this near collects it.
    #[field(default = 20.0, min = 1, max = 4096, unit = "px")]
    pub radius: f64,
    /// The stage can be won without it. Otherwise it flies to the ship once the last enemy is gone.
    #[field(rare)]
    pub left_behind: bool,
    /// Plays as it is collected.
    #[field(refers = Sound, empty = "the game's")]
    pub sound: String,
}

/// Items that a generator's enemies leave behind.
#[model]
pub struct Loot {
    /// What they leave.
    #[field(default = "score", refers = Item, always)]
    pub item: String,
    /// How many at once.
    #[field(default = 1, min = 1, max = 1000)]
    pub count: u32,
    /// Which kills leave them.
    pub from: LootFrom,
}

/// Which kills of a wave leave items.
#[model]
#[derive(Copy, Eq)]
pub enum LootFrom {
    /// Every one.
    EachKill,
    /// The last, if no enemy of the wave has got away or crashed.
    WholeWave,
}

impl Project {
    /// The project's item of this name, or else the built-in one, as the settings have it look and score.
    pub fn item(&self, name: &str) -> Option<Cow<'_, Item>> {
        if let Some(own) = self.items.get(name) {
            return Some(Cow::Borrowed(own));
        }
        let item: &Item = builtin().items.get(name)?;
        let look = &self.settings.look;
        let sprite = match name {
            "score" => &look.score_pickup,
            "bomb" => &look.bomb_pickup,
            "life" => &look.life_pickup,
            "power" => &look.power_pickup,
            "moonshine" => &look.slow_pickup,
            _ => return Some(Cow::Borrowed(item)),
        };
        let mut item = Item { sprite: sprite.clone(), ..item.clone() };
        if name == "score" {
            item.score = f64::from(self.settings.rules.pickup_score).into();
        }
        Some(Cow::Owned(item))
    }

    /// The project's items, then the built-in ones that it does not replace.
    pub fn item_names(&self) -> impl Iterator<Item = &str> {
        let built_in = builtin().items.keys().filter(|name| !self.items.contains_key(*name));
        self.items.keys().chain(built_in).map(String::as_str)
    }
}

/// Reads an item's name, or one of the five bare words that the first format had in its place.
pub(super) fn item_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let raw = Box::<ron::value::RawValue>::deserialize(deserializer)?;
    match raw.trim().get_ron() {
        word @ ("Score" | "Bomb" | "Life" | "Power" | "Moonshine") => Ok(word.to_lowercase()),
        _ => raw.into_rust().map_err(|_| D::Error::custom("Expected an item's name in quotes, such as \"power\"")),
    }
}
