//! Terrains that are a box of tiles, and the edges that they pick.

use curtain_shared::model::{Grid, Project, Stage, Terrain, Tile};

use super::{Area, Cell, get};

/// The terrains of each of a stage's tilesets.
pub struct Terrains<'a>(Vec<&'a [Terrain]>);

impl<'a> Terrains<'a> {
    pub fn of(project: &'a Project, stage: &Stage) -> Self {
        let terrains_of = |name| project.tilesets.get(name).map_or(&[][..], |tileset| &tileset.terrains);
        Self(stage.tilesets.iter().map(terrains_of).collect())
    }

    /// The indices of a tile's tileset and terrain.
    pub fn of_tile(&self, tile: Option<Tile>) -> Option<(usize, usize)> {
        let tile = tile?;
        Some((tile.tileset(), self.0.get(tile.tileset())?.iter().position(|terrain| terrain.contains(tile.cell()))?))
    }

    /// Gives a terrain's cell the tile that fits its neighbours. Beyond the map's edge the terrain goes on.
    pub fn fit(&self, grid: &mut Grid, cell: Cell) {
        let Some(own @ (tileset, terrain)) = self.of_tile(get(grid, cell)) else { return };
        let joins = |dx, dy| {
            let neighbour = (cell.0 + dx, cell.1 + dy);
            !Area::at((0, 0), grid.size()).contains(neighbour) || self.of_tile(get(grid, neighbour)) == Some(own)
        };
        let fitting = self.0[tileset][terrain].tile_for(joins);
        grid.set(cell.0 as u32, cell.1 as u32, Tile::new(tileset, fitting));
    }
}
