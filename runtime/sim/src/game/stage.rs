//! A compiled stage.

use std::ops::RangeInclusive;

use curtain_shared::model::{self, Formation, Orientation, Pair, Shared};

use super::{EventId, Field, ItemId, Loot, MessageId, RecipeId, SoundId};
use crate::math::{Flip, Time};

/// Billionths of a row: a speed in millionths of a row times a time in thousandths of a tick is exact.
pub type Nanorows = i64;
pub const ROW: Nanorows = 1_000_000_000;

pub struct Stage {
    pub name: String,
    pub source: Shared<model::Stage>,
    pub field: Field,
    /// Here and in a world, rows are those of the map when it is turned upright.
    pub height: Nanorows,
    /// On an aligned stage, how far above the field's top edge a row is when it fires.
    pub(crate) lead: Option<Nanorows>,
    /// In millionths of a row per tick.
    pub speed: i64,
    /// The least and the greatest of that speed and those that its events set.
    pub(crate) speeds: RangeInclusive<i64>,
    pub music: Option<SoundId>,
    /// In the source's order, with each placed wave and each pair replaced by the events that it stands for.
    pub events: Vec<Event>,
    /// The events that stage y fires, from the bottom up.
    pub(crate) by_stage_y: Vec<EventId>,
    /// Those of them that set the speed: each with its place in that list, and the speed.
    pub(crate) speed_changes: Vec<(usize, EventId, i64)>,
    /// The ground generators, from the bottom up.
    pub(crate) by_map_y: Vec<EventId>,
    /// The solid tiles of each of its tilesets, sorted.
    pub(crate) solid: Vec<Vec<Pair>>,
}

pub struct Event {
    /// What it was compiled from.
    pub written: Shared<model::Event>,
    /// The index in the stage's file of that, or of the wave or the pair that it belongs to.
    pub placed: usize,
    pub row: Nanorows,
    pub x: f32,
    /// The levels at which it happens; all of them if empty.
    pub difficulties: Vec<usize>,
    pub kind: EventKind,
}

pub enum EventKind {
    Generator(Generator),
    Message(MessageId),
    Speed(i64),
    Music(Option<SoundId>),
    Zone { radius: f32, speed: f32 },
    Pickup(Option<ItemId>),
}

pub struct Generator {
    /// `None` where the class is missing: the generator then fires and is discarded at once.
    pub recipe: Option<RecipeId>,
    /// From its id, so that editing one wave leaves the others' random numbers as they were.
    pub seed: u64,
    pub count: u32,
    pub period: Time,
    pub delay: Time,
    pub sync: bool,
    pub stop: bool,
    pub ground: bool,
    pub flip: Flip,
    pub drops: Vec<Loot>,
    pub formation: Formation,
    pub message: Option<MessageId>,
}

impl Stage {
    pub fn event_ids(&self) -> impl Iterator<Item = EventId> + use<> {
        (0..self.events.len()).map(EventId::new)
    }

    /// The event that has this id in the stage's file, or the first that it stands for.
    pub fn find_event(&self, id: &str) -> Option<EventId> {
        self.event_ids().find(|event| self.event_id(*event) == id)
    }

    pub fn generator(&self, event: EventId) -> Option<&Generator> {
        if let EventKind::Generator(generator) = &self.events[event].kind { Some(generator) } else { None }
    }

    /// The id that it has in the stage's file, or that the wave or the pair has that it belongs to.
    pub fn event_id(&self, event: EventId) -> &str {
        &self.source.events[self.events[event].placed].id
    }

    pub fn rows(&self) -> u32 {
        (self.height / ROW) as u32
    }

    /// How many rows the field shows.
    pub fn field_rows(&self) -> Nanorows {
        self.field.size.y as i64 * ROW / self.field.tile.y as i64
    }

    /// The row at the top of the field as the stage begins.
    pub fn first_top(&self) -> Nanorows {
        self.height - self.field_rows()
    }

    /// A ground generator on a row fires once the top of the field has come to this one.
    pub fn top_that_fires(&self, row: Nanorows) -> Nanorows {
        match self.lead {
            Some(lead) => row + lead,
            None => row.div_euclid(ROW) * ROW + ROW - 1,
        }
    }

    /// By its upright column and row.
    pub fn is_solid(&self, column: u32, row: u32) -> bool {
        let (column, row) = match self.field.orientation {
            Orientation::Up => (column, row),
            Orientation::Right => (self.rows().wrapping_sub(row).wrapping_sub(1), column),
        };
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

pub fn nanorows(rows: f64) -> Nanorows {
    millionths(rows) * 1000
}

pub fn as_rows(rows: Nanorows) -> f64 {
    rows as f64 / ROW as f64
}
