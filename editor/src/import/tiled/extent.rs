//! Which of a map's cells become the stage. An infinite map is cropped to its tiles.

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::Pair;
use curtain_shared::problem::Problem;

use super::cells;
use super::element::Element;
use crate::import::draft::check_map_size;

/// A column and a row, which in an infinite map can be negative.
pub type Cell = (i64, i64);

#[derive(Clone, Copy)]
pub struct Extent {
    /// The map's cell that is the stage's top left one.
    pub origin: Cell,
    pub size: Pair,
}

impl Extent {
    pub fn of(map: &Element) -> Result<Self, Problem> {
        let mut search = Search::default();
        if map.flag("infinite")? == Some(true) {
            search.look_in(map)?;
        }
        let extent = match search.bounds {
            Some((first, last)) => {
                let length = |first: i64, last: i64| u32::try_from(last - first + 1).unwrap_or(u32::MAX);
                Self { origin: first, size: Pair(length(first.0, last.0), length(first.1, last.1)) }
            }
            None => Self { origin: (0, 0), size: map.required_pair("width", "height")? },
        };
        check_map_size(extent.size).map_err(|cause| map.blame(cause))?;
        Ok(extent)
    }

    /// A cell's place among the stage's, row by row.
    pub fn index_of(self, (column, row): Cell) -> Option<usize> {
        let column = u32::try_from(column - self.origin.0).ok().filter(|column| *column < self.size.0)?;
        let row = u32::try_from(row - self.origin.1).ok().filter(|row| *row < self.size.1)?;
        Some(row as usize * self.size.0 as usize + column as usize)
    }
}

#[derive(Default)]
struct Search {
    /// The top left and the bottom right of the tiles so far.
    bounds: Option<(Cell, Cell)>,
    cells: Budget,
}

impl Search {
    fn look_in(&mut self, owner: &Element) -> Result<(), Problem> {
        for group in owner.children_named("group") {
            self.look_in(group)?;
        }
        for layer in owner.children_named("layer") {
            for_each_tile(layer, &mut self.cells, |(column, row), _| {
                let (first, last) = self.bounds.unwrap_or(((column, row), (column, row)));
                self.bounds = Some(((first.0.min(column), first.1.min(row)), (last.0.max(column), last.1.max(row))));
            })?;
        }
        Ok(())
    }
}

/// Counts cells against the limit, before they take memory or time.
#[derive(Default)]
pub struct Budget(u64);

impl Budget {
    pub fn spend(&mut self, size: Pair, on: &Element) -> Result<(), Problem> {
        self.0 = self.0.saturating_add(size.area());
        if self.0 > limits::MAP_CELLS as u64 {
            return Err(on.blame(Error::limit(format!("A project's maps hold at most {} cells.", limits::MAP_CELLS))));
        }
        Ok(())
    }
}

/// Visits the cells of a tile layer that are not empty, each with its tile's number.
pub fn for_each_tile(layer: &Element, budget: &mut Budget, mut visit: impl FnMut(Cell, u32)) -> Result<(), Problem> {
    let Some(data) = layer.child("data") else { return Ok(()) };
    let mut pieces = Vec::new();
    for chunk in data.children_named("chunk") {
        let (column, row) = chunk.point("x", "y", (0.0, 0.0))?;
        pieces.push((
            chunk,
            (i64::from(column as i32), i64::from(row as i32)),
            chunk.required_pair("width", "height")?,
        ));
    }
    // An empty layer of an infinite map has neither chunks nor numbers.
    if pieces.is_empty() && !(data.text.trim().is_empty() && data.children.is_empty()) {
        pieces.push((data, (0, 0), layer.required_pair("width", "height")?));
    }
    for (content, corner, size) in pieces {
        budget.spend(size, content)?;
        let columns = i64::from(size.0);
        for (index, number) in (0..).zip(cells::decode(data, content, size.area())?) {
            if number != 0 {
                visit((corner.0 + index % columns, corner.1 + index / columns), number);
            }
        }
    }
    Ok(())
}
