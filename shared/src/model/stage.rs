//! A stage: its map, its events and what finishing it unlocks.

use super::{Axes, Event, Grid, Orientation, Origin, Pair, Settings, Shared, SharedList};
use crate::limits;
use crate::reflect::model;

/// A tile map that the ship flies over from one end to the other, with events on it.
#[model]
pub struct Stage {
    /// The name that players see. Without it, they see the file's.
    pub title: String,
    /// The way that the ship flies over the map. Changing it in the editor turns the map and its events.
    pub scrolls: Orientation,
    /// The map's width.
    #[field(default = 18, min = 1, max = limits::MAP_LENGTH, unit = "cells", always)]
    pub columns: u32,
    /// The map's height.
    #[field(default = 100, min = 1, max = limits::MAP_LENGTH, unit = "cells", always)]
    pub rows: u32,
    /// How fast the stage advances. A negative speed scrolls the picture the other way.
    #[field(default = 0.1, min = -100, max = 100, unit = "cells/tick")]
    pub scroll_speed: f64,
    /// At the map's end the picture starts again, instead of staying.
    pub looping: bool,
    /// Every event fires as its cell is about to come into view, and the map waits for a ship that respawns. Without
    /// it, only ground generators do, and the others fire a screen later or more.
    #[field(label = "Events with the map")]
    pub aligned: bool,
    /// Whether the view follows the ship across a map that is wider than the playfield.
    pub pan: Panning,
    /// What the tiles that a tileset marks as solid do.
    #[field(label = "Solid tiles")]
    pub walls: Walls,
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
    pub events: SharedList<Event>,
    /// The picture, from the back to the front.
    #[field(group = Elsewhere)]
    pub layers: Vec<Shared<Layer>>,
    /// The map that it was imported from, if it was. Curtain keeps this.
    #[field(group = Elsewhere)]
    pub imported: Option<Shared<Origin>>,
}

/// Whether the view follows the ship across a map that is wider than the playfield, by a cell or more.
#[model]
#[derive(Copy, Eq)]
pub enum Panning {
    /// Only if a ground generator could not be met otherwise.
    IfNeeded,
    /// The ship can fly over all of the map's width.
    Always,
    /// What lies beyond the playfield is never seen.
    Never,
}

/// What the tiles that a tileset marks as solid do.
#[model]
#[derive(Copy)]
pub struct Walls {
    /// Touching one destroys the ship.
    #[field(label = "Crash the ship")]
    pub crash_ship: bool,
    /// The ship's shots and lasers end at them.
    pub stop_shots: bool,
    /// The enemies' bullets and lasers end at them.
    pub stop_bullets: bool,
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

impl Stage {
    /// Its columns and rows, as far as the limits allow them.
    pub fn size(&self) -> Pair {
        let most = self.scrolls.swap((limits::MAP_WIDTH, limits::MAP_LENGTH));
        Pair(self.columns.min(most.0), self.rows.min(most.1))
    }

    /// Its cells across and along the way that it scrolls.
    pub fn upright_size(&self) -> Pair {
        self.size().upright(self.scrolls)
    }

    pub fn axes(&self) -> Axes {
        Axes { orientation: self.scrolls, length: self.upright_size().1.into() }
    }

    /// The pixels that the ship can fly in, across and along the stage: the playfield's, or more if the view pans.
    pub fn field(&self, settings: &Settings) -> Pair {
        let playfield = settings.playfield.upright(self.scrolls);
        let tile = settings.tile.upright(self.scrolls).0;
        let width = self.upright_size().0.saturating_mul(tile).min(limits::FIELD_WIDTH);
        let beyond_view = playfield.0.saturating_add(tile);
        let is_out_of_reach = |event: &Shared<Event>| {
            let x = self.axes().upright(event.at).0 * f64::from(tile);
            x > beyond_view.into() && event.generator().is_some_and(|generator| generator.ground)
        };
        let pans = match self.pan {
            _ if width < beyond_view => false,
            Panning::IfNeeded => self.events.iter().any(is_out_of_reach),
            Panning::Always => true,
            Panning::Never => false,
        };
        if pans { Pair(width, playfield.1) } else { playfield }
    }

    /// How many cells across the stage the ship can fly over. Mirroring is about the middle of these.
    pub fn field_columns(&self, settings: &Settings) -> f64 {
        f64::from(self.field(settings).0) / f64::from(settings.tile.upright(self.scrolls).0.max(1))
    }

