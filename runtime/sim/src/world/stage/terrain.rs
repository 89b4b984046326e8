//! The map's solid tiles, as they lie in the field at one moment.

use super::Scroll;
use crate::game::{Stage, as_rows};
use crate::math::{Shape, Vec2, vec2};

#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    stage: &'a Stage,
    /// The row at the top of the field.
    top: f64,
    /// How far it has moved down in the last tick.
    step: Vec2,
}

/// A column, and a row as [`Scroll::top`] counts it.
pub type Cell = (i64, i64);

/// A longer way is looked at more coarsely, so that nothing costs more than this.
const MOST_SAMPLES: f32 = 256.0;

impl<'a> Terrain<'a> {
    pub fn of(stage: &'a Stage, scroll: &Scroll) -> Self {
        Self { stage, top: as_rows(scroll.top), step: vec2(0.0, scroll.step) }
    }

    pub fn cell_at(self, point: Vec2) -> Cell {
        let tile = self.stage.field.tile;
        ((point.x / tile.x).floor() as i64, (self.top + f64::from(point.y / tile.y)).floor() as i64)
    }

    pub fn centre_of(self, (column, row): Cell) -> Vec2 {
        let tile = self.stage.field.tile;
        vec2((column as f32 + 0.5) * tile.x, (row as f64 + 0.5 - self.top) as f32 * tile.y)
    }

    pub fn is_solid(self, (column, row): Cell) -> bool {
        let row = if self.stage.source.looping { row.rem_euclid(self.stage.rows().into()) } else { row };
        match (u32::try_from(column), u32::try_from(row)) {
            (Ok(column), Ok(row)) => self.stage.is_solid(column, row),
            _ => false,
        }
    }

    pub fn is_solid_at(self, point: Vec2) -> bool {
        self.is_solid(self.cell_at(point))
    }

    /// Where something that has come this way in the last tick has flown into a solid tile.
    pub fn met_on_way(self, from: Vec2, to: Vec2) -> Option<Vec2> {
        self.entry(from + self.step, to)
    }

    /// Where a line first leads from the open into a solid tile. What starts inside a wall can leave it.
    pub fn entry(self, from: Vec2, to: Vec2) -> Option<Vec2> {
        let mut open = if self.is_solid_at(from) { None } else { Some(from) };
        for point in self.samples(from, to) {
            match open {
                _ if !self.is_solid_at(point) => open = Some(point),
                Some(before) => return Some(self.surface_between(before, point)),
                None => {}
            }
        }
        None
    }

    /// Whether a shape has touched a solid tile on its way in the last tick.
    pub fn is_touched(self, shape: &Shape, from: Vec2, to: Vec2) -> bool {
        let tile = Shape { half: self.stage.field.tile * 0.5, ..Shape::default() };
        let reach = tile.grown_by(shape);
        self.samples(from + self.step, to).any(|point| {
            let (left, top) = self.cell_at(point + shape.offset - shape.extent());
            let (right, bottom) = self.cell_at(point + shape.offset + shape.extent());
            let mut cells = (top..=bottom.min(top + 32))
                .flat_map(|row| (left..=right.min(left + 32)).map(move |column| (column, row)));
            cells.any(|cell| {
                let from_centre = point - self.centre_of(cell);
                self.is_solid(cell) && reach.is_swept_by(from_centre, from_centre, 0.0)
            })
        })
    }

    /// Points after `from` and up to `to`, too close together to skip a tile.
    fn samples(self, from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
        let tile = self.stage.field.tile;
        let way = to - from;
        let count = (2.0 * (way.x.abs() / tile.x).max(way.y.abs() / tile.y)).ceil().clamp(1.0, MOST_SAMPLES);
        (1..=count as u32).map(move |number| from + way * (number as f32 / count))
    }

    fn surface_between(self, mut open: Vec2, mut solid: Vec2) -> Vec2 {
        for _ in 0..5 {
            let middle = (open + solid) * 0.5;
            if self.is_solid_at(middle) {
                solid = middle;
            } else {
                open = middle;
            }
        }
        solid
    }
}
