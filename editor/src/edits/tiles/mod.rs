//! Painting tiles.

mod area;
mod stamp;
mod terrain_set;
mod terrains;

use std::collections::HashSet;

use curtain_runtime::math::{Dice, Rng};
use curtain_shared::model::{Grid, Pair, Project, Shared, Stage, Tile};

pub use area::{Area, Cell, line};
pub use stamp::Stamp;
use terrain_set::SetBrush;
use terrains::Terrains;

/// The layers that a tool works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layers {
    One(usize),
    All,
}

/// What a tool puts on each cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// The stamp, repeated from an origin.
    Pattern(Stamp, Cell),
    /// One of the stamp's tiles at random, on this part of the cells.
    Scatter {
        stamp: Stamp,
        density: f32,
        seed: u64,
    },
    /// A terrain, by its tileset and its index there.
    Terrain(String, usize),
    Erase,
}

fn get(grid: &Grid, (column, row): Cell) -> Option<Tile> {
    grid.get(column.try_into().ok()?, row.try_into().ok()?)
}

/// Each tile with its place.
pub fn filled(grid: &Grid) -> impl Iterator<Item = (Cell, Tile)> {
    Area::at((0, 0), grid.size()).cells().filter_map(|cell| Some((cell, get(grid, cell)?)))
}

