//! The walls around and ahead of the ship, and the pockets between them that lead nowhere.

use crate::math::{Vec2, vec2};
use crate::world::Terrain;
use crate::{Game, World};

/// The cells of the field, and of the field's length again above it, as they lie now.
pub struct Cave {
    columns: usize,
    /// Row by row from the top.
    cells: Vec<Ground>,
    /// The top left corner of the first cell.
    origin: Vec2,
    tile: Vec2,
    /// How far it moves down in a real tick.
    pub drift: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Open,
    /// Open, but walled in towards the end of the stage.
    DeadEnd,
    Wall,
}

/// On a map with more cells than this across a field, only these are seen.
const MOST_CELLS: usize = 256;

impl Cave {
    /// `None` unless walls can crash the ship.
    pub fn of(game: &Game, world: &World) -> Option<Self> {
        let stage = world.stage(game);
        if !stage.source.walls.crash_ship {
            return None;
        }
        let field = stage.field;
        let terrain = Terrain::of(stage, &world.scroll);
        let columns = ((field.size.x / field.tile.x).ceil() as usize).min(MOST_CELLS);
        let rows = ((2.0 * field.size.y / field.tile.y).ceil() as usize + 1).min(2 * MOST_CELLS);
        let first_row = terrain.cell_at(vec2(0.0, field.size.y)).1 + 1 - rows as i64;
        let mut cells = Vec::with_capacity(columns * rows);
        for row in first_row..first_row + rows as i64 {
            let ground = |column| if terrain.is_solid((column, row)) { Ground::Wall } else { Ground::Open };
            cells.extend((0..columns as i64).map(ground));
        }
        let origin = terrain.centre_of((0, first_row)) - field.tile * 0.5;
        let mut cave = Self { columns, cells, origin, tile: field.tile, drift: world.scroll.step };
        if cave.drift > 0.0 {
            cave.mark_dead_ends();
        }
        Some(cave)
    }

    /// A stretch of a row leads on if any of its cells lies below one that does.
    fn mark_dead_ends(&mut self) {
        for start in (self.columns..self.cells.len()).step_by(self.columns) {
            let (before, rest) = self.cells.split_at_mut(start);
            let above = &before[start - self.columns..];
            // Where nothing leads on, nothing is gained by preferring any place.
            if !above.contains(&Ground::Open) {
                continue;
            }
            let mut column = 0;
            for stretch in rest[..self.columns].chunk_by_mut(|a, b| a == b) {
                if stretch[0] == Ground::Open && !above[column..][..stretch.len()].contains(&Ground::Open) {
                    stretch.fill(Ground::DeadEnd);
                }
                column += stretch.len();
            }
        }
    }

    /// The worst ground within `reach` of a point, some ticks from now.
    pub fn around(&self, point: Vec2, reach: Vec2, ticks: f32) -> Ground {
        let at = point - self.origin - vec2(0.0, self.drift * ticks);
        let span = |at: f32, reach: f32, tile: f32, count: usize| {
            ((at - reach) / tile) as usize..((((at + reach) / tile).floor() + 1.0) as usize).min(count)
        };
        let mut worst = Ground::Open;
        for row in span(at.y, reach.y, self.tile.y, self.cells.len() / self.columns) {
            for column in span(at.x, reach.x, self.tile.x, self.columns) {
                worst = worst.max(self.cells[row * self.columns + column]);
            }
        }
        worst
    }

    /// The side of its narrowest wall.
    pub fn thinnest(&self) -> f32 {
        self.tile.x.min(self.tile.y)
    }
}
