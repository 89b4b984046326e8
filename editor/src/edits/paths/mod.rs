//! Drawing and reshaping the curves that enemies follow.

mod freehand;
mod presets;

use curtain_runtime::math::{Vec2, curve_through, vec2};
use curtain_shared::limits::PATH_POINTS;
use curtain_shared::model::{Manner, Num, PathPoint};

pub use presets::{PRESETS, Preset};

/// A path's points, each with where it is for a wave's first enemy, before any mirroring.
///
/// The outer two only shape the curve. They follow the ends, so nobody has to mind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub points: Vec<PathPoint>,
    pub places: Vec<Vec2>,
    /// What `x` and `y` are in its formulas.
    pub origin: Vec2,
}

impl Sketch {
    /// The indices of the points that are passed.
    pub fn passed(&self) -> std::ops::Range<usize> {
        1..self.points.len().saturating_sub(1)
    }

    /// Points along the curve, each with how far along it is.
    pub fn curve(&self) -> Vec<(f32, Vec2)> {
        let manners: Vec<_> = self.points.iter().map(|point| point.manner).collect();
        curve_through(&self.places, &manners).collect()
    }

    /// The ticks that it takes at a speed in pixels.
    pub fn duration(&self, speed: f32) -> f32 {
        let curve = self.curve();
        let flown = curve.windows(2).map(|piece| {
            let manner = self.points[piece[0].0 as usize + 1].manner;
            (piece[1].1 - piece[0].1).length() / (speed * manner.speed as f32)
        });
        flown.sum::<f32>() + self.passed().map(|index| self.points[index].manner.wait as f32).sum::<f32>()
    }

    /// Makes it one through these places, which moves with its generator.
    pub fn replace(&mut self, places: &[Vec2]) {
        self.points = places.iter().map(|place| self.point_at(*place)).collect();
        self.places = places.to_vec();
    }

    /// Makes it a single point, to draw on from.
    pub fn start_at(&mut self, place: Vec2) {
        self.replace(&[place; 3]);
    }

    /// Leads it on to a place, unless it has all the points that it can.
    pub fn append(&mut self, place: Vec2, manner: Manner) {
        if self.points.len() < PATH_POINTS && self.points.pop().is_some() {
            let point = self.point_at(place);
            self.places.pop();
            self.points.extend([PathPoint { manner, ..point.clone() }, point]);
            self.places.extend([place, place]);
        }
    }

    /// Leads it on along a stroke of the pointer.
    pub fn append_stroke(&mut self, stroke: &[Vec2]) {
        let end = self.places[self.passed().end - 1];
        for (place, corner) in freehand::points_along(end, stroke) {
            self.append(place, Manner { corner, ..Manner::PLAIN });
        }
    }

    /// Adds a point between the two whose stretch of the curve is nearest, and returns its index.
    pub fn insert(&mut self, place: Vec2) -> Option<usize> {
        let (along, _) = self.nearest(place)?;
        if self.points.len() >= PATH_POINTS {
            return None;
        }
        let before = (along as usize).min(self.points.len() - 4) + 1;
        let mut point = self.points[before].clone();
        point.manner = Manner { speed: point.manner.speed, ..Manner::PLAIN };
        self.points.insert(before + 1, point);
        self.places.insert(before + 1, self.places[before]);
        self.put(before + 1, place);
        Some(before + 1)
    }

    /// How far along the curve it is nearest to a place, and how near that is.
    pub fn nearest(&self, place: Vec2) -> Option<(f32, f32)> {
        let curve = self.curve();
        let distances = curve.windows(2).map(|piece| {
            let way = piece[1].1 - piece[0].1;
            let part = ((place - piece[0].1).dot(way) / way.dot(way).max(1e-6)).clamp(0.0, 1.0);
            (piece[0].0, (piece[0].1 + way * part - place).length())
        });
        distances.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Says whether there were enough points to spare one.
    pub fn remove(&mut self, index: usize) -> bool {
        if self.points.len() <= 4 || !self.passed().contains(&index) {
            return false;
        }
        // An outer point that lay on the end lies on the new one.
        let outer = self.outer_point_of(index).filter(|outer| self.places[*outer] == self.places[index]);
        self.points.remove(index);
        self.places.remove(index);
        if let Some(outer) = outer {
            let (outer, end) = if outer == 0 { (0, 1) } else { (outer - 1, outer - 2) };
            self.points[outer] = PathPoint { manner: Manner::PLAIN, ..self.points[end].clone() };
            self.places[outer] = self.places[end];
        }
        true
    }

    /// Moves a point. An end takes its outer point along.
    pub fn drag(&mut self, index: usize, to: Vec2) {
        if let Some(outer) = self.outer_point_of(index) {
            self.put(outer, self.places[outer] + (to - self.places[index]));
        }
        self.put(index, to);
    }

    /// Has it start at this y, by a straight stretch that is added or made longer. Says whether there was room for that.
    pub fn lead_in_from(&mut self, y: f32) -> bool {
        let [_, start, next, ..] = self.places[..] else { return false };
        let has_stretch = start.x == next.x && start.y < next.y && next.y <= self.origin.y;
        if !has_stretch {
            if self.points.len() >= PATH_POINTS {
                return false;
            }
            self.points[0] = PathPoint { manner: Manner::PLAIN, ..self.points[1].clone() };
            self.places[0] = start;
            self.points.insert(0, self.points[0].clone());
            self.places.insert(0, start);
        }
        self.drag(1, vec2(start.x, y));
        true
    }

    pub fn transform(&mut self, to: impl Fn(Vec2) -> Vec2) {
        for index in 0..self.points.len() {
            self.put(index, to(self.places[index]));
        }
    }

    /// Each stretch keeps its speed.
    pub fn reverse(&mut self) {
        self.points.reverse();
        self.places.reverse();
        for index in self.passed() {
            self.points[index].manner.speed = self.points[index + 1].manner.speed;
        }
    }

    fn outer_point_of(&self, index: usize) -> Option<usize> {
        match index {
            1 => Some(0),
            _ if index + 2 == self.points.len() => Some(index + 1),
            _ => None,
        }
    }

    fn put(&mut self, index: usize, place: Vec2) {
        let by = place - self.places[index];
        let point = &mut self.points[index];
        point.x = nudged(&point.x, by.x.round().into());
        point.y = nudged(&point.y, by.y.round().into());
        self.places[index] = place;
    }

    fn point_at(&self, place: Vec2) -> PathPoint {
        let offset = place - self.origin;
        PathPoint::new(nudged(&"x".into(), offset.x.into()), nudged(&"y".into(), offset.y.into()))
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
