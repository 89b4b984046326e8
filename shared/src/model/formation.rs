//! Where a generator's enemies are, each from the generator.

use super::Point;
use crate::reflect::model;

/// The places that a generator's enemies keep, on a path too. A line, a V or a ring lies behind the generator.
#[model]
pub enum Formation {
    /// All come from the generator's own place.
    Point,
    /// A straight line.
    Line {
        /// From each enemy to the next.
        #[field(default = (48.0, 0.0), min = -4096, max = 4096, unit = "px")]
        step: Point,
    },
    /// Two arms that meet in the middle.
    V {
        /// How far each is beside the last, and behind it.
        #[field(default = (44.0, 32.0), min = -4096, max = 4096, unit = "px")]
        step: Point,
    },
    /// A circle.
    Ring {
        /// Its radius.
        #[field(default = 70.0, min = 0, max = 4096, unit = "px")]
        radius: f64,
    },
    /// These places, in turn. Drag them on the map.
    #[field(min = -4096, max = 4096, unit = "px")]
    Places(Vec<Point>),
}

impl Formation {
    /// The place of one of `count` enemies, before any mirroring.
    pub fn place(&self, index: u32, count: u32) -> Point {
        let half = f64::from(count.saturating_sub(1)) / 2.0;
        let from_middle = f64::from(index) - half;
        match self {
            Self::Point => (0.0, 0.0),
            Self::Line { step } => (from_middle * step.0, from_middle * step.1 - half * step.1.abs()),
            Self::V { step } => {
                let foremost = if step.1 >= 0.0 { half.fract() } else { half };
                (from_middle * step.0, (foremost - from_middle.abs()) * step.1)
            }
            Self::Ring { radius } => {
                let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(index) / f64::from(count.max(1)));
                (radius * sin, radius * (cos - 1.0))
            }
            Self::Places(places) => places.get(index as usize % places.len().max(1)).copied().unwrap_or_default(),
        }
    }
}
