//! Cells, and boxes and lines of them.

use curtain_shared::model::Pair;

/// A column and a row, which may lie outside the map.
pub type Cell = (i32, i32);

/// The cells from one corner to the opposite one, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Cell,
    pub max: Cell,
}

impl Area {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { min: (a.0.min(b.0), a.1.min(b.1)), max: (a.0.max(b.0), a.1.max(b.1)) }
    }

    pub fn at(corner: Cell, size: Pair) -> Self {
        Self { min: corner, max: (corner.0 + size.0 as i32 - 1, corner.1 + size.1 as i32 - 1) }
    }

    pub fn size(self) -> Pair {
        Pair((self.max.0 - self.min.0 + 1) as u32, (self.max.1 - self.min.1 + 1) as u32)
    }

    pub fn contains(self, (column, row): Cell) -> bool {
        (self.min.0..=self.max.0).contains(&column) && (self.min.1..=self.max.1).contains(&row)
    }

    /// The part of it that lies on a map of this size.
    pub fn within(self, size: Pair) -> Option<Self> {
        let min = (self.min.0.max(0), self.min.1.max(0));
        let max = (self.max.0.min(size.0 as i32 - 1), self.max.1.min(size.1 as i32 - 1));
        (min.0 <= max.0 && min.1 <= max.1).then_some(Self { min, max })
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.1..=self.max.1).flat_map(move |row| (self.min.0..=self.max.0).map(move |column| (column, row)))
    }
}

/// The cells of a straight line, without gaps.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    let along = move |from: i32, to: i32, step| {
        from + (f64::from(to - from) * f64::from(step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps).map(move |step| (along(from.0, to.0, step), along(from.1, to.1, step)))
}
