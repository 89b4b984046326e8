//! Turns a stroke of the pointer into a few points.

use curtain_runtime::math::Vec2;

/// The curve through points runs smoothly only where they are evenly spaced. This is about the pixels between two.
const SPACING: f32 = 64.0;
/// A turn is measured between places this far before and after it, so that a trembling hand makes none.
const REACH: f32 = 20.0;
/// The cosine of the least turn that is a corner.
const CORNER: f32 = 0.45;
const FINE: f32 = 2.0;

/// Points for a path that leads on from `start` along a stroke, each with whether it is a corner.
pub fn points_along(start: Vec2, stroke: &[Vec2]) -> Vec<(Vec2, bool)> {
    let line = evenly(stroke);
    let Some(&first) = line.first() else { return Vec::new() };
    let mut points = Vec::new();
    // A stroke that begins near the path's end begins on it.
    if (first - start).length() > SPACING / 2.0 {
        points.push((first, false));
    }
    let mut from = 0;
    for to in corners(&line).into_iter().chain([line.len() - 1]) {
        let pieces = (((to - from) as f32 * FINE / SPACING).round() as usize).max(1);
        for piece in 1..=pieces {
            let index = from + (to - from) * piece / pieces;
            points.push((line[index], index == to && to + 1 < line.len()));
        }
        from = to;
    }
    points
}

/// The same line, with a point every [`FINE`] pixels.
fn evenly(stroke: &[Vec2]) -> Vec<Vec2> {
    const MOST: usize = 20_000;
    let Some(&(mut at)) = stroke.first() else { return Vec::new() };
    let mut line = vec![at];
    for &goal in stroke {
        while (goal - at).length() >= FINE && line.len() < MOST {
            at = at.towards(goal, FINE);
            line.push(at);
        }
    }
    line
}

/// The sharpest place of each sharp turn.
fn corners(line: &[Vec2]) -> Vec<usize> {
    let reach = (REACH / FINE) as usize;
    let straightness =
        |index: usize| (line[index] - line[index - reach]).unit().dot((line[index + reach] - line[index]).unit());
    let sharp: Vec<_> =
        (reach..line.len().saturating_sub(reach)).filter(|index| straightness(*index) < CORNER).collect();
    let turns = sharp.chunk_by(|a, b| b - a <= reach);
    turns.filter_map(|turn| turn.iter().copied().min_by(|a, b| straightness(*a).total_cmp(&straightness(*b)))).collect()
}
