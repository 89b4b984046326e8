//! What is placed on a stage.

use super::{Formation, Loot, Map, PlacedWave, Point, Value};
use crate::limits;
use crate::reflect::model;

/// Something that happens when the stage reaches its row.
#[model]
pub struct Event {
    /// Unique in the stage. It seeds the event's random numbers.
    #[field(always, group = Elsewhere)]
    pub id: String,
    /// The column and the row, counted from the map's top left corner. (0.5, 0.5) is the middle of the first cell.
    #[field(always, label = "Position", unit = "cells", min = -1e6, max = 1e6, relative)]
    pub at: Point,
    /// What happens.
    #[field(always, group = Elsewhere)]
    pub kind: EventKind,
    /// The difficulties at which it happens. With none listed, it happens at all of them.
    #[field(refers = Difficulty, label = "Only at", rare)]
    pub difficulties: Vec<String>,
    /// The warnings that are intended here.
    #[field(label = "Silenced", rare)]
    pub silence: Vec<Lint>,
}

/// What an event does.
#[model]
pub enum EventKind {
    /// Spawns a wave of enemies.
    Generator(Generator),
    /// A saved wave, which follows every change to that.
    Wave(PlacedWave),
    /// Shows text.
    Message(Message),
    /// Changes the scroll speed. A negative speed scrolls the picture the other way.
    #[field(default = 0.1, min = -100, max = 100, unit = "cells/tick")]
    Speed(f64),
    /// Changes the music. An empty name stops it.
    #[field(refers = Sound)]
    Music(String),
    /// A circle that drifts down the screen and charges a ship inside it.
    Zone {
        /// How far it reaches.
        #[field(default = 80.0, min = 1, max = 4096, unit = "px")]
        radius: f64,
        /// How fast it drifts.
        #[field(default = 1.0, min = 0.05, max = 100, unit = "px/tick")]
        speed: f64,
    },
    /// An item that falls from the top.
    #[field(default = "power", refers = Item, always)]
    Pickup(#[serde(deserialize_with = "super::item::item_name")] String),
}

/// Spawns a wave of enemies of one class.
#[model]
pub struct Generator {
    /// How the enemies behave.
    #[field(default = "smallfry", refers = Class, always)]
    pub class: String,
    /// How many enemies it spawns.
    #[field(default = 1, min = 1, max = limits::GENERATOR_COUNT)]
    pub count: u32,
    /// The time from one enemy to the next. At 0 they all come at once.
    #[field(default = 30, max = limits::RUN_TICKS, unit = "ticks", label = "Every")]
    pub period: u32,
    /// The time before the first enemy.
    #[field(max = limits::RUN_TICKS, unit = "ticks")]
    pub delay: u32,
    /// The places that its enemies keep.
    pub formation: Formation,
    /// The stage waits until these enemies are gone, while the picture scrolls on.
    pub sync: bool,
    /// The picture stands still until these enemies are gone. Later waves still come, unless Sync is on too.
    pub stop: bool,
    /// It fires when its own tile scrolls into view, and its enemies stand on that tile, or drive a path on the map.
    pub ground: bool,
    /// Left and right are swapped in all that the enemies do: paths, angles and spin.
    pub mirror: bool,
    /// It also comes mirrored, on the other side of the field.
    #[field(label = "Mirrored pair")]
    pub pair: bool,
    /// Items that its enemies leave when they are killed, besides those of their class.
    pub drops: Vec<Loot>,
    /// Shown when it fires.
    pub message: Option<Message>,
    /// Parameters of the class, `sprite` among them, that are different for this wave.
    #[field(overrides = class)]
    pub overrides: Map<Value>,
}

/// Text that pauses the game until it is dismissed, or that runs by itself.
#[model]
pub struct Message {
    /// Shown one after the other.
    #[field(default = vec![Page::default()], always)]
    pub pages: Vec<Page>,
    /// The game goes on meanwhile, and each page shows for this long. At 0 the game waits for the player.
    #[field(max = 3600, unit = "ticks", label = "Runs by itself")]
    pub page_time: u32,
}

/// One box of a message.
#[model]
pub struct Page {
    /// Who speaks.
    pub speaker: String,
    /// The picture beside the text.
    #[field(refers = Sprite)]
    pub portrait: String,
    /// What is said.
    #[field(multiline)]
    pub text: String,
}

/// A kind of warning.
#[model]
#[derive(Copy, Eq)]
pub enum Lint {
    /// An enemy may stay for ever, so that the stage cannot end.
    MayNeverEnd,
    /// An enemy appears on screen out of nowhere.
    PopsIn,
    /// The event lies outside the map.
    OffMap,
    /// The message comes after the last generator, when the stage is already won.
    LateMessage,
    /// There is nothing to do for a long time before this event.
    LongLull,
    /// The wave never threatens a ship that stands still.
    Harmless,
}

impl Event {
    pub fn new(at: Point, kind: EventKind) -> Self {
        Self { at, kind, ..Self::default() }
    }

    pub fn generator(&self) -> Option<&Generator> {
        match &self.kind {
            EventKind::Generator(generator) => Some(generator),
            _ => None,
        }
    }

    pub fn generator_mut(&mut self) -> Option<&mut Generator> {
        match &mut self.kind {
            EventKind::Generator(generator) => Some(generator),
            _ => None,
        }
    }

    /// A few words that tell it from its neighbours, such as "gunner ×2".
    pub fn summary(&self) -> String {
        match &self.kind {
            EventKind::Generator(generator) => format!("{} ×{}", generator.class, generator.count),
            EventKind::Wave(placed) => placed.wave.clone(),
            EventKind::Message(message) => {
                let line = message.pages.first().and_then(|page| page.text.lines().next()).unwrap_or("");
                let cut = if line.chars().count() > 24 { "…" } else { "" };
                format!("“{}{cut}”", line.chars().take(24).collect::<String>())
            }
            EventKind::Speed(speed) => format!("speed {speed}"),
            EventKind::Music(path) if path.is_empty() => "silence".to_owned(),
            EventKind::Music(path) => path.rsplit('/').next().unwrap_or(path).to_owned(),
            EventKind::Zone { .. } => "charge zone".to_owned(),
            EventKind::Pickup(item) => format!("{item} pickup"),
        }
    }
}

impl Message {
    pub fn saying(text: &str) -> Self {
        Self { pages: vec![Page { text: text.to_owned(), ..Page::default() }], ..Self::default() }
    }
}
