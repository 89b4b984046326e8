//! Where on the playfield a ship could stand still for the next half second.

mod cave;
mod threat;

pub(crate) use cave::{Cave, Ground};
pub(crate) use threat::{Threat, each_threat};

use crate::math::{Vec2, vec2};
use crate::{Game, World};

/// A grid over the whole playfield.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    pub columns: usize,
    pub rows: usize,
    /// Row by row from the top. 1 is deadly now, less is deadly later, and 0 is safe.
    pub values: Vec<f32>,
}

/// The part of the playfield that is safe, from 0 to 1.
pub fn safe_share(game: &Game, world: &World) -> f32 {
    let HeatMap { values, .. } = HeatMap::of(game, world);
    values.iter().filter(|heat| **heat == 0.0).count() as f32 / values.len() as f32
}

/// How many ticks ahead it looks.
const HORIZON: f32 = 30.0;
/// The cells along the playfield's longer side.
const CELLS: f32 = 60.0;

impl HeatMap {
    pub fn of(game: &Game, world: &World) -> Self {
        let field = world.field();
        let cell = field.x.max(field.y) / CELLS;
        let [columns, rows] = [field.x, field.y].map(|side| ((side / cell).round() as usize).max(1));
        let mut map = Self { columns, rows, values: vec![0.0; columns * rows] };
        let scale = vec2(columns as f32 / field.x, rows as f32 / field.y);
        each_threat(game, world, |threat| {
            let last = threat.until.min(HORIZON);
            if threat.from > last {
                return;
            }
            // Steps no longer than the threat is wide leave no hole in its trail.
            let way = threat.velocity.length() * (last - threat.from);
            let steps = ((way / cell.max(threat.radius)) as u32 + 1).min(2 * CELLS as u32);
            for step in 0..=steps {
                let time = threat.from + (last - threat.from) * step as f32 / steps as f32;
                map.stamp(
                    threat.position + threat.velocity * time,
                    threat.radius.max(cell * 0.6),
                    scale,
                    heat_at(time),
                );
            }
        });
        if let Some(cave) = Cave::of(game, world) {
            map.stamp_walls(&cave, scale);
        }
        map
    }

    fn stamp_walls(&mut self, cave: &Cave, scale: Vec2) {
        for (index, value) in self.values.iter_mut().enumerate() {
            let centre =
                vec2(((index % self.columns) as f32 + 0.5) / scale.x, ((index / self.columns) as f32 + 0.5) / scale.y);
            let mut times = (0..=4).map(|step| HORIZON * step as f32 / 4.0);
            if let Some(time) = times.find(|time| cave.around(centre, Vec2::ZERO, *time) == Ground::Wall) {
                *value = value.max(heat_at(time));
            }
        }
    }

    /// Heats the cells whose centres lie in the square around a circle.
    fn stamp(&mut self, at: Vec2, radius: f32, scale: Vec2, heat: f32) {
        let span = |at: f32, scale: f32, cells: usize| {
            let edge = |pixels: f32| ((pixels * scale + 0.5) as u32 as usize).min(cells);
            edge(at - radius)..edge(at + radius)
        };
        let columns = span(at.x, scale.x, self.columns);
        for row in span(at.y, scale.y, self.rows) {
            for value in &mut self.values[row * self.columns..][columns.clone()] {
                *value = value.max(heat);
            }
        }
    }
}

fn heat_at(ticks_ahead: f32) -> f32 {
    1.0 - 0.8 * ticks_ahead / HORIZON
}
