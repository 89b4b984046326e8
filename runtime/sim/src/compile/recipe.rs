//! Compiles parameter values, and finds an order in which they can be worked out.

use std::sync::Arc;

use curtain_shared::builtin::common_params;
use curtain_shared::limits;
use curtain_shared::model::{Manner, Map, Num, Param, ParamKind, PathPoint, Value};
use curtain_shared::reflect::Path;

use super::Compiler;
use super::binder::Binder;
use crate::game::{Choice, ClassId, Datum, Operand, Range, Recipe, RecipeId, Slot, Term};

impl Compiler<'_> {
    /// The recipe of a class with no overrides.
    pub(super) fn add_own_recipe(&mut self, class: ClassId) {
        let params = self.classes[class.index()].params.values();
        let terms = params.enumerate().map(|(index, known)| self.term(class, index, known.value)).collect();
        self.game.recipes[class.index()] = self.recipe(class, terms);
    }

    fn class_id(&mut self, name: &str) -> Option<ClassId> {
        let class = *self.class_ids.get(name)?;
        self.need_class(class);
        Some(class)
    }

    pub(super) fn named_recipe(&mut self, class: &str, overrides: &Map<Value>) -> Option<RecipeId> {
        let class = self.class_id(class)?;
        if overrides.is_empty() {
            return Some(RecipeId::new(class.index()));
        }
        // Many generators are alike, and sharing a recipe lets the checks look at them once.
        let key = (class, format!("{overrides:?}"));
        if !self.recipe_ids.contains_key(&key) {
            let recipe = self.add_recipe(class, overrides);
            self.recipe_ids.insert(key.clone(), recipe);
        }
        self.recipe_ids.get(&key).copied()
    }

    pub(super) fn add_recipe(&mut self, class: ClassId, overrides: &Map<Value>) -> RecipeId {
        self.read_class(class);
        let mut terms = self.game.recipes[class.index()].terms.clone();
        for (name, value) in overrides.iter() {
            if let Some((index, _, known)) = self.classes[class.index()].params.get_full(name.as_str())
                && known.param.kind.accepts(value)
            {
                terms[index] = self.term(class, index, value);
            }
        }
        let recipe = self.recipe(class, terms);
        RecipeId::of_new(&mut self.game.recipes, recipe)
    }

    fn recipe(&self, class: ClassId, mut terms: Vec<Term>) -> Recipe {
        let mut coordinates_so_far = 0;
        for term in &mut terms {
            if let Term::Path { coordinates, start, .. } = term {
                *start = coordinates_so_far;
                coordinates_so_far += coordinates.len();
            }
        }
        let formula_of = |index: usize| if let Term::Formula(id) = terms[index] { Some(id) } else { None };
        let order = in_dependency_order((0..terms.len()).filter(|index| formula_of(*index).is_some()), &|index| {
            let reads = formula_of(index).into_iter().flat_map(|id| self.game.formulas[id].formula.names());
            reads.filter_map(|read| if let Operand::Slot(slot) = read { Some(slot.0) } else { None })
        });
        let order = order.into_iter().filter_map(|index| Some((Slot(index), formula_of(index)?))).collect();
        let mut recipe = Recipe { class, sprite: None, terms, order };
        if let Choice::Param(param) = self.game.common.sprite {
            recipe.sprite = recipe.named(param);
        }
        recipe
    }

    fn term(&mut self, class: ClassId, param: usize, value: &Value) -> Term {
        let names = &self.classes[class.index()];
        let mut binder = Binder::new(self, names, Path::new());
        binder.key_salt = 2 + param as u64;
        binder.term(names.params[param].param, value)
    }
}

impl Binder<'_, '_> {
    fn term(&mut self, param: &Param, value: &Value) -> Term {
        if !param.kind.accepts(value) {
            return Term::Constant(Datum::Nothing);
        }
        let range = Range::from(param.range());
        match value {
            Value::Number(number) => Term::Constant(Datum::Number(range.limit(*number))),
            Value::Flag(on) => Term::Constant(Datum::Number(f64::from(*on))),
            Value::Text(text) => {
                let named = match param.kind {
                    ParamKind::Sprite => self.compiler.sprite(text).map(Datum::Sprite),
                    ParamKind::Sound => self.compiler.sound(text).map(Datum::Sound),
                    ParamKind::Class => self.compiler.class_id(text).map(Datum::Class),
                    ParamKind::Number | ParamKind::Flag | ParamKind::Path => return self.formula_term(text, range),
                };
                Term::Constant(named.unwrap_or_default())
            }
            Value::Path(points) => {
                let points = &points[..points.len().min(limits::PATH_POINTS)];
                let is_plain = points.iter().all(|point| point.manner == Manner::PLAIN);
                let manners = if is_plain { Arc::default() } else { points.iter().map(manner).collect() };
                let is_own = *value != common_params()["path"].default;
                let coordinates = points.iter().flat_map(PathPoint::coordinates).map(|num| match num {
                    Num::Fixed(number) => Term::Constant(Datum::Number(Range::WIDEST.limit(*number))),
                    Num::Formula(text) => self.formula_term(text, Range::WIDEST),
                });
                Term::Path { coordinates: coordinates.collect(), start: 0, manners, is_own }
            }
        }
    }

    fn formula_term(&mut self, text: &str, range: Range) -> Term {
        self.param_formula(text, range).map_or(Term::Constant(Datum::Nothing), Term::Formula)
    }
}

fn manner(point: &PathPoint) -> Manner {
    let Manner { corner, speed, wait } = point.manner;
    Manner { corner, speed: Range::from(Manner::SPEEDS).limit(speed), wait: Range::from(Manner::WAITS).limit(wait) }
}

/// Parameters, each after those that it reads. In a cycle, which checking reports, one of them comes too early.
pub(super) fn in_dependency_order<I: Iterator<Item = usize>>(
    params: impl Iterator<Item = usize>,
    reads: &impl Fn(usize) -> I,
) -> Vec<usize> {
    fn visit<I: Iterator<Item = usize>>(
        param: usize,
        reads: &impl Fn(usize) -> I,
        visited: &mut [bool],
        order: &mut Vec<usize>,
    ) {
        if !std::mem::replace(&mut visited[param], true) {
            reads(param).for_each(|read| visit(read, reads, visited, order));
            order.push(param);
        }
    }
    // A pattern has the common parameters besides as many of its own as a class has in all.
    let mut visited = [false; 2 * limits::CLASS_PARAMETERS];
    let mut order = Vec::new();
    params.for_each(|param| visit(param, reads, &mut visited, &mut order));
    order
}
