//! Turns a line on a map into an enemy's path. Points are upright, and in the project's pixels.

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::{Pair, PathPoint, Point, Value};

use crate::edits::paths::nudged;

/// A line flatter than this would never come into view from where enemies appear, so it is lowered by as much.
const LEAST_DEPTH: f64 = 150.0;

/// The line's shape, from where the enemy appears, and then straight on until it is out of sight.
pub fn in_the_air(line: &[Point], field: Pair) -> Result<Value, Error> {
    let start = line.first().copied().unwrap_or_default();
    let top = line.iter().map(|point| point.1).fold(start.1, f64::min);
    let bottom = line.iter().map(|point| point.1).fold(start.1, f64::max);
    let lowered = if bottom - top < LEAST_DEPTH { LEAST_DEPTH } else { 0.0 };
    let mut points: Vec<_> = line.iter().map(|(x, y)| (x - start.0, y - top + lowered)).collect();
    points.dedup();
    let [.., before, end] = points[..] else { return Err(Error::invalid("It has no length.")) };
    let way = f64::from(field.0).hypot(field.1.into()) + LEAST_DEPTH;
    let stretch = way / (end.0 - before.0).hypot(end.1 - before.1);
    points.push((end.0 + (end.0 - before.0) * stretch, end.1 + (end.1 - before.1) * stretch));
    points.insert(0, (0.0, 0.0));
    on_the_ground(&points)
}

/// The line as it lies on the map, with its points measured from the generator.
pub fn on_the_ground(line: &[Point]) -> Result<Value, Error> {
    let mut line = line.to_vec();
    line.dedup();
    let [first, .., last] = line[..] else { return Err(Error::invalid("It has no length.")) };
    if line.len() + 2 > limits::PATH_POINTS {
        return Err(Error::limit(format!("A path has at most {} points.", limits::PATH_POINTS)));
    }
    let point = |(x, y): Point| PathPoint::new(nudged(&"x".into(), x), nudged(&"y".into(), y));
    // The outer two points only shape the curve, and a line has none to shape.
    let mut points = vec![point(first)];
    for at in line {
        points.push_mut(point(at)).manner.corner = true;
    }
    points.push(point(last));
    Ok(Value::Path(points))
}
