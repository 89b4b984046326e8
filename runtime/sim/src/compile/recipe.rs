//! Compiles parameter values, and finds an order in which they can be worked out.

use std::sync::Arc;

use curtain_shared::formula::VARIABLES;
use curtain_shared::inherit::Resolved;
use curtain_shared::limits;
use curtain_shared::model::{Map, Num, Param, Value};

use super::{Compiler, finite};
use crate::game::{Number, Recipe, Term};

impl Compiler<'_> {
    /// The recipe of a class with no overrides.
    pub(super) fn add_own_recipe(&mut self, class: usize) {
        let resolved = &self.classes[class];
        let terms = resolved.params.values().map(|known| self.term(resolved, known.param, known.value)).collect();
        self.push_recipe(class, terms);
    }

    pub(super) fn add_recipe(&mut self, class: usize, overrides: &Map<Value>) -> usize {
        let resolved = &self.classes[class];
        let mut terms = self.game.recipes[class].terms.clone();
        for (name, value) in overrides.iter() {
            if let Some((index, _, known)) = resolved.params.get_full(name.as_str())
                && known.param.kind.accepts(value)
            {
                terms[index] = self.term(resolved, known.param, value);
            }
        }
        self.push_recipe(class, terms)
    }

    fn push_recipe(&mut self, class: usize, terms: Vec<Term>) -> usize {
        let (mut order, mut visited) = (Vec::new(), [false; limits::CLASS_PARAMETERS]);
        for index in 0..terms.len() {
            visit(index, &terms, &mut visited, &mut order);
        }
        let sprite = terms.iter().enumerate().find_map(|(index, term)| match term {
            Term::Constant(sprite) if Number::parameter(index) == self.game.common.sprite => Some(*sprite),
            _ => None,
        });
        let sprite = sprite.filter(|sprite| *sprite >= 0.0).map(|sprite| sprite as usize);
        self.game.recipes.push(Recipe { class, sprite, terms, order });
        self.game.recipes.len() - 1
    }

    fn term(&mut self, class: &Resolved, param: &Param, value: &Value) -> Term {
        let formula =
            |text: &str| class.try_parse(text).map_or(Term::Constant(0.0), |parsed| Term::Formula(Arc::new(parsed)));
        let coordinate = |num: &Num| match num {
            Num::Fixed(number) => Term::Constant(finite(*number)),
            Num::Formula(text) => formula(text),
        };
        match (value, param.kind.refers()) {
            _ if !param.kind.accepts(value) => Term::Constant(-1.0),
            (Value::Text(name), Some(refers)) => Term::Constant(self.index(refers, name).map_or(-1.0, |i| i as f32)),
            (Value::Text(text), None) => formula(text),
            (Value::Number(number), _) => {
                Term::Constant(finite(number.max(*param.range().start()).min(*param.range().end())))
            }
            (Value::Flag(on), _) => Term::Constant(f32::from(*on)),
            (Value::Path(points), _) => {
                Term::Path(points.iter().take(limits::PATH_POINTS).flat_map(|(x, y)| [x, y]).map(coordinate).collect())
            }
        }
    }
}

/// Adds a parameter to `order` after those that it reads. In a cycle, which checking reports, one of them reads 0.
fn visit(index: usize, terms: &[Term], visited: &mut [bool], order: &mut Vec<usize>) {
    if let Term::Formula(formula) = &terms[index]
        && !std::mem::replace(&mut visited[index], true)
    {
        for read in formula.slots().filter_map(|slot| slot.checked_sub(VARIABLES.len())) {
            visit(read, terms, visited, order);
        }
        order.push(index);
    }
}
