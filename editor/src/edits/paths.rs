//! Reshaping the curves that enemies fly.

use curtain_runtime::math::{Vec2, catmull_rom, vec2};
use curtain_shared::model::Num;

pub type Points = Vec<(Num, Num)>;

/// A shape to start from.
pub struct Preset {
    pub name: &'static str,
    /// In parts of the playfield. With `at_generator`, x counts from the generator's column.
    points: &'static [(f64, f64)],
    at_generator: bool,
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
    pub fn points(&self, playfield: Vec2) -> Points {
        let point = |&(x, y): &(f64, f64)| {
            let (x, y) = ((x * f64::from(playfield.x)).round(), (y * f64::from(playfield.y)).round());
            (if self.at_generator { nudged(&"x".into(), x) } else { x.into() }, y.into())
        };
        self.points.iter().map(point).collect()
    }
}

/// A number moved by `by`. A formula stays one, with its last constant changed or a new one added.
pub fn nudged(num: &Num, by: f64) -> Num {
    let text = match num {
        Num::Fixed(number) => return Num::Fixed(((number + by) * 100.0).round() / 100.0),
        Num::Formula(text) => text,
    };
    let constant = |symbol: &str, sign: f64| {
        text.rsplit_once(symbol).and_then(|(rest, last)| Some((rest, sign * last.parse::<f64>().ok()?)))
    };
    let (rest, old) = constant(" + ", 1.0).or_else(|| constant(" - ", -1.0)).unwrap_or((text, 0.0));
    Num::Formula(match (old + by).round() {
        0.0 => rest.to_owned(),
        sum if sum < 0.0 => format!("{rest} - {}", -sum),
        sum => format!("{rest} + {sum}"),
    })
}

/// Moves each point from where it is, at `places`, to where `to` puts it.
pub fn transform(points: &mut Points, places: &[Vec2], to: impl Fn(Vec2) -> Vec2) {
    for (point, place) in points.iter_mut().zip(places) {
        move_point(point, to(*place) - *place);
    }
}

pub fn move_point(point: &mut (Num, Num), by: Vec2) {
    *point = (nudged(&point.0, by.x.round().into()), nudged(&point.1, by.y.round().into()));
}

/// Points along the curve, each with its parameter.
pub fn curve(places: &[Vec2]) -> Vec<(f32, Vec2)> {
    const STEPS: usize = 24;
    let steps = places.len().saturating_sub(3) * STEPS;
    if steps == 0 {
        return Vec::new();
    }
    let at = |step| step as f32 / STEPS as f32;
    let places_from = |first: usize| std::array::from_fn(|index| places[first + index]);
    (0..=steps).map(|step| (at(step), catmull_rom(places_from, places.len(), at(step)))).collect()
}

/// Adds a point at `at`, between the two whose stretch of the curve is nearest.
pub fn insert(points: &mut Points, places: &[Vec2], at: Vec2) {
    let nearest = curve(places).into_iter().min_by(|a, b| (a.1 - at).length().total_cmp(&(b.1 - at).length()));
    if let Some((along, _)) = nearest
        && points.len() < curtain_shared::limits::PATH_POINTS
    {
        let before = (along as usize).min(points.len() - 4) + 1;
        let mut point = points[before].clone();
        move_point(&mut point, vec2(at.x - places[before].x, at.y - places[before].y));
        points.insert(before + 1, point);
    }
}