/// The cells that a flood from `start` reaches: those of the same tile, or of the same terrain.
pub fn flood(project: &Project, stage: &Stage, layer: usize, start: Cell) -> Vec<Cell> {
    let Some(layer) = stage.layers.get(layer) else { return Vec::new() };
    let map = Area::at((0, 0), stage.size());
    let terrains = Terrains::of(project, stage);
    let first = get(&layer.tiles, start);
    let terrain = terrains.of_tile(first);
    let set = set_brushes(project, stage).into_iter().find(|set| set.marks(first).is_some());
    let matches = |cell| {
        let tile = get(&layer.tiles, cell);
        let is_alike = set.as_ref().is_some_and(|set| set.marks(tile) == set.marks(first));
        tile == first || is_alike || terrain.is_some() && terrains.of_tile(tile) == terrain
    };
    let mut seen = vec![false; stage.size().area() as usize];
    let mut cells = Vec::new();
    let mut pending = vec![start];
    while let Some(cell @ (column, row)) = pending.pop() {
        if !map.contains(cell) {
            continue;
        }
        let index = row as usize * stage.size().0 as usize + column as usize;
        if !seen[index] && matches(cell) {
            cells.push(cell);
            pending.extend([(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]);
        }
        seen[index] = true;
    }
    cells
}

/// Puts ink on cells of one layer, unless that is locked. Terrain that is painted, or painted over, gets new edges.
pub fn paint(project: &mut Project, stage: &str, layer: usize, ink: &Ink, cells: impl IntoIterator<Item = Cell>) {
    match ink {
        Ink::Pattern(stamp, origin) if !stamp.layers.is_empty() => {
            paint_all_layers(project, stage, stamp, *origin, cells.into_iter().collect());
        }
        _ => paint_layer(project, stage, layer, ink, cells),
    }
}

pub fn erase(project: &mut Project, stage: &str, layers: Layers, cells: &[Cell]) {
    for layer in layers.indices(project, stage) {
        paint_layer(project, stage, layer, &Ink::Erase, cells.iter().copied());
    }
}

/// Wherever the stamp has any tile, it replaces those of all layers. What a stage has no layer for goes on its front one.
fn paint_all_layers(project: &mut Project, stage: &str, stamp: &Stamp, origin: Cell, mut cells: Vec<Cell>) {
    cells.retain(|cell| repeated(&stamp.tiles, origin, *cell).is_some());
    clear(project, stage, Layers::All, &cells);
    let front = Layers::All.indices(project, stage).end.saturating_sub(1);
    for (layer, tiles) in stamp.layers.iter().enumerate() {
        let one = Stamp { tilesets: stamp.tilesets.clone(), tiles: tiles.clone(), layers: Vec::new() };
        paint_layer(project, stage, layer.min(front), &Ink::Pattern(one, origin), cells.iter().copied());
    }
}

/// Empties cells, and gives the terrain around them no new edges.
fn clear(project: &mut Project, stage: &str, layers: Layers, cells: &[Cell]) {
    for index in layers.indices(project, stage) {
        let layer = &mut project.stages[stage].layers[index];
        if !layer.locked {
            cells.iter().for_each(|&(column, row)| layer.tiles.set(column as u32, row as u32, None));
        }
    }
}

/// The tile that a cell gets from a grid that is repeated from an origin.
fn repeated(grid: &Grid, origin: Cell, (column, row): Cell) -> Option<Tile> {
    let wrapped = |along: i32, length: u32| along.rem_euclid(length.max(1) as i32) as u32;
    grid.get(wrapped(column - origin.0, grid.size().0), wrapped(row - origin.1, grid.size().1))
}

impl Layers {
    fn indices(self, project: &Project, stage: &str) -> std::ops::Range<usize> {
        let count = project.stages.get(stage).map_or(0, |stage| stage.layers.len());
        match self {
            Self::One(layer) => layer..(layer + 1).min(count),
            Self::All => 0..count,
        }
    }
}

fn paint_layer(project: &mut Project, stage: &str, layer: usize, ink: &Ink, cells: impl IntoIterator<Item = Cell>) {
    let Some(mut edited) = project.stages.get(stage).cloned() else { return };
    if edited.layers.get(layer).is_none_or(|layer| layer.locked) {
        return;
    }
    let size = edited.size();
    let mut grid = edited.layers[layer].tiles.clone();
    if grid.size() != size {
        grid = Grid::from_fn(size, |column, row| grid.get(column, row));
    }
    if let Ink::Terrain(tileset, index) = ink
        && let Some((set, terrain)) = project.tilesets.get(tileset).and_then(|tileset| tileset.set_with(*index))
        && let Some(tileset) = edited.tileset_index(tileset)
    {
        SetBrush::new(set, tileset).paint(&mut grid, terrain, &cells.into_iter().collect());
        return keep(project, stage, edited, layer, grid);
    }
    let source = match ink {
        Ink::Pattern(stamp, _) | Ink::Scatter { stamp, .. } => stamp.for_stage(&mut edited),
        Ink::Terrain(tileset, index) => {
            let corner = project.tilesets.get(tileset).and_then(|tileset| Some(tileset.terrains.get(*index)?.at));
            Grid::from_fn(Pair(1, 1), |_, _| Tile::new(edited.tileset_index(tileset)?, corner?))
        }
        Ink::Erase => Grid::default(),
    };
    let choices: Vec<_> = (0..source.size().1).flat_map(|row| source.row(row)).flatten().copied().collect();
    let terrains = Terrains::of(project, &edited);
    // The cells whose terrain may need other edges now.
    let mut retile = HashSet::new();
    let mut erased = HashSet::new();
    for cell @ (column, row) in cells.into_iter().filter(|cell| Area::at((0, 0), size).contains(*cell)) {
        let tile = match *ink {
            Ink::Erase => None,
            _ if choices.is_empty() => return,
            Ink::Pattern(_, origin) => repeated(&source, origin, cell),
            Ink::Scatter { density, seed, .. } => {
                let mut rng = Rng(seed).fork((column as u64) << 32 | row as u64);
                (rng.unit() < density).then(|| choices[rng.bits() as usize % choices.len()])
            }
            Ink::Terrain(..) => Some(choices[0]),
        };
        if tile.is_some() || *ink == Ink::Erase {
            let by_hand = matches!(ink, Ink::Pattern(..) | Ink::Scatter { .. });
            if !by_hand && terrains.of_tile(tile).or(terrains.of_tile(get(&grid, cell))).is_some() {
                retile.extend(Area::between((column - 1, row - 1), (column + 1, row + 1)).cells());
            }
            if tile.is_none() && get(&grid, cell).is_some() {
                erased.insert(cell);
            }
            grid.set(column as u32, row as u32, tile);
        }
    }
    retile.into_iter().for_each(|cell| terrains.fit(&mut grid, cell));
    if !erased.is_empty() {
        set_brushes(project, &edited).iter().for_each(|set| set.paint(&mut grid, 0, &erased));
    }
    keep(project, stage, edited, layer, grid);
}

/// Leaves the project as it is, unless the tiles have changed.
fn keep(project: &mut Project, name: &str, mut stage: Shared<Stage>, layer: usize, tiles: Grid) {
    if tiles != stage.layers[layer].tiles {
        stage.layers[layer].tiles = tiles;
        project.stages[name] = stage;
    }
}

fn set_brushes<'a>(project: &'a Project, stage: &Stage) -> Vec<SetBrush<'a>> {
    let tilesets =
        stage.tilesets.iter().enumerate().filter_map(|(index, name)| Some((index, project.tilesets.get(name)?)));
    tilesets
        .flat_map(|(index, tileset)| tileset.terrain_sets.iter().map(move |set| SetBrush::new(set, index)))
        .collect()
}

/// Moves an area's tiles, or copies them. Nothing else changes, terrain edges included.
pub fn shift(project: &mut Project, stage: &str, layers: Layers, area: Area, by: Cell, copy: bool) {
    let Some(stamp) = project.stages.get(stage).map(|stage| Stamp::from_map(stage, layers, area)) else { return };
    if !copy {
        clear(project, stage, layers, &area.cells().collect::<Vec<_>>());
    }
    let corner = (area.min.0 + by.0, area.min.1 + by.1);
    let layer = layers.indices(project, stage).start;
    paint(project, stage, layer, &Ink::Pattern(stamp, corner), Area::at(corner, area.size()).cells());
}
