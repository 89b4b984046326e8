//! Generators whose enemies could hold the stage for ever, or appear out of nowhere.

use std::collections::BTreeMap;

use curtain_shared::limits::DIFFICULTIES;
use curtain_shared::model::Lint;

use super::Report;
use super::abilities::{Abilities, abilities, summoned};
use super::course::{Course, FAR, Spawn};
use crate::Game;
use crate::game::{Generator, ROW, Spawning, Stage, Values, as_rows};
use crate::math::{Rng, Vec2, vec2};
use crate::world::Scroll;

pub struct Waves<'g> {
    game: &'g Game,
    abilities: Vec<Abilities<'g>>,
    /// For each recipe that is summoned: the class, its own or one that it summons, that nothing gets rid of.
    immortals: BTreeMap<usize, Option<usize>>,
    values: Values,
}

/// Why an enemy stays for ever.
#[derive(Clone, Copy, PartialEq)]
enum DeadEnd {
    NeverOnScreen,
    OutOfReach,
    Unhurt,
}

/// How many summons deep it looks.
const GENERATIONS: u32 = 8;

impl<'g> Waves<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, abilities: abilities(game), immortals: BTreeMap::new(), values: Values::default() }
    }

    pub fn lint(&mut self, report: &mut Report) {
        let (stage, levels) = (report.stage, self.game.project.settings.difficulties.len().clamp(1, DIFFICULTIES));
        let scrolls_on = stage.speeds().any(|speed| speed > 0);
        for (index, event) in stage.events.iter().enumerate() {
            let Some((generator, recipe)) = stage.generator(index).and_then(|g| Some((g, g.recipe?))) else { continue };
            let mut levels = (0..levels).filter(|level| event.happens_at(*level));
            let Some(easiest) = levels.next() else { continue };
            // The two ends of the wave and of the difficulties stand for all that lies between.
            let ends = [(0, easiest), (generator.count.saturating_sub(1), levels.next_back().unwrap_or(easiest))];
            let (at, ride) = place(self.game, stage, index, generator, scrolls_on);
            for (place, difficulty) in ends.into_iter().take(if ends[0] == ends[1] { 1 } else { 2 }) {
                let spawning = Spawning { at, index: place, count: generator.count, difficulty };
                if self.lint_enemy(report, index, (generator, recipe), spawning, ride) {
                    break;
                }
            }
        }
    }

    /// Says whether it found anything.
    fn lint_enemy(
        &mut self,
        report: &mut Report,
        event: usize,
        (generator, recipe): (&Generator, usize),
        spawning: Spawning,
        ride: f32,
    ) -> bool {
        let (game, before, mut rng) = (self.game, report.problems.len(), Rng(0));
        let mut values = std::mem::take(&mut self.values);
        values.evaluate(game, &game.recipes[recipe], spawning, &mut rng);
        let spawn = Spawn { ground: generator.ground, ride, ..self.spawn(recipe, &values, spawning.at) };
        let (course, dead_end) = self.judge(recipe, &spawn);

        let waited = f64::from(generator.delay) + f64::from(generator.period) * f64::from(spawning.index);
        let scrolled = (waited * report.stage.speed.abs() as f64 / 1e6) as f32 * game.tile.y;
        if generator.ground && spawn.shows_at(course.start + vec2(0.0, scrolled.min(ride).min(game.playfield.y * 0.5)))
        {
            let text = "appears on a tile that is already in view. \
                        Place it above the first screen, with one enemy and no delay.";
            // A sprite that is larger than its tile cannot help showing as the tile comes into view.
            if course.start.y + scrolled > 0.0 {
                report.warn(event, Lint::PopsIn, text);
            }
        } else if spawn.shows_at(course.start) {
            let Vec2 { x, y } = course.start;
            let text = format!("appears out of nowhere at ({x:.0}, {y:.0}). Have it start outside the playfield.");
            report.warn(event, Lint::PopsIn, &text);
        }

        if let Some(dead_end) = dead_end {
            let is_random = rng.0 != 0;
            let is_certain = !is_random
                && !course.may_stray
                && (dead_end == DeadEnd::Unhurt
                    || dead_end == DeadEnd::NeverOnScreen && course.is_exact && !generator.ground);
            if is_certain {
                report.error(event, &format!("keeps the stage from ever ending: {}", dead_end.advice()));
            } else {
                report.warn(
                    event,
                    Lint::MayNeverEnd,
                    &format!("may keep the stage from ending: {}", dead_end.advice()),
                );
            }
        } else if let Some(class) = self.immortal_among_summons(recipe, &values, GENERATIONS) {
            let name = &game.classes[class].name;
            let text = format!("may keep the stage from ending: it summons {name:?}, and {}", DeadEnd::Unhurt.advice());
            report.warn(event, Lint::MayNeverEnd, &text);
        }
        self.values = values;
        report.problems.len() > before
    }

    fn spawn<'v>(&self, recipe: usize, values: &'v Values, at: Vec2) -> Spawn<'v> {
        let half = self.game.recipes[recipe].sprite.map_or(Vec2::ZERO, |sprite| self.game.sprites[sprite].size * 0.5);
        Spawn { values, playfield: self.game.playfield, half, at, ground: false, ride: FAR }
    }

    fn judge(&self, recipe: usize, spawn: &Spawn) -> (Course, Option<DeadEnd>) {
        let abilities = &self.abilities[self.game.recipes[recipe].class];
        let course = spawn.course(&abilities.states);
        let leaves = course.may_leave && !spawn.values.is_on(self.game.common.stays);
        let dead_end = match () {
            () if abilities.ends_itself || leaves && (course.comes_on_screen || spawn.ground) && spawn.ride > 0.0 => {
                None
            }
            () if !course.comes_on_screen => Some(DeadEnd::NeverOnScreen),
            () if leaves => None,
            () if !abilities.can_be_hurt => Some(DeadEnd::Unhurt),
            () => (!course.stays_in_reach).then_some(DeadEnd::OutOfReach),
        };
        (course, dead_end)
    }

    fn immortal_among_summons(&mut self, recipe: usize, values: &Values, generations: u32) -> Option<usize> {
        let actions = &self.abilities[self.game.recipes[recipe].class].actions;
        let children: Vec<_> = actions.iter().filter_map(|action| summoned(action, values)).collect();
        children.into_iter().find_map(|child| self.immortal(child, generations.checked_sub(1)?))
    }

    fn immortal(&mut self, recipe: usize, generations: u32) -> Option<usize> {
        if let Some(known) = self.immortals.get(&recipe) {
            return *known;
        }
        self.immortals.insert(recipe, None);
        // Where it is summoned is not known, so only what holds anywhere counts.
        let (game, mut values) = (self.game, Values::default());
        let spawning = Spawning { at: game.playfield * 0.5, count: 1, ..Spawning::default() };
        values.evaluate(game, &game.recipes[recipe], spawning, &mut Rng(0));
        let found = match self.judge(recipe, &self.spawn(recipe, &values, spawning.at)).1 {
            Some(DeadEnd::Unhurt) => Some(game.recipes[recipe].class),
            _ => self.immortal_among_summons(recipe, &values, generations),
        };
        self.immortals.insert(recipe, found);
        found
    }
}

