//! Turns a line on a map into an enemy's path.

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::{Num, Pair, PathPoint, Point, Value};

/// A line flatter than this would never come into view from where enemies appear, so it is lowered by as much.
const LEAST_DEPTH: f64 = 150.0;

/// The line's shape, from where the enemy appears, and then straight on until it is out of sight.
pub fn path(line: &[Point], playfield: Pair) -> Result<Value, Error> {
    let mut line = line.to_vec();
    line.dedup();
    let [start, _, ..] = line[..] else { return Err(Error::invalid("It has no length.")) };
    let top = line.iter().map(|point| point.1).fold(start.1, f64::min);
    let bottom = line.iter().map(|point| point.1).fold(start.1, f64::max);
    let lowered = if bottom - top < LEAST_DEPTH { LEAST_DEPTH } else { 0.0 };
    let mut points = vec![(0.0, 0.0)];
    points.extend(line.iter().map(|(x, y)| (x - start.0, y - top + lowered)));
    points.dedup();

    // Steps that only double keep the curve from swinging out.
    let (before, mut end) = (points[points.len() - 2], points[points.len() - 1]);
    let mut step = (end.0 - before.0, end.1 - before.1);
    let mut way_left = f64::from(playfield.0).hypot(playfield.1.into()) + LEAST_DEPTH;
    while way_left > 0.0 && points.len() <= limits::PATH_POINTS {
        end = (end.0 + step.0, end.1 + step.1);
        points.push(end);
        way_left -= step.0.hypot(step.1);
        step = (step.0 * 2.0, step.1 * 2.0);
    }
    // The outer two points only shape the curve.
    points.insert(0, points[0]);
    points.push(end);
    if points.len() > limits::PATH_POINTS {
        return Err(Error::limit(format!("A path has at most {} points.", limits::PATH_POINTS)));
    }
    Ok(Value::Path(points.into_iter().map(|(x, y)| PathPoint::new(beside("x", x), beside("y", y))).collect()))
}

fn beside(name: &str, offset: f64) -> Num {
    Num::Formula(match offset.round() {
        0.0 => name.to_owned(),
        less if less < 0.0 => format!("{name} - {}", -less),
        more => format!("{name} + {more}"),
    })
}
