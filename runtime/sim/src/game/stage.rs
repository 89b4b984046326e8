//! A compiled stage.

use curtain_shared::model::{self, Pair, Pickup, Shared};

/// Rows in billionths: a speed in millionths of a row times a time in thousandths of a tick is exact.
pub type Rows = i64;
pub const ROW: Rows = 1_000_000_000;

pub struct Stage {
    pub name: String,
    pub source: Shared<model::Stage>,
    pub height: Rows,
    /// In millionths of a row per tick.
    pub speed: i64,
    pub music: Option<usize>,
    /// In the same order as the source's, so an index names the same event in both.
    pub events: Vec<Event>,
    /// The events that stage y fires, from the bottom up.
    pub(crate) by_stage_y: Vec<usize>,
    /// The ground generators, from the bottom up.
    pub(crate) by_map_y: Vec<usize>,
    /// The solid tiles of each of its tilesets, sorted.
    pub(crate) solid: Vec<Vec<Pair>>,
}

pub struct Event {
    pub row: Rows,
    pub x: f32,
    /// The levels at which it happens; all of them if empty.
    pub difficulties: Vec<usize>,
    pub kind: EventKind,
}

pub enum EventKind {
    Generator(Generator),
    Message(usize),
    Speed(i64),
    Music(Option<usize>),
    Zone { radius: f32, speed: f32 },
    Pickup(Pickup),
}

pub struct Generator {
    /// `None` where the class is missing: the generator then fires and is discarded at once.
    pub recipe: Option<usize>,
    /// From its id, so that editing one wave leaves the others' random numbers as they were.
    pub seed: u64,
    pub count: u32,
    pub period: u32,
    pub delay: u32,
    pub sync: bool,
    pub stop: bool,
    pub ground: bool,
    pub mirror: bool,
    pub message: Option<usize>,
}

impl Stage {
    pub fn generator(&self, event: usize) -> Option<&Generator> {
        if let EventKind::Generator(generator) = &self.events[event].kind { Some(generator) } else { None }
    }

    pub fn event_id(&self, event: usize) -> &str {
        &self.source.events[event].id
    }

    /// The scroll speed that it starts with, and every one that an event sets.
    pub fn speeds(&self) -> impl Iterator<Item = i64> {
        let set = |event: &Event| if let EventKind::Speed(speed) = event.kind { Some(speed) } else { None };
        std::iter::once(self.speed).chain(self.events.iter().filter_map(set))
    }

    pub fn is_solid(&self, column: u32, row: u32) -> bool {
        let mut tiles =
            self.source.layers.iter().filter(|l| l.parallax == 1.0).filter_map(|l| l.tiles.get(column, row));
        tiles.any(|tile| self.solid.get(tile.tileset()).is_some_and(|solid| solid.binary_search(&tile.cell()).is_ok()))
    }
}

impl Event {
    pub fn happens_at(&self, difficulty: usize) -> bool {
        self.difficulties.is_empty() || self.difficulties.contains(&difficulty)
    }
}

/// A decimal number of rows, or of rows per tick, in millionths.
pub fn millionths(rows: f64) -> i64 {
    (rows.clamp(-1e6, 1e6) * 1e6).round() as i64
}

pub fn as_rows(rows: Rows) -> f64 {
    rows as f64 / ROW as f64
}
