//! A stage: its map, its events and what finishing it unlocks.

use super::{Event, Grid, Pair, Shared};
use crate::limits;
use crate::reflect::model;

/// A tile map that the ship climbs from the bottom, with events on it.
#[model]
pub struct Stage {
    /// The name that players see. Without it, they see the file's.
    pub title: String,
    /// The map's width.
    #[field(default = 18, min = 1, max = limits::MAP_COLUMNS, unit = "cells", always)]
    pub columns: u32,
    /// The map's height.
    #[field(default = 100, min = 1, max = limits::MAP_ROWS, unit = "cells", always)]
    pub rows: u32,
    /// How fast the stage advances. A negative speed scrolls the picture the other way.
    #[field(default = 0.1, min = -100, max = 100, unit = "rows/tick")]
    pub scroll_speed: f64,
    /// At the top the picture starts again from the bottom, instead of staying.
    pub looping: bool,
    /// Plays from the start.
    #[field(refers = Sound)]
    pub music: String,
    /// The pause menu offers to start again.
    #[field(default = true)]
    pub can_retry: bool,
    /// The pause menu offers to give up.
    #[field(default = true)]
    pub can_quit: bool,
    /// Open to a new player. Otherwise another stage's outcome has to unlock it.
    #[field(default = true)]
    pub unlocked: bool,
    /// Places it among the stages that the settings do not list: lower numbers come first, and equal ones go by name.
    #[field(group = Elsewhere)]
    pub order: u32,
    /// What this stage's results unlock or lock.
    pub outcomes: Vec<StageOutcome>,
    /// The sheets that its tiles come from. In a row, tiles of the second start with b, of the third with c.
    #[field(refers = Tileset, group = Elsewhere)]
    pub tilesets: Vec<String>,
    /// What happens along the way.
    #[field(always, group = Elsewhere)]
    pub events: Shared<Vec<Shared<Event>>>,
    /// The picture, from the back to the front.
    #[field(group = Elsewhere)]
    pub layers: Vec<Shared<Layer>>,
}

/// One sheet of a stage's picture.
#[model]
pub struct Layer {
    /// Its name in the editor.
    #[field(default = "Layer", always)]
    pub name: String,
    /// It is drawn, in the editor and in the game.
    #[field(default = true, group = Elsewhere)]
    pub visible: bool,
    /// The tools leave it alone.
    #[field(group = Elsewhere)]
    pub locked: bool,
    /// How much it covers what is behind.
    #[field(default = 1.0, min = 0, max = 1)]
    pub opacity: f64,
    /// How fast it scrolls against the map. Below 1 it seems farther away. At any value but 1 it repeats.
    #[field(default = 1.0, min = -10, max = 10, unit = "×")]
    pub parallax: f64,
    /// Each row's tiles, as `column.row` in the sheet, `-` for none, `h`, `v` or `d` after it to flip, `*n` to repeat.
    #[field(group = Elsewhere)]
    pub tiles: Grid,
}

/// A step of the campaign.
#[model]
pub struct StageOutcome {
    /// All of these must hold for the stage's results.
    #[field(default = vec![Goal::Won], always)]
    pub when: Vec<Goal>,
    /// What happens then.
    pub then: Vec<Reward>,
}

/// A condition on a stage's results.
#[model]
pub enum Goal {
    /// The stage was won.
    Won,
    /// The stage was lost or given up.
    NotWon,
    /// The score is at least this.
    #[field(unit = "points")]
    ScoreAtLeast(u32),
    /// No more than this many lives were lost.
    LivesLostAtMost(u32),
    /// No more than this many bombs were used.
    BombsUsedAtMost(u32),
    /// No more than this many enemies got away.
    MissedAtMost(u32),
    /// The stage was played at this difficulty.
    #[field(refers = Difficulty)]
    Difficulty(String),
}

/// A change to what the player may choose.
#[model]
pub enum Reward {
    /// Opens a stage.
    #[field(refers = Stage)]
    UnlockStage(String),
    /// Closes a stage.
    #[field(refers = Stage)]
    LockStage(String),
    /// Gives a ship.
    #[field(refers = Ship)]
    UnlockShip(String),
    /// Takes a ship away.
    #[field(refers = Ship)]
    LockShip(String),
}

