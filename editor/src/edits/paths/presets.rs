//! Shapes to start a path from.

use curtain_runtime::math::{Vec2, vec2};

/// A shape to start from.
pub struct Preset {
    pub name: &'static str,
    /// In parts of the field. With `at_generator`, x counts from the generator's column.
    points: &'static [(f64, f64)],
    pub at_generator: bool,
}

pub const PRESETS: [Preset; 7] = [
    Preset { name: "Straight down", points: &[(0.0, -0.9), (0.0, -0.1), (0.0, 1.1), (0.0, 1.9)], at_generator: true },
    Preset {
        name: "Swoop",
        points: &[(0.1, -0.8), (0.15, -0.1), (0.45, 0.45), (1.1, 0.6), (1.8, 0.5)],
        at_generator: false,
    },
    Preset {
        name: "U-turn",
        points: &[(0.15, -0.6), (0.2, -0.1), (0.3, 0.4), (0.7, 0.4), (0.8, -0.1), (0.85, -0.6)],
        at_generator: false,
    },
    Preset { name: "Cross", points: &[(-1.0, 0.1), (-0.1, 0.18), (1.1, 0.3), (2.0, 0.4)], at_generator: false },
    Preset {
        name: "Weave",
        points: &[(-0.15, -0.4), (0.0, -0.1), (0.15, 0.2), (-0.15, 0.5), (0.15, 0.8), (0.0, 1.1), (-0.15, 1.4)],
        at_generator: true,
    },
    Preset {
        name: "Loop",
        points: &[
            (-0.5, 0.3),
            (-0.1, 0.38),
            (0.5, 0.45),
            (0.7, 0.28),
            (0.5, 0.1),
            (0.3, 0.28),
            (0.5, 0.45),
            (1.1, 0.38),
            (1.5, 0.3),
        ],
        at_generator: false,
    },
    Preset { name: "Come and stay", points: &[(0.0, -1.0), (0.0, -0.1), (0.0, 0.22), (0.0, 0.0)], at_generator: true },
];

impl Preset {
    /// Its points in a field, for a generator at `x`.
    pub fn places(&self, field: Vec2, x: f32) -> Vec<Vec2> {
        let left = if self.at_generator { x } else { 0.0 };
        self.points.iter().map(|&(x, y)| vec2(left + x as f32 * field.x, y as f32 * field.y)).collect()
    }
}
