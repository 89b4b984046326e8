//! The names that the formulas of a class or a pattern can read, and those that they do.

use super::{ENGINE_PARAMS, ENGINE_PARAMS_OF_SHIP, PATH_PARAMS, Resolved};
use crate::builtin::common_params;
use crate::error::Error;
use crate::formula::{self, Changes, Draw, Formula, LiveName, Name, SpawnName};
use crate::limits;
use crate::model::{Flag, Map, Num, Value};
use crate::reflect::{Refers, Reflect};

impl<'a> Resolved<'a> {
    pub fn parse(&self, text: &str) -> Result<Formula, Error> {
        let missing = |name: &str| {
            if self.is_hidden(name) {
                return Error::unknown_name(if self.is_of_game {
                    format!("{name:?} is an enemy's parameter. Here, use a name such as game.score or it.score.")
                } else {
                    format!("Only rules and items can read {name}.")
                });
            }
            if self.params.contains_key(name) {
                return Error::invalid(format!("{name:?} is not a number, so a formula cannot use it."));
            }
            let known = self.formula_names().map(|(name, _)| name);
            Error::no_such("parameter or variable", name, known)
        };
        Formula::parse(text, &|name| self.look_up(name).ok_or_else(|| missing(name)))
    }

    /// [`Self::parse`] without the work of saying what is wrong.
    pub fn try_parse(&self, text: &str) -> Option<Formula> {
        Formula::parse(text, &|name| self.look_up(name).ok_or_else(|| Error::unknown_name(""))).ok()
    }

    /// What a name means in its formulas.
    pub fn look_up(&self, name: &str) -> Option<Name> {
        if self.is_hidden(name) {
            return None;
        }
        if let Some(built_in) = SpawnName::find(name).map(Name::Spawn).or(LiveName::find(name).map(Name::Live)) {
            return Some(built_in);
        }
        if let Some(index) = self.variables.get_index_of(name) {
            return Some(Name::Variable(index));
        }
        if let Some((index, _, known)) = self.params.get_full(name) {
            return known.param.kind.is_number().then_some(Name::Param(index));
        }
        self.game_variables.get_index_of(name).filter(|index| *index < limits::VARIABLES).map(Name::GameVariable)
    }

    /// Whether a name has a meaning elsewhere, and would mislead here.
    fn is_hidden(&self, name: &str) -> bool {
        if self.is_of_game {
            ENGINE_PARAMS.contains(&name)
        } else {
            LiveName::find(name).is_some_and(LiveName::is_of_happening)
        }
    }

    /// Every name that its formulas can read, with what it means: its own first.
    pub fn formula_names(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let variables = self.variables.iter().map(|(name, variable)| (*name, variable.help.as_str()));
        let numbers = self.params.iter().rev().filter(|(_, known)| known.param.kind.is_number());
        let params = numbers.map(|(name, known)| (*name, known.param.help.as_str()));
        let of_game = self.game_variables.iter().map(|(name, variable)| (name.as_str(), variable.help.as_str()));
        let live = LiveName::ALL.iter().map(|name| (name.text(), name.help()));
        let at_spawn = SpawnName::ALL.iter().map(|name| (name.text(), name.help()));
        variables.chain(of_game).chain(live).chain(params).chain(at_spawn).filter(|(name, _)| !self.is_hidden(name))
    }

    /// The names that a Set action or step can change.
    pub fn variable_names(&self) -> impl Iterator<Item = &'a str> {
        let of_steps = LiveName::ALL.iter().filter(|name| name.can_be_set()).map(|name| name.text());
        self.variables.keys().copied().chain(self.game_variables.keys().map(String::as_str)).chain(of_steps)
    }

    /// How often a formula's value can change, with all that the parameters in it read under these overrides.
    pub fn changes(&self, formula: &Formula, overrides: &Map<Value>) -> Changes {
        let mut most = Changes::Never;
        let mut seen = vec![false; self.params.len()];
        let mut pending = vec![formula.clone()];
        while let Some(formula) = pending.pop() {
            if formula.draws(Draw::Fresh) {
                return Changes::WithEachUse;
            }
            if formula.draws(Draw::Once) {
                most = most.max(Changes::WithEachEnemy);
            }
            for name in formula.names() {
                most = most.max(match name {
                    Name::Spawn(name) => name.changes(),
                    Name::Live(name) => name.changes(),
                    Name::Variable(_) | Name::GameVariable(_) => Changes::WithAVariable,
                    Name::Param(_) if self.pattern.is_some() => Changes::WithEachCall,
                    Name::Param(_) => Changes::WithEachEnemy,
                });
                if let Name::Param(index) = name
                    && !std::mem::replace(&mut seen[index], true)
                    && let Some((name, _)) = self.params.get_index(index)
                    && let Some(Value::Text(text)) = self.value(name, overrides)
                {
                    pending.extend(self.try_parse(text));
                }
            }
        }
        most
    }

    /// The parameters that make a difference to it: those that its states read, its own, and the game's.
    pub fn relevant_params(&self) -> Vec<&'a str> {
        fn read<'v>(value: &'v dyn Reflect, refers: Option<Refers>, names: &mut Vec<&'v str>) {
            match (value.downcast::<Num>(), value.downcast::<Flag>(), value.downcast::<String>()) {
                (Some(Num::Formula(text)), ..) | (_, Some(Flag::Formula(text)), _) => {
                    names.extend(formula::names_in(text));
                }
                (.., Some(name)) if refers == Some(Refers::Parameter) => names.push(name),
                (.., Some(name)) => names.extend(name.strip_prefix('$')),
                _ => {}
            }
            for index in 0..value.child_count() {
                read(value.child(index), value.fields().get(index).map_or(refers, |field| field.refers), names);
            }
        }
        if self.pattern.is_some() {
            return self.params.iter().filter(|(_, known)| self.can_set(known)).map(|(name, _)| *name).collect();
        }
        let mut names = if self.is_ship() { ENGINE_PARAMS_OF_SHIP } else { ENGINE_PARAMS }.to_vec();
        if self.begins_at_card() {
            names.retain(|name| *name != "hp");
        }
        if self.patterns().next().is_some() || self.states.values().any(|(_, state)| !state.patterns.is_empty()) {
            // Patterns' bullets have these by default.
            names.extend(["bullet_sprite", "bullet_speed", "bullet_radius", "bullet_damage"]);
        }
        if *self.params["path_first"].value != false.into() {
            names.extend(PATH_PARAMS);
        }
        self.pieces().for_each(|piece| read(piece, None, &mut names));
        names.extend(self.params.values().filter_map(|known| known.value.as_text()).flat_map(formula::names_in));
        let is_relevant = |name: &&str| names.contains(name) || !common_params().contains_key(*name);
        self.params.keys().copied().filter(is_relevant).collect()
    }
}
