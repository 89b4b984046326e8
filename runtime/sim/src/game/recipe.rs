//! A class with its overrides, and the numbers that it gives an enemy at spawn.

use std::sync::Arc;

use curtain_shared::formula::{Formula, VARIABLES};
use curtain_shared::limits::MAGNITUDE;

use super::Game;
use crate::math::{Rng, Vec2, vec2};

pub struct Recipe {
    pub class: usize,
    pub sprite: Option<usize>,
    /// The value of each parameter.
    pub(crate) terms: Vec<Term>,
    /// The parameters that have to be worked out, each after those that it reads.
    pub(crate) order: Vec<usize>,
}

#[derive(Clone)]
pub(crate) enum Term {
    /// A number, a flag as 0 or 1, or an index into the game's sprites, sounds or classes, with -1 for none.
    Constant(f32),
    Formula(Arc<Formula>),
    /// Each point's x, then its y.
    Path(Arc<[Term]>),
}

/// A number that a class reads: known when compiling, or found in an enemy's [`Values`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Constant(f32),
    Slot(u32),
}

/// One enemy's numbers: the variables, its parameters, its class's formulas, then the points of its paths.
#[derive(Clone, Debug, Default)]
pub struct Values(Vec<f32>);

/// Where and as what an enemy spawns, as formulas see it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawning {
    pub at: Vec2,
    pub index: u32,
    pub count: u32,
    pub difficulty: usize,
}

/// Declares where the common parameters that the game reads are, which is the same in every class.
macro_rules! common_slots {
    ($($name:ident),*) => {
        pub(crate) struct CommonSlots { $(pub $name: Number),* }

        impl CommonSlots {
            pub fn find() -> Self {
                let slot = |name| curtain_shared::builtin::common_params().get_index_of(name).map(Number::parameter);
                Self { $($name: slot(stringify!($name)).expect("common.ron declares it")),* }
            }
        }
    };
}
common_slots!(
    sprite,
    hp,
    hitbox_w,
    hitbox_h,
    hitbox_round,
    score,
    kill_score,
    boss,
    warning,
    boss_music,
    resume_music,
    stays,
    harmless,
    armoured,
    touch_damage,
    zone_radius,
    decoration
);

impl Number {
    pub(crate) fn parameter(index: usize) -> Self {
        Self::Slot((VARIABLES.len() + index) as u32)
    }
}

impl Values {
    pub fn get(&self, number: Number) -> f32 {
        match number {
            Number::Constant(value) => value,
            Number::Slot(slot) => self.0[slot as usize],
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_on(&self, flag: Number) -> bool {
        self.get(flag) != 0.0
    }

    /// A sprite, a sound or a class.
    pub fn index(&self, name: Number) -> Option<usize> {
        Some(self.get(name)).filter(|index| *index >= 0.0).map(|index| index as usize)
    }

    /// A path's points, before any mirroring.
    pub fn path(&self, path: Number) -> &[[f32; 2]] {
        let Some(start) = self.index(path) else { return &[] };
        self.0[start + 1..][..self.0[start] as usize].as_chunks().0
    }

    /// Works out every number for a new enemy, reusing the memory. Returns the work that it took.
    pub fn evaluate(&mut self, game: &Game, recipe: &Recipe, spawning: Spawning, rng: &mut Rng) -> u32 {
        let class = &game.classes[recipe.class];
        let size = recipe.sprite.map_or(vec2(0.0, 0.0), |sprite| game.sprites[sprite].size);
        let Spawning { at, index, count, difficulty } = spawning;
        let (field, values) = (game.playfield, &mut self.0);
        values.clear();
        values.extend([at.x, at.y, size.x, size.y, field.x, field.y, index as f32, count as f32, difficulty as f32]);
        values.extend(recipe.terms.iter().map(|term| if let Term::Constant(value) = term { *value } else { 0.0 }));

        let mut work = 0;
        let mut value_of = |formula: &Formula, values: &[f32]| {
            work += formula.cost();
            let value = formula.evaluate(|slot| values[slot].into(), || rng.unit().into());
            if value.is_nan() { 0.0 } else { value.clamp(-MAGNITUDE, MAGNITUDE) as f32 }
        };
        for &index in &recipe.order {
            if let Term::Formula(formula) = &recipe.terms[index] {
                let (min, max) = class.ranges[index];
                values[VARIABLES.len() + index] = value_of(formula, values).max(min).min(max);
            }
        }
        for formula in &class.formulas {
            values.push(value_of(formula, values));
        }
        for (index, term) in recipe.terms.iter().enumerate() {
            if let Term::Path(coordinates) = term {
                values[VARIABLES.len() + index] = values.len() as f32;
                values.push(coordinates.len() as f32);
                for coordinate in coordinates.iter() {
                    values.push(match coordinate {
                        Term::Formula(formula) => value_of(formula, values),
                        Term::Constant(value) => *value,
                        Term::Path(_) => 0.0,
                    });
                }
            }
        }
        (work + values.len()) as u32
    }
}
