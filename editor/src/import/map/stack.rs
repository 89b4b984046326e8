//! Spreads overlapping tiles over layers, so that they cover each other as in the map.
//!
//! A layer has one tile in a cell, and is drawn row by row from the top left. A map's own order can be any.

use std::collections::HashMap;

use curtain_shared::model::{Grid, Pair, Tile};

use crate::import::painter::Painter;

/// The layers that one stack may take.
const DEEPEST: usize = 8;
/// The side of the squares by which pictures are looked up, in pixels.
const SQUARE: i64 = 128;

#[derive(Default)]
pub struct Stack {
    pub grids: Vec<Grid>,
    /// The pictures that reach into each square.
    placed: HashMap<(i64, i64), Vec<(Area, Turn)>>,
}

/// Pixels of the stage, without the right and bottom edges.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

/// When a tile is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    grid: usize,
    row: u32,
    column: u32,
}

impl Stack {
    /// Puts a tile on a cell, in front of the earlier ones in its area. Without an area, any free layer will do.
    pub fn put(&mut self, painter: &mut Painter, tile: Tile, Pair(column, row): Pair, area: Option<Area>) {
        let lowest = match area.and_then(|area| self.last_drawn_in(area)) {
            Some(under) => under.grid + usize::from((row, column) <= (under.row, under.column)),
            None => 0,
        };
        let is_free = |grid: &usize| self.grids.get(*grid).is_none_or(|grid| grid.get(column, row).is_none());
        let Some(grid) = (lowest..DEEPEST).find(is_free).or_else(|| (0..DEEPEST).rfind(is_free)) else {
            return painter.draft.note(format!("Where over {DEEPEST} objects share a cell, the rest are left out."));
        };
        if grid < lowest {
            painter.draft.note(format!("Where tiles overlap over {DEEPEST} deep, some are stacked in another order."));
        }
        while self.grids.len() <= grid {
            self.grids.push(painter.grid(|_, _, _| None));
        }
        self.grids[grid].set(column, row, Some(tile));
        if let Some(area) = area {
            for square in area.squares() {
                self.placed.entry(square).or_default().push((area, Turn { grid, row, column }));
            }
        }
    }

    fn last_drawn_in(&self, area: Area) -> Option<Turn> {
        let near = area.squares().filter_map(|square| self.placed.get(&square)).flatten();
        near.filter(|(other, _)| other.overlaps(area)).map(|(_, turn)| *turn).max()
    }
}

impl Area {
    fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    fn squares(self) -> impl Iterator<Item = (i64, i64)> {
        let along = |from: i64, to: i64| from.div_euclid(SQUARE)..=(to - 1).div_euclid(SQUARE);
        along(self.top, self.bottom).flat_map(move |y| along(self.left, self.right).map(move |x| (x, y)))
    }
}
