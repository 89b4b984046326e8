//! The numbers that an actor is given as it spawns.

use std::ops::Range;

use curtain_shared::formula::{Draw, Inputs, SpawnName};

use crate::game::{FormulaId, Game, Operand, RecipeId, Slot, Term};
use crate::math::{Dice, Flip, Rng, Vec2};

#[derive(Clone)]
pub(in crate::world) struct Values {
    pub recipe: RecipeId,
    /// Behind the `random` draws of formulas that are worked out during play.
    pub seed: Rng,
    pub has_live_params: bool,
    /// The size of the space that it plays in.
    pub field: Vec2,
    pub(super) spawning: Spawning,
    slots: Vec<Stored>,
    /// Those of all its paths.
    coordinates: Vec<f32>,
    /// The few of them that change during play, by their places, in order.
    live_coordinates: Vec<(usize, FormulaId)>,
}

#[derive(Clone, Copy)]
pub(in crate::world) enum Stored {
    Fixed(f32),
    /// It reads something that changes during play.
    Live(FormulaId),
}

/// Where and as what an actor spawns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spawning {
    /// What `x` and `y` say.
    pub at: Vec2,
    /// Its place from there, which it keeps on a path and wherever else the field says where to go.
    pub formation: Vec2,
    pub flip: Flip,
    pub index: u32,
    pub count: u32,
    pub difficulty: usize,
}

impl Default for Values {
    fn default() -> Self {
        Self {
            recipe: RecipeId::new(0),
            seed: Rng(0),
            has_live_params: false,
            field: Vec2::ZERO,
            spawning: Spawning::default(),
            slots: Vec::new(),
            coordinates: Vec::new(),
            live_coordinates: Vec::new(),
        }
    }
}

impl Values {
    #[inline]
    pub fn slot(&self, slot: Slot) -> Stored {
        self.slots[slot.0]
    }

    /// Those that change during play are 0 here.
    #[inline]
    pub fn coordinates(&self, places: Range<usize>) -> &[f32] {
        &self.coordinates[places]
    }

    #[inline]
    pub fn live_coordinates(&self, places: Range<usize>) -> &[(usize, FormulaId)] {
        if self.live_coordinates.is_empty() {
            return &[];
        }
        let first_from = |start| self.live_coordinates.partition_point(|(place, _)| *place < start);
        &self.live_coordinates[first_from(places.start)..first_from(places.end)]
    }

    pub fn are_all_fixed(&self) -> bool {
        self.live_coordinates.is_empty() && self.slots.iter().all(|stored| matches!(stored, Stored::Fixed(_)))
    }

    pub fn spawn_value(&self, game: &Game, name: SpawnName) -> f32 {
        let spawning = &self.spawning;
        match name {
            SpawnName::X => spawning.flip.point(spawning.at, self.field).x,
            SpawnName::Y => spawning.at.y,
            SpawnName::Width => game.sprite_size(game.recipes[self.recipe].sprite).x,
            SpawnName::Height => game.sprite_size(game.recipes[self.recipe].sprite).y,
            SpawnName::FieldWidth => self.field.x,
            SpawnName::FieldHeight => self.field.y,
            SpawnName::Index => spawning.index as f32,
            SpawnName::Count => spawning.count as f32,
            SpawnName::Difficulty => spawning.difficulty as f32,
        }
    }

    /// Works out all that can be known now, reusing the memory. Returns the work that it took.
    pub fn work_out(&mut self, game: &Game, field: Vec2, recipe: RecipeId, spawning: Spawning, rng: &mut Rng) -> usize {
        self.recipe = recipe;
        self.field = field;
        self.spawning = spawning;
        self.seed = *rng;
        self.has_live_params = false;
        let recipe = &game.recipes[recipe];
        let constant =
            |term: &Term| Stored::Fixed(if let Term::Constant(datum) = term { datum.number() as f32 } else { 0.0 });
        self.slots.clear();
        self.slots.extend(recipe.terms.iter().map(constant));
        self.coordinates.clear();
        self.live_coordinates.clear();

        let mut work = 0;
        for &(slot, formula) in &recipe.order {
            self.slots[slot.0] = self.settle(game, formula, rng, &mut work);
            self.has_live_params |= matches!(self.slots[slot.0], Stored::Live(_));
        }
        for &formula in &game.classes[recipe.class].formulas {
            let stored = self.settle(game, formula, rng, &mut work);
            self.slots.push(stored);
        }
        for term in &recipe.terms {
            let Term::Path { coordinates, .. } = term else { continue };
            self.coordinates.reserve_exact(coordinates.len());
            for term in coordinates.iter() {
                let stored = if let Term::Formula(formula) = term {
                    self.settle(game, *formula, rng, &mut work)
                } else {
                    constant(term)
                };
                match stored {
                    Stored::Fixed(value) => self.coordinates.push(value),
                    Stored::Live(formula) => {
                        self.live_coordinates.push((self.coordinates.len(), formula));
                        self.coordinates.push(0.0);
                    }
                }
            }
        }
        work + self.slots.len() + self.coordinates.len()
    }

    fn settle(&self, game: &Game, id: FormulaId, rng: &mut Rng, work: &mut usize) -> Stored {
        let expression = &game.formulas[id];
        let mut inputs = AtSpawn { game, values: self, rng, is_live: false };
        let value = expression.formula.evaluate(&mut inputs);
        *work += expression.formula.cost();
        if inputs.is_live { Stored::Live(id) } else { Stored::Fixed(expression.range.limit(value) as f32) }
    }
}

/// Gives a formula what is known at spawn, and notices if it asks for more.
struct AtSpawn<'a> {
    game: &'a Game,
    values: &'a Values,
    rng: &'a mut Rng,
    is_live: bool,
}

impl Inputs<Operand> for AtSpawn<'_> {
    fn read(&mut self, operand: Operand) -> f64 {
        let known = match operand {
            Operand::Spawn(name) => Some(self.values.spawn_value(self.game, name)),
            Operand::Slot(slot) => match self.values.slot(slot) {
                Stored::Fixed(value) => Some(value),
                Stored::Live(_) => None,
            },
            Operand::Live(_) | Operand::Local(_) | Operand::Variable(_) | Operand::GameVariable(_) => None,
        };
        self.is_live |= known.is_none();
        known.unwrap_or(0.0).into()
    }

    fn draw(&mut self, draw: Draw) -> f64 {
        self.is_live |= draw == Draw::Fresh;
        let drawn = self.rng.unit();
        self.game.conditions.fixed_random.unwrap_or(drawn.into())
    }
}
