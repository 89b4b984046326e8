//! Sheets of tiles, and the terrains that choose their own edges.

use super::Pair;
use super::sprite::cell_corner;
use crate::limits;
use crate::reflect::model;

/// A sheet of tiles. A tile is known by its column and row, so the sheet can grow.
#[model]
pub struct Tileset {
    /// The image file.
    #[field(refers = Image, always)]
    pub image: String,
    /// The width and height of one tile. One that is larger than a map's cell stands on the cell's bottom left.
    #[field(default = Pair(32, 32), min = 1, max = limits::IMAGE_SIDE, unit = "px", always)]
    pub tile: Pair,
    /// From the image's top left corner to the first tile.
    #[field(max = limits::IMAGE_SIDE, unit = "px")]
    pub margin: Pair,
    /// The gap between two tiles.
    #[field(max = limits::IMAGE_SIDE, unit = "px")]
    pub spacing: u32,
    /// The tiles that are walls where a stage asks for it, and that enemies can land on, by column and row.
    pub solid: Vec<Pair>,
    /// The tiles that move.
    pub animations: Vec<TileAnimation>,
    /// Blocks of tiles that are painted as one ground, with edges chosen to fit.
    pub terrains: Vec<Terrain>,
    /// Terrains whose tiles lie anywhere in the sheet, and are marked at their corners or edges, as in Tiled.
    #[field(rare)]
    pub terrain_sets: Vec<TerrainSet>,
}

/// Terrains that meet each other, with the tiles that lead from one to the next.
#[model]
pub struct TerrainSet {
    /// What it is called.
    pub name: String,
    /// Their names in the palette. In marks, they are numbered from 1.
    pub terrains: Vec<String>,
    /// The tiles to choose from.
    pub tiles: Vec<MarkedTile>,
}

/// A tile of a terrain set.
#[model]
pub struct MarkedTile {
    /// Its column and row.
    #[field(always, max = 4000)]
    pub tile: Pair,
    /// The terrain at each edge and corner, clockwise from the top edge. 0 is none.
    #[field(always, default = vec![0; 8], max = 255)]
    pub marks: Vec<u32>,
    /// How often it is chosen among tiles that fit as well.
    #[field(default = 1.0, min = 0, max = 1e6, unit = "×")]
    pub weight: f64,
}

/// Tiles shown in turn wherever one tile is painted.
#[model]
pub struct TileAnimation {
    /// The tile that is painted.
    #[field(always)]
    pub tile: Pair,
    /// What shows in its place.
    pub frames: Vec<TileFrame>,
}

/// One step of a tile's animation.
#[model]
pub struct TileFrame {
    /// The tile to show.
    #[field(always)]
    pub tile: Pair,
    /// How long it shows.
    #[field(default = 12, min = 1, max = 36_000, unit = "ticks")]
    pub wait: u32,
}

/// A block of tiles that is painted as one ground.
#[model]
pub struct Terrain {
    /// Its name in the palette.
    #[field(default = "terrain", always)]
    pub name: String,
    /// The block's top left tile.
    #[field(always, max = 4000)]
    pub at: Pair,
    /// How the block is laid out.
    #[field(always)]
    pub layout: TerrainLayout,
}

/// How a terrain's tiles lie in the sheet.
#[model]
#[derive(Copy)]
pub enum TerrainLayout {
    /// 3×3: four corners, four edges and the centre.
    Box,
    /// 5×3: the box, then 2×2 inner corners (notch at top left, top right, bottom left, bottom right) above two more
    /// centres.
    Corners,
    /// 4×4: the box, a one-tile-wide column right of it, a one-tile-high row below it, and a lone tile.
    Strips,
}

impl Tileset {
    /// Those of its blocks, and then those of its sets.
    pub fn terrain_names(&self) -> impl Iterator<Item = &str> {
        let of_sets = self.terrain_sets.iter().flat_map(|set| &set.terrains);
        self.terrains.iter().map(|terrain| &terrain.name).chain(of_sets).map(String::as_str)
    }

    /// The set that has the terrain at this place among [`Self::terrain_names`], and its number there.
    pub fn set_with(&self, terrain: usize) -> Option<(&TerrainSet, u32)> {
        let mut of_sets =
            self.terrain_sets.iter().flat_map(|set| (1..=set.terrains.len() as u32).map(move |number| (set, number)));
        of_sets.nth(terrain.checked_sub(self.terrains.len())?)
    }

    /// The top left pixel of a tile.
    pub fn corner(&self, tile: Pair) -> Pair {
        cell_corner(tile, self.tile, self.margin, self.spacing)
    }

    /// How many columns and rows an image of this size holds.
    pub fn tiles_in(&self, image: Pair) -> Pair {
        let along = |image: u32, margin: u32, tile: u32| {
            image.saturating_add(self.spacing).saturating_sub(margin) / tile.saturating_add(self.spacing).max(1)
        };
        Pair(along(image.0, self.margin.0, self.tile.0), along(image.1, self.margin.1, self.tile.1))
    }
}

impl TileAnimation {
    pub fn tile_at(&self, tick: u32) -> Pair {
        let length = self.frames.iter().map(|frame| u64::from(frame.wait)).sum::<u64>().max(1);
        let mut left = (u64::from(tick) % length) as i64;
        let showing = self.frames.iter().find(|frame| {
            left -= i64::from(frame.wait);
            left < 0
        });
        showing.map_or(self.tile, |frame| frame.tile)
    }
}

impl TerrainLayout {
    pub const ALL: [Self; 3] = [Self::Box, Self::Corners, Self::Strips];

    pub fn size(self) -> Pair {
        match self {
            Self::Box => Pair(3, 3),
            Self::Corners => Pair(5, 3),
            Self::Strips => Pair(4, 4),
        }
    }
}

impl Terrain {
    pub fn contains(&self, tile: Pair) -> bool {
        let size = self.layout.size();
        tile.0.wrapping_sub(self.at.0) < size.0 && tile.1.wrapping_sub(self.at.1) < size.1
    }

    /// The tile for a cell, given whether the neighbour at each offset is of this terrain too.
    pub fn tile_for(&self, joins: impl Fn(i32, i32) -> bool) -> Pair {
        let along = |before, after| match (before, after) {
            (false, true) => 0,
            (true, false) => 2,
            (false, false) if self.layout == TerrainLayout::Strips => 3,
            _ => 1,
        };
        let mut cell = (along(joins(-1, 0), joins(1, 0)), along(joins(0, -1), joins(0, 1)));
        let surrounded = joins(-1, 0) && joins(1, 0) && joins(0, -1) && joins(0, 1);
        if surrounded && self.layout == TerrainLayout::Corners {
            let notch = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().find(|&(x, y)| !joins(x, y));
            cell = notch.map_or(cell, |(x, y)| (3 + u32::from(x > 0), u32::from(y > 0)));
        }
        Pair(self.at.0.saturating_add(cell.0), self.at.1.saturating_add(cell.1))
    }
}
