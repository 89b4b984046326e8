//! The gallery's pictures. Each is made from the real simulation, one at a time, and kept until its pattern changes.

use std::collections::HashMap;

use curtain_runtime::trial::Trial;
use curtain_runtime::{Game, Input, Progress, World};
use curtain_shared::model::{Pair, Project};
use curtain_shared::part::{Folder, Part};
use curtain_view::raster;
use curtain_view::scene::{Moment, Scene};
use egui::{ColorImage, TextureHandle, TextureOptions};

use crate::background::Task;
use crate::playtest::Build;

/// A picture's width and height in pixels.
const SIDE: u32 = 256;
/// It shows the fullest moment in this many ticks.
const TICKS: u32 = 240;

#[derive(Default)]
pub struct Pictures {
    made: HashMap<String, Picture>,
    /// The pattern that the task is for, and the build that it has it from.
    making: Option<(String, Build)>,
    task: Option<Task<Result<Drawn, String>>>,
}

struct Picture {
    /// Or why the pattern could not be played.
    texture: Result<TextureHandle, String>,
    /// The latest build that it is known to be true of.
    build: Build,
    /// The pattern, and those that it calls.
    patterns: Vec<String>,
}

struct Drawn {
    image: ColorImage,
    patterns: Vec<String>,
}

impl Pictures {
    /// Takes in a picture that has been finished.
    pub fn poll(&mut self, ctx: &egui::Context) {
        let Some(finished) = Task::finish(&mut self.task) else { return };
        let Some((name, build)) = self.making.take() else { return };
        let picture = match finished.map_err(|panicked| panicked.to_string()).flatten() {
            Ok(Drawn { image, patterns }) => {
                let texture = ctx.load_texture(format!("pattern {name}"), image, TextureOptions::LINEAR);
                Picture { texture: Ok(texture), build, patterns }
            }
            Err(cause) => Picture { texture: Err(cause), build, patterns: vec![name.clone()] },
        };
        self.made.retain(|name, _| picture.build.project().pattern(name).is_some());
        self.made.insert(name, picture);
    }

    /// A pattern's picture. An outdated one serves until the new one is ready.
    pub fn of(&mut self, ctx: &egui::Context, build: &Build, pattern: &str) -> Option<&Result<TextureHandle, String>> {
        let is_current = self.made.get_mut(pattern).is_some_and(|picture| picture.holds_for(build));
        if !is_current && self.task.is_none() {
            self.making = Some((pattern.to_owned(), build.clone()));
            let build = build.clone();
            let pattern = pattern.to_owned();
            self.task = Some(Task::spawn(ctx, move |progress| draw(build.project(), &pattern, progress)));
        }
        self.made.get(pattern).map(|picture| &picture.texture)
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

impl Picture {
    fn holds_for(&mut self, build: &Build) -> bool {
        if self.build == *build {
            return true;
        }
        let old = self.build.project();
        let new = build.project();
        let patterns = self.patterns.iter().map(|name| Part::Named(Folder::Patterns, name.clone()));
        let mut parts = patterns.chain([Part::Settings, Part::Sprites]);
        let holds = old.assets == new.assets && parts.all(|part| part.get(old) == part.get(new));
        if holds {
            self.build = build.clone();
        }
        holds
    }
}

fn draw(project: &Project, pattern: &str, progress: &Progress) -> Result<Drawn, String> {
    let trial = Trial::of(project, pattern);
    let (game, setup) = trial.prepare(project).map_err(|error| error.message)?;
    let world = fullest_moment(&game, World::new(&game, &setup).map_err(|error| error.message)?, progress);
    // The largest square at the top of the playfield, with the source in the middle of its width.
    let side = game.playfield.x.min(game.playfield.y);
    let left = (game.playfield.x - side) / 2.0;
    let scale = SIDE as f32 / side;
    let mut scene = Scene::of_world(&Moment::still(&game, &world));
    for quad in &mut scene.quads {
        quad.centre = [(quad.centre[0] - left) * scale, quad.centre[1] * scale];
        quad.x_axis = quad.x_axis.map(|length| length * scale);
        quad.y_axis = quad.y_axis.map(|length| length * scale);
    }
    let pixels = raster::draw(&scene, Pair(SIDE, SIDE));
    Ok(Drawn {
        image: ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &pixels),
        patterns: game.patterns.iter().map(|pattern| pattern.name.clone()).collect(),
    })
}

fn fullest_moment(game: &Game, mut world: World, progress: &Progress) -> World {
    let fullness = |world: &World| world.enemy_bullets.len() + world.enemy_bullets.trails.len() + world.lasers.len();
    let mut fullest = world.clone();
    for tick in 1..=TICKS {
        world.step(game, Input::default());
        let is_last = progress.is_cancelled() || !world.results.caps.is_empty();
        if (is_last || tick.is_multiple_of(20)) && fullness(&world) >= fullness(&fullest) {
            fullest = world.clone();
        }
        if is_last {
            break;
        }
    }
    fullest
}
