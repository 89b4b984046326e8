//! Guesses which way maps scroll, and a playfield to see them through.

use curtain_shared::model::{Orientation, Pair};

use super::source::SourceMap;

fn pixels(map: &SourceMap, tile: Pair) -> Pair {
    Pair(map.size.0.saturating_mul(tile.0), map.size.1.saturating_mul(tile.1))
}

/// Sideways, if they are at least one and a half times as wide as they are high.
pub fn orientation(maps: &[SourceMap]) -> Orientation {
    let sum = |side: fn(Pair) -> u32| maps.iter().map(|map| u64::from(side(pixels(map, map.cell)))).sum::<u64>();
    if 2 * sum(|size| size.0) >= 3 * sum(|size| size.1) { Orientation::Right } else { Orientation::Up }
}

/// A screen that every map covers. A map that is wider than a screen should be is panned over.
pub fn playfield(maps: &[SourceMap], tile: Pair, orientation: Orientation) -> Pair {
    let sizes = || maps.iter().map(|map| pixels(map, tile).upright(orientation));
    let width = sizes().map(|size| size.0).min().unwrap_or(0);
    let length = sizes().map(|size| size.1).min().unwrap_or(0);
    let (across, along) = match orientation {
        Orientation::Up => {
            let across = if width <= 864 { width } else { 576 };
            (across, (across * 4 / 3).min(720).min(length))
        }
        Orientation::Right => {
            let across = if width <= 720 { width } else { 540 };
            (across, (across * 16 / 9).min(length / 4 * 3))
        }
    };
    Pair(across.max(64), along.max(64)).upright(orientation)
}
