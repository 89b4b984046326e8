//! The way that a stage scrolls.
//!
//! The game always plays upward. A sideways map is kept as it is seen, and is turned upright wherever the order of
//! events matters. There, x goes across the stage, and rows count down to 0 at its end.

use std::cmp::Ordering;

use super::{Event, Point};
use crate::reflect::model;

/// The way that the ship flies over the map.
#[model]
#[derive(Copy, Eq)]
pub enum Orientation {
    /// From the bottom to the top.
    Up,
    /// From left to right. Ships, classes and patterns are turned with it, so that their "down" is to the left.
    Right,
}

/// Turns places on a map upright, and back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axes {
    pub orientation: Orientation,
    /// The cells from the map's start to its end.
    pub length: f64,
}

impl Orientation {
    /// From a width and a height to sizes across and along the stage, or back.
    pub fn swap<T>(self, (first, second): (T, T)) -> (T, T) {
        match self {
            Self::Up => (first, second),
            Self::Right => (second, first),
        }
    }

    pub fn step_upright<T: std::ops::Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        match self {
            Self::Up => (x, y),
            Self::Right => (y, -x),
        }
    }

    pub fn step_as_seen<T: std::ops::Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        match self {
            Self::Up => (x, y),
            Self::Right => (-y, x),
        }
    }

    /// What the stage advances by.
    pub fn line_name(self) -> &'static str {
        match self {
            Self::Up => "row",
            Self::Right => "column",
        }
    }

    /// From the start of the stage to its end, and by id among events that fire together.
    pub fn firing_order(self, a: &Event, b: &Event) -> Ordering {
        let by_place = match self {
            Self::Up => b.at.1.total_cmp(&a.at.1),
            Self::Right => a.at.0.total_cmp(&b.at.0),
        };
        by_place.then_with(|| a.id.cmp(&b.id))
    }
}

impl Axes {
    pub fn upright(self, (x, y): Point) -> Point {
        match self.orientation {
            Orientation::Up => (x, y),
            Orientation::Right => (y, self.length - x),
        }
    }

    pub fn as_seen(self, (across, row): Point) -> Point {
        match self.orientation {
            Orientation::Up => (across, row),
            Orientation::Right => (self.length - row, across),
        }
    }

    /// The upright row of a place on the map.
    pub fn row_of(self, at: Point) -> f64 {
        self.upright(at).1
    }

    /// The number that an upright row has on the map: that of a row, or of a column.
    pub fn line_of(self, row: f64) -> f64 {
        self.orientation.swap(self.as_seen((0.0, row))).1
    }
}