    pub fn event(&self, id: &str) -> Option<&Event> {
        self.events.iter().find(|event| event.id == id).map(|event| &**event)
    }

    /// Such as "row 12", or "column 12" on a sideways stage.
    pub fn place_of(&self, event: &Event) -> String {
        format!("{} {}", self.scrolls.line_name(), self.scrolls.swap(event.at).1)
    }

    /// Puts the events in the order in which they fire.
    pub fn sort_events(&mut self) {
        let orientation = self.scrolls;
        if !self.events.is_sorted_by(|a, b| orientation.firing_order(a, b).is_le()) {
            self.events.sort_by(|a, b| orientation.firing_order(a, b));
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

    /// Opens `count` empty rows before row `at`, or columns on a sideways stage. Events move with their tiles.
    pub fn insert_lines(&mut self, at: u32, count: u32) {
        let length = self.upright_size().1;
        let at = at.min(length);
        let count = count.min(limits::MAP_LENGTH - length);
        self.rearrange_lines(length + count, |line| {
            if line < at { Some(line) } else { line.checked_sub(count).filter(|line| *line >= at) }
        });
        self.move_events(f64::from(at), f64::from(count));
    }

    /// Removes `count` rows from row `at` on, or columns on a sideways stage, with the events on them.
    pub fn delete_lines(&mut self, at: u32, count: u32) {
        let length = self.upright_size().1;
        let count = count.min(length.saturating_sub(at)).min(length.saturating_sub(1));
        self.rearrange_lines(length - count, |line| Some(if line < at { line } else { line + count }));
        let orientation = self.scrolls;
        self.events.retain(|event| !(f64::from(at)..f64::from(at + count)).contains(&orientation.swap(event.at).1));
        self.move_events(f64::from(at), -f64::from(count));
    }

    /// Sets the size. It grows and shrinks at its end, and no event is lost.
    pub fn resize(&mut self, size: Pair) {
        let before = self.upright_size();
        self.columns = size.0;
        self.rows = size.1;
        let after = self.upright_size();
        // Whoever widens a map means to see it.
        if after.0 > before.0 && self.pan == Panning::IfNeeded {
            self.pan = Panning::Always;
        }
        let added = if self.scrolls == Orientation::Up { i64::from(after.1) - i64::from(before.1) } else { 0 };
        self.rearrange_lines(after.1, |line| u32::try_from(i64::from(line) - added).ok());
        self.move_events(f64::MIN, added as f64);
    }

    /// Has it scroll another way, with its map and its events turned so that it plays as before.
    pub fn turn_to(&mut self, orientation: Orientation) {
        if orientation == self.scrolls {
            return;
        }
        let size = self.size();
        let before = self.axes();
        let quarter_turns = if orientation == Orientation::Right { 1 } else { 3 };
        for layer in &mut self.layers {
            let whole = Grid::from_fn(size, |column, row| layer.tiles.get(column, row));
            layer.tiles = (0..quarter_turns).fold(whole, |tiles, _| tiles.turned());
        }
        self.scrolls = orientation;
        self.columns = size.1;
        self.rows = size.0;
        let after = self.axes();
        for event in self.events.iter_mut() {
            let (x, y) = after.as_seen(before.upright(event.at));
            event.at = (round_position(x), round_position(y));
        }
    }

    /// Gives it a new length. Each line is taken from the old one that `source` names.
    fn rearrange_lines(&mut self, length: u32, source: impl Fn(u32) -> Option<u32>) {
        let orientation = self.scrolls;
        let size = Pair(self.upright_size().0, length).upright(orientation);
        self.columns = size.0;
        self.rows = size.1;
        for layer in &mut self.layers {
            layer.tiles = Grid::from_fn(size, |column, row| {
                let (across, line) = orientation.swap((column, row));
                let (column, row) = orientation.swap((across, source(line)?));
                layer.tiles.get(column, row)
            });
        }
    }

    fn move_events(&mut self, from_line: f64, by: f64) {
        let orientation = self.scrolls;
        for event in self.events.iter_mut().filter(|event| by != 0.0 && orientation.swap(event.at).1 >= from_line) {
            let (across, line) = orientation.swap(event.at);
            event.at = orientation.swap((across, round_position(line + by)));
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