/// Events kept for use in any stage. Their rows count from the lowest one, at 0.
#[model]
pub struct Wave {
    /// What placing the wave adds.
    pub events: Vec<Event>,
}

impl Stage {
    pub fn size(&self) -> Pair {
        Pair(self.columns, self.rows)
    }

    pub fn event(&self, id: &str) -> Option<&Event> {
        self.events.iter().find(|event| event.id == id).map(|event| &**event)
    }

    /// Puts the events in the order in which they fire: from the bottom up, and by id within a row.
    pub fn sort_events(&mut self) {
        if !self.events.is_sorted_by(|a, b| a.firing_order(b).is_le()) {
            self.events.sort_by(|a, b| a.firing_order(b));
        }
    }

    /// Adds events under new ids, which it returns.
    pub fn add_events(&mut self, events: impl IntoIterator<Item = Event>) -> Vec<String> {
        let mut taken: std::collections::HashSet<String> = self.events.iter().map(|event| event.id.clone()).collect();
        let mut ids = Vec::new();
        for mut event in events {
            event.id = std::iter::repeat_with(random_id).find(|id| taken.insert(id.clone())).unwrap_or_default();
            ids.push(event.id.clone());
            self.events.push(event.into());
        }
        self.sort_events();
        ids
    }

    /// The index by which tiles name this tileset, which is added if the stage has room for it.
    pub fn tileset_index(&mut self, name: &str) -> Option<usize> {
        self.tilesets.iter().position(|known| known == name).or_else(|| {
            (self.tilesets.len() < limits::STAGE_TILESETS).then(|| {
                self.tilesets.push(name.to_owned());
                self.tilesets.len() - 1
            })
        })
    }

    /// Opens `count` empty rows above row `at`. Events move with their tiles.
    pub fn insert_rows(&mut self, at: u32, count: u32) {
        let at = at.min(self.rows);
        let count = count.min(limits::MAP_ROWS.saturating_sub(self.rows));
        self.rearrange_rows(self.rows + count, |row| {
            if row < at { Some(row) } else { row.checked_sub(count).filter(|row| *row >= at) }
        });
        self.move_events(f64::from(at), f64::from(count));
    }

    /// Removes `count` rows from row `at` down, with the events on them. The other events move with their tiles.
    pub fn delete_rows(&mut self, at: u32, count: u32) {
        let count = count.min(self.rows.saturating_sub(at)).min(self.rows.saturating_sub(1));
        self.rearrange_rows(self.rows - count, |row| Some(if row < at { row } else { row + count }));
        self.events.retain(|event| !(f64::from(at)..f64::from(at + count)).contains(&event.at.1));
        self.move_events(f64::from(at), -f64::from(count));
    }

    /// Sets the size. Rows come and go at the top, since a stage starts at the bottom, and no event is lost.
    pub fn resize(&mut self, size: Pair) {
        let added = i64::from(size.1) - i64::from(self.rows);
        self.columns = size.0;
        self.rearrange_rows(size.1, |row| u32::try_from(i64::from(row) - added).ok());
        self.move_events(f64::MIN, added as f64);
    }

    /// Gives every layer `rows` rows, each taken from the old row that `source` names.
    fn rearrange_rows(&mut self, rows: u32, source: impl Fn(u32) -> Option<u32>) {
        self.rows = rows;
        let size = self.size();
        for layer in &mut self.layers {
            layer.tiles = Grid::from_fn(size, |column, row| layer.tiles.get(column, source(row)?));
        }
    }

    fn move_events(&mut self, from_row: f64, by: f64) {
        for event in self.events.iter_mut().filter(|event| by != 0.0 && event.at.1 >= from_row) {
            event.at.1 = round_position(event.at.1 + by);
        }
    }
}

/// Keeps sums of decimal positions short in the file.
pub fn round_position(cells: f64) -> f64 {
    (cells * 1e6).round() / 1e6
}

/// Random, so that two branches of a project do not pick the same one.
pub fn random_id() -> String {
    std::iter::repeat_with(|| fastrand::digit(36)).take(6).collect()
}
