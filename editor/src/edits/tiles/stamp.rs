//! Blocks of tiles, to paint with.

use curtain_shared::model::{Flips, Grid, Pair, Stage, Tile};
use curtain_shared::reflect::model;

use super::{Area, Layers, filled, get};

/// A block of tiles on the brush or the clipboard.
#[model]
pub struct Stamp {
    /// The sheets that its tiles come from.
    pub tilesets: Vec<String>,
    /// Its tiles. Empty cells leave the map as it is.
    pub tiles: Grid,
    /// For a block of all layers: each one's tiles, from the back. `tiles` then has the frontmost of each cell.
    pub layers: Vec<Grid>,
}

impl Stamp {
    pub fn from_sheet(tileset: &str, area: Area) -> Self {
        let tile = |column, row| Tile::new(0, Pair(area.min.0 as u32 + column, area.min.1 as u32 + row));
        Self { tilesets: vec![tileset.to_owned()], tiles: Grid::from_fn(area.size(), tile), layers: Vec::new() }
    }

    pub fn from_map(stage: &Stage, layers: Layers, area: Area) -> Self {
        let cut = |layer: usize| {
            let tile = |column, row| {
                get(&stage.layers.get(layer)?.tiles, (area.min.0 + column as i32, area.min.1 + row as i32))
            };
            Grid::from_fn(area.size(), tile)
        };
        let tilesets = stage.tilesets.clone();
        match layers {
            Layers::One(layer) => Self { tilesets, tiles: cut(layer), layers: Vec::new() },
            Layers::All => {
                let layers: Vec<_> = (0..stage.layers.len()).map(cut).collect();
                let front = |column, row| layers.iter().rev().find_map(|layer| layer.get(column, row));
                Self { tilesets, tiles: Grid::from_fn(area.size(), front), layers }
            }
        }
    }

    /// Its grids, from the back.
    pub fn grids(&self) -> &[Grid] {
        if self.layers.is_empty() { std::slice::from_ref(&self.tiles) } else { &self.layers }
    }

    pub fn is_empty(&self) -> bool {
        filled(&self.tiles).next().is_none()
    }

    pub fn flipped_horizontally(&self) -> Self {
        let size = self.tiles.size();
        self.rearranged(size, |column, row| (size.0 - 1 - column, row), |f| Flips { horizontal: !f.horizontal, ..f })
    }

    pub fn flipped_vertically(&self) -> Self {
        let size = self.tiles.size();
        self.rearranged(size, |column, row| (column, size.1 - 1 - row), |f| Flips { vertical: !f.vertical, ..f })
    }

    /// A quarter turn clockwise.
    pub fn rotated(&self) -> Self {
        self.with_each_grid(Grid::turned)
    }

    fn rearranged(&self, size: Pair, source: impl Fn(u32, u32) -> (u32, u32), flip: impl Fn(Flips) -> Flips) -> Self {
        self.with_each_grid(|grid| {
            Grid::from_fn(size, |column, row| {
                let (column, row) = source(column, row);
                grid.get(column, row).map(|tile| tile.with_flips(flip(tile.flips())))
            })
        })
    }

    fn with_each_grid(&self, change: impl Fn(&Grid) -> Grid) -> Self {
        Self {
            tilesets: self.tilesets.clone(),
            tiles: change(&self.tiles),
            layers: self.layers.iter().map(change).collect(),
        }
    }

    /// Its tiles as the stage numbers them. The stage gains the tilesets that they need.
    pub(super) fn for_stage(&self, stage: &mut Stage) -> Grid {
        Grid::from_fn(self.tiles.size(), |column, row| {
            let tile = self.tiles.get(column, row)?;
            let tileset = stage.tileset_index(self.tilesets.get(tile.tileset())?)?;
            Some(Tile::new(tileset, tile.cell())?.with_flips(tile.flips()))
        })
    }
}
