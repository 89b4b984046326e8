//! The whole of a preview's loop, for its timeline.

use std::ops::Range;
use std::time::{Duration, Instant};

use curtain_runtime::World;

use super::{Dummy, Scene, Subject};

const SNAPSHOT_INTERVAL: u32 = 60;
/// The outline of a class that is far too heavy ends early.
const MOST_BYTES: usize = 128 << 20;
const LONGEST: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Outline {
    /// How many there are at each age. For a ship or a bomb, they are the ship's.
    pub bullets: Vec<u32>,
    /// The names of the states that it goes through, and when.
    pub states: Vec<(String, Range<u32>)>,
    snapshots: Vec<World>,
}

impl Outline {
    /// Plays a scene from its start to its end, unless `go_on` stops that.
    pub(super) fn of(mut scene: Scene, subject: &Subject, dummy: Dummy, go_on: impl Fn() -> bool) -> Option<Self> {
        let mut outline = Self::default();
        let began = Instant::now();
        let mut bytes = 0;
        while go_on() {
            let age = scene.age();
            let world = &scene.world;
            if age.is_multiple_of(SNAPSHOT_INTERVAL) {
                outline.snapshots.push(world.clone());
                bytes += world.memory();
            }
            let bullets = if subject.wave.is_some() { &world.enemy_bullets } else { &world.ship_bullets };
            outline.bullets.push(bullets.len() as u32);
            if let Some(state) = subject.actor(world).map(|actor| &actor.state(&scene.game).name) {
                match outline.states.last_mut() {
                    Some((name, ages)) if name == state && ages.end == age => ages.end += 1,
                    _ => outline.states.push((state.clone(), age..age + 1)),
                }
            }
            if scene.is_at_end() || bytes > MOST_BYTES || began.elapsed() > LONGEST {
                return Some(outline);
            }
            scene.run(1, dummy);
        }
        None
    }

    /// The last age.
    pub fn length(&self) -> u32 {
        self.bullets.len().saturating_sub(1) as u32
    }

    /// A world to play on from.
    pub(super) fn world_before(&self, age: u32) -> Option<&World> {
        self.snapshots.get((age / SNAPSHOT_INTERVAL) as usize)
    }
}
