//! Painting with a set of terrains whose tiles are marked at their corners and edges.

use std::collections::{BTreeSet, HashMap, HashSet};

use curtain_runtime::math::{Dice, Rng};
use curtain_shared::model::{Grid, MarkedTile, Pair, TerrainSet, Tile};

use super::{Area, Cell, get};

/// A terrain's number at each of [`AROUND`], or 0.
type Marks = [u32; 8];

/// The steps to a cell's edges and corners, clockwise from the top.
const AROUND: [Cell; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// One set, on a stage that has its tileset at this index.
pub struct SetBrush<'a> {
    set: &'a TerrainSet,
    tileset: usize,
    by_cell: HashMap<Pair, Marks>,
    /// Whether any tile is marked at each place.
    is_used: [bool; 8],
}

impl<'a> SetBrush<'a> {
    pub fn new(set: &'a TerrainSet, tileset: usize) -> Self {
        let by_cell: HashMap<_, _> = set.tiles.iter().map(|tile| (tile.tile, marks_of(tile))).collect();
        let is_used = std::array::from_fn(|place| by_cell.values().any(|marks| marks[place] != 0));
        Self { set, tileset, by_cell, is_used }
    }

    pub fn marks(&self, tile: Option<Tile>) -> Option<Marks> {
        self.by_cell.get(&tile.filter(|tile| tile.tileset() == self.tileset)?.cell()).copied()
    }

    /// Paints cells with the terrain of this number, and gives the cells around them tiles that fit.
    ///
    /// With 0, the cells have been erased, and only those around them change.
    pub fn paint(&self, grid: &mut Grid, terrain: u32, cells: &HashSet<Cell>) {
        let map = Area::at((0, 0), grid.size());
        let around = |&(x, y): &Cell| Area::between((x - 1, y - 1), (x + 1, y + 1)).cells();
        let touched: BTreeSet<_> = cells.iter().flat_map(around).filter(|cell| map.contains(*cell)).collect();
        let before = grid.clone();
        for cell in touched {
            let is_painted = cells.contains(&cell);
            let had = self.marks(get(&before, cell));
            let is_foreign = had.is_none() && get(&before, cell).is_some();
            let is_left_alone = if is_painted { terrain == 0 } else { is_foreign };
            if is_left_alone {
                continue;
            }
            let wanted = self.wanted(&before, cell, terrain, cells);
            // A lone cell of a road has no edge to join, and takes the tile that comes nearest.
            let is_lone = is_painted && !wanted.contains(&terrain);
            if had == Some(wanted) && !is_lone || !is_painted && wanted == Marks::default() {
                continue;
            }
            // A neighbour that was empty, or is beside a hole, only takes a tile that fits exactly.
            let needs_exact = !is_painted && (had.is_none() || terrain == 0);
            if let Some((tile, misses)) = self.best(wanted, terrain, is_painted, cell)
                && (misses == 0 || !needs_exact)
            {
                grid.set(cell.0 as u32, cell.1 as u32, Tile::new(self.tileset, tile));
            }
        }
    }

    /// The marks that a cell should have once these cells are painted.
    fn wanted(&self, grid: &Grid, cell: Cell, terrain: u32, painted: &HashSet<Cell>) -> Marks {
        let map = Area::at((0, 0), grid.size());
        let marks_at = |cell: Cell| self.marks(get(grid, cell)).unwrap_or_default();
        let has_terrain =
            |cell: Cell| painted.contains(&cell) || !map.contains(cell) || marks_at(cell).contains(&terrain);
        let has_edges = self.is_used.iter().step_by(2).any(|is_used| *is_used);
        let mut wanted = marks_at(cell);
        for (place, (x, y)) in AROUND.into_iter().enumerate().filter(|(place, _)| self.is_used[*place]) {
            let sharers = [(0, 0), (x, 0), (0, y), (x, y)].map(|step| (cell.0 + step.0, cell.1 + step.1));
            let is_touched = sharers.iter().any(|cell| painted.contains(cell));
            // Corners alone are painted with the cell. Edges join cells, as a road does.
            if !has_edges || terrain == 0 {
                wanted[place] = if is_touched { terrain } else { wanted[place] };
            } else if let Some(other) = sharers.into_iter().find(|cell| !has_terrain(*cell)) {
                let step = (x - 2 * (other.0 - cell.0), y - 2 * (other.1 - cell.1));
                let same_place = AROUND.iter().position(|known| *known == step).unwrap_or(place);
                if wanted[place] == terrain || painted.contains(&cell) {
                    wanted[place] = marks_at(other)[same_place];
                }
            } else if is_touched {
                wanted[place] = terrain;
            }
        }
        wanted
    }

    /// One of the tiles that miss the marks least, by their weights, with how badly it does.
    fn best(&self, wanted: Marks, terrain: u32, is_painted: bool, cell: Cell) -> Option<(Pair, u32)> {
        let misses = |tile: &MarkedTile| {
            let marks = marks_of(tile);
            let miss = |(&has, &wanted): (&u32, &u32)| {
                u32::from(has != wanted) + 2 * u32::from((has == terrain) != (wanted == terrain))
            };
            let lacks_terrain = is_painted && !marks.contains(&terrain);
            marks.iter().zip(&wanted).map(miss).sum::<u32>() + 100 * u32::from(lacks_terrain)
        };
        let least = self.set.tiles.iter().map(misses).min()?;
        let fitting: Vec<_> = self.set.tiles.iter().filter(|tile| misses(tile) == least).collect();
        // By the cell, so that a stroke which is drawn again in every frame stays the same.
        let mut left = f64::from(Rng((cell.0 as u64) << 32 | cell.1 as u64).fork(1).unit())
            * fitting.iter().map(|tile| tile.weight).sum::<f64>();
        let chosen = fitting.iter().find(|tile| {
            left -= tile.weight;
            left < 0.0
        });
        Some((chosen.unwrap_or(&fitting[0]).tile, least))
    }
}

fn marks_of(tile: &MarkedTile) -> Marks {
    std::array::from_fn(|place| tile.marks.get(place).copied().unwrap_or(0))
}