/// Where a generator's enemies spawn, unmirrored, and how far the map can still carry them at most.
fn place(game: &Game, stage: &Stage, event: usize, generator: &Generator, scrolls_on: bool) -> (Vec2, f32) {
    let (row, x) = (stage.events[event].row, stage.events[event].x);
    let (pixels, first_top) = (|rows| as_rows(rows) as f32 * game.tile.y, Scroll::first_top(game, stage));
    let top =
        first_top.min(if generator.ground { (row.div_euclid(ROW) + 1) * ROW } else { first_top - stage.height + row });
    let y = if generator.ground { pixels(row - top) } else { game.rules().spawn_y as f32 };
    let ride = match () {
        () if generator.stop => 0.0,
        () if stage.source.looping && (scrolls_on || generator.ground) => FAR,
        () if scrolls_on => pixels(top.max(0)),
        () => 0.0,
    };
    (vec2(if generator.mirror { game.playfield.x - x } else { x }, y), ride)
}

impl DeadEnd {
    fn advice(self) -> &'static str {
        match self {
            Self::NeverOnScreen => {
                "its enemy never comes on screen. Move it, or give it a path and a speed that cross the playfield."
            }
            Self::OutOfReach => {
                "its enemy parks where the ship cannot shoot it. \
                 End its path in the open, or off screen with stays off."
            }
            Self::Unhurt => {
                "no ship can hurt that enemy, and it never leaves. \
                 Give a ship the damage kind that it falls to, or have it leave."
            }
        }
    }
}
