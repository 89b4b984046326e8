//! A class with all that it inherits, or a pattern: the names that its formulas can read, and their values.

use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::builtin::{builtin, common_params};
use crate::error::Error;
use crate::formula::{self, Changes, Draw, Formula, LiveName, Name, SpawnName};
use crate::limits;
use crate::model::{
    Action, Attachment, Card, Class, Emitter, Flag, Map, Num, Param, ParamKind, Pattern, PatternUse, Project, State,
    Transition, Value, Variable,
};
use crate::reflect::{Refers, Reflect};

/// What an enemy reads that flies its path first.
pub const PATH_PARAMS: [&str; 3] = ["path", "speed", "constant_speed"];

/// The common parameters that the game itself reads, whatever a class's states do.
pub const ENGINE_PARAMS: &[&str] = &[
    "path_first",
    "sprite",
    "hp",
    "hitbox_w",
    "hitbox_h",
    "hitbox_round",
    "score",
    "kill_score",
    "boss",
    "warning",
    "boss_music",
    "resume_music",
    "stays",
    "harmless",
    "armoured",
    "touch_damage",
    "zone_radius",
    "decoration",
];

static NO_STATES: LazyLock<Class> = LazyLock::new(Class::default);

/// A class with its ancestors folded in, or a pattern, which has parameters and variables but no states.
#[derive(Clone)]
pub struct Resolved<'a> {
    /// The class itself, then each ancestor.
    pub lineage: Vec<Ancestor<'a>>,
    /// The common parameters first, in an order that every class shares.
    pub params: IndexMap<&'a str, Inherited<'a>>,
    /// Each state with the index in `lineage` of the class that it comes from.
    pub states: IndexMap<&'a str, (usize, &'a State)>,
    /// Each part, likewise.
    pub parts: IndexMap<&'a str, (usize, &'a Attachment)>,
    pub variables: IndexMap<&'a str, &'a Variable>,
    pub game_variables: &'a Map<Variable>,
    pub pattern: Option<&'a Pattern>,
    /// It is no class, but what the formulas of rules and items can read.
    pub is_of_game: bool,
    /// Why the lineage ends early.
    pub fault: Option<Error>,
}

#[derive(Clone, Copy)]
pub struct Ancestor<'a> {
    /// Empty for a ship's behaviour.
    pub name: &'a str,
    pub class: &'a Class,
    pub builtin: bool,
}

#[derive(Clone, Copy)]
pub struct Inherited<'a> {
    pub param: &'a Param,
    pub value: &'a Value,
    /// The index in the lineage of the class that gives the value, or `None` for a common default.
    pub from: Option<usize>,
}

impl Project {
    /// The project's class of this name, or else the built-in one.
    pub fn class(&self, name: &str) -> Option<Resolved<'_>> {
        self.ancestor(name, false).map(|first| self.resolve(first))
    }

    /// Resolves a class that has no name: a ship's behaviour, or a draft.
    pub fn behaviour<'a>(&'a self, class: &'a Class) -> Resolved<'a> {
        self.resolve(Ancestor { name: "", class, builtin: false })
    }

    /// What formulas that belong to the whole game can read. The ship works them out, with its common parameters.
    pub fn game_scope(&self) -> Resolved<'_> {
        Resolved { is_of_game: true, ..self.behaviour(&NO_STATES) }
    }

    /// The classes of a saved wave's generators as one, with the parameters of all and the wave's values.
    pub fn classes_of_wave(&self, name: &str) -> Option<Resolved<'_>> {
        let generators = self.waves.get(name)?.events.iter().filter_map(|event| event.generator());
        let names: indexmap::IndexSet<_> = generators.clone().map(|generator| generator.class.as_str()).collect();
        let mut classes = names.into_iter().take(limits::INHERITANCE_DEPTH).filter_map(|name| self.class(name));
        let mut all = classes.next()?;
        for class in classes {
            let first = all.lineage.len();
            for (name, known) in class.params {
                all.params.entry(name).or_insert(Inherited { from: known.from.map(|from| first + from), ..known });
            }
            for (name, (from, state)) in class.states {
                all.states.entry(name).or_insert((first + from, state));
            }
            all.lineage.extend(class.lineage);
        }
        // A placement inherits what the wave sets. Of several generators, the first has the say.
        for (name, value) in generators.rev().flat_map(|generator| generator.overrides.iter()) {
            if let Some(known) = all.params.get_mut(name.as_str()).filter(|known| known.param.kind.accepts(value)) {
                known.value = value;
            }
        }
        Some(all)
    }

    /// The project's classes, then the built-in ones that it does not replace.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        let built_in = builtin().classes.keys().filter(|name| !self.classes.contains_key(*name));
        self.classes.keys().chain(built_in).map(String::as_str)
    }

    /// The project's pattern of this name, or else the built-in one.
    pub fn pattern(&self, name: &str) -> Option<Resolved<'_>> {
        let own = self.patterns.get_key_value(name);
        let (name, pattern) = own.or_else(|| builtin().patterns.get_key_value(name))?;
        Some(self.resolve_pattern(name, pattern, own.is_none()))
    }

    pub fn resolve_pattern<'a>(&'a self, name: &'a str, pattern: &'a Pattern, builtin: bool) -> Resolved<'a> {
        let mut resolved = self.resolve(Ancestor { name, class: &NO_STATES, builtin });
        for (name, param) in pattern.params.iter().take(limits::CLASS_PARAMETERS) {
            resolved.params.insert(name, Inherited { param, value: &param.default, from: Some(0) });
        }
        let variables = pattern.variables.iter().take(limits::VARIABLES);
        resolved.variables = variables.map(|(name, variable)| (name.as_str(), variable)).collect();
        resolved.pattern = Some(pattern);
        resolved
    }

    /// The project's patterns, then the built-in ones that it does not replace.
    pub fn pattern_names(&self) -> impl Iterator<Item = &str> {
        let built_in = builtin().patterns.keys().filter(|name| !self.patterns.contains_key(*name));
        self.patterns.keys().chain(built_in).map(String::as_str)
    }

    fn ancestor(&self, name: &str, only_builtin: bool) -> Option<Ancestor<'_>> {
        let own = if only_builtin { None } else { self.classes.get_key_value(name) };
        let (name, class) = own.or_else(|| builtin().classes.get_key_value(name))?;
        Some(Ancestor { name, class, builtin: own.is_none() })
    }

    pub fn resolve<'a>(&'a self, first: Ancestor<'a>) -> Resolved<'a> {
        let mut lineage = vec![first];
        let mut fault = None;
        while let Some(&child) = lineage.last()
            && !child.class.extends.is_empty()
            && fault.is_none()
        {
            let name = child.class.extends.as_str();
            let takes_builtin_name = name == child.name && builtin().classes.contains_key(name);
            match self.ancestor(name, child.builtin || takes_builtin_name) {
                Some(parent) if lineage.iter().any(|seen| (seen.name, seen.builtin) == (name, parent.builtin)) => {
                    let names: Vec<_> = lineage.iter().map(|ancestor| ancestor.name).chain([name]).collect();
                    fault = Some(Error::cycle(format!("These classes extend each other: {}.", names.join(" → "))));
                }
                Some(_) if lineage.len() == limits::INHERITANCE_DEPTH => {
                    fault =
                        Some(Error::limit(format!("A class has at most {} ancestors.", limits::INHERITANCE_DEPTH - 1)));
                }
                Some(parent) => lineage.push(parent),
                None => break,
            }
        }

        let declared = |param: &'a Param, from| Inherited { param, value: &param.default, from };
        let mut params: IndexMap<_, _> = common_params().iter().map(|(n, p)| (n.as_str(), declared(p, None))).collect();
        let mut paths = params.values().filter(|known| known.param.kind == ParamKind::Path).count();
        let mut states = IndexMap::new();
        let mut parts = IndexMap::new();
        let mut variables = IndexMap::new();
        for (index, ancestor) in lineage.iter().enumerate().rev() {
            for (name, param) in ancestor.class.params.iter().take(limits::CLASS_PARAMETERS) {
                // A parameter keeps its kind, since inherited states rely on it.
                let known = params.get(name.as_str()).map(|known| known.param.kind);
                let is_new_path = known.is_none() && param.kind == ParamKind::Path;
                let has_room =
                    params.len() < limits::CLASS_PARAMETERS && !(is_new_path && paths == limits::PATH_PARAMETERS);
                if known.map_or(has_room, |kind| kind == param.kind) {
                    paths += usize::from(is_new_path);
                    params.insert(name.as_str(), declared(param, Some(index)));
                }
            }
            for (name, value) in ancestor.class.values.iter() {
                if let Some(known) = params.get_mut(name.as_str()).filter(|known| known.param.kind.accepts(value)) {
                    known.value = value;
                    known.from = Some(index);
                }
            }
            states.extend(ancestor.class.states.iter().map(|(name, state)| (name.as_str(), (index, state))));
            let own = ancestor.class.parts.iter().take(limits::PARTS);
            parts.extend(own.map(|(name, part)| (name.as_str(), (index, part))));
            parts.truncate(limits::PARTS);
            let own = ancestor.class.variables.iter().take(limits::VARIABLES);
            variables.extend(own.map(|(name, variable)| (name.as_str(), variable)));
            variables.truncate(limits::VARIABLES);
        }
        Resolved {
            lineage,
            params,
            states,
            parts,
            variables,
            game_variables: &self.settings.variables,
            pattern: None,
            is_of_game: false,
            fault,
        }
    }
}

impl<'a> Resolved<'a> {
    pub fn class(&self) -> &'a Class {
        self.lineage[0].class
    }

    /// Whether it is a ship's behaviour, or the game's scope, which the ship works out.
    pub fn is_ship(&self) -> bool {
        self.lineage[0].name.is_empty()
    }

    /// The index of the state that it begins in.
    pub fn start(&self) -> usize {
        self.named_state(|class| &class.start).unwrap_or(0)
    }

    pub fn dying(&self) -> Option<usize> {
        self.named_state(|class| &class.dying)
    }

    fn named_state(&self, name: impl Fn(&Class) -> &String) -> Option<usize> {
        self.lineage.iter().find_map(|ancestor| self.states.get_index_of(name(ancestor.class).as_str()))
    }

    pub fn emitters(&self) -> impl Iterator<Item = &'a Emitter> {
        self.lineage.iter().flat_map(|ancestor| &ancestor.class.emitters)
    }

    pub fn patterns(&self) -> impl Iterator<Item = &'a PatternUse> {
        self.lineage.iter().flat_map(|ancestor| &ancestor.class.patterns)
    }

    pub fn any_state(&self) -> impl Iterator<Item = &'a Transition> {
        self.lineage.iter().flat_map(|ancestor| &ancestor.class.any_state)
    }

    pub fn on_death(&self) -> impl Iterator<Item = &'a Action> {
        self.lineage.iter().flat_map(|ancestor| &ancestor.class.on_death)
    }

    /// Every emitter, use of a pattern, transition, action, state, part and step that it runs.
    pub fn pieces(&self) -> impl Iterator<Item = &'a dyn Reflect> {
        let emitters = self.emitters().map(|emitter| emitter as &dyn Reflect);
        let transitions = self.any_state().map(|transition| transition as &dyn Reflect);
        let actions = self.on_death().map(|action| action as &dyn Reflect);
        let patterns = self.patterns().map(|used| used as &dyn Reflect);
        let states = self.states.values().map(|(_, state)| *state as &dyn Reflect);
        let parts = self.parts.values().map(|(_, part)| *part as &dyn Reflect);
        let steps = self.pattern.map(|pattern| &pattern.steps as &dyn Reflect);
        emitters.chain(patterns).chain(transitions).chain(actions).chain(states).chain(parts).chain(steps)
    }

    /// The states that are cards, in the order in which they are played. A ship has none.
    pub fn cards(&self) -> impl Iterator<Item = (&'a str, &'a Card)> {
        let states = self.states.iter().take(if self.is_ship() { 0 } else { usize::MAX });
        states.filter_map(|(name, (_, state))| Some((*name, state.card.as_ref()?)))
    }

    /// Whether its cards give all the health that it ever has.
    pub fn begins_at_card(&self) -> bool {
        let start = self.states.get_index(self.start());
        start.is_some_and(|(_, (_, state))| state.card.is_some()) && !self.is_ship()
    }

    /// The place of the part that the one at this place sits on. `None` for one on the hull.
    pub fn parent_of_part(&self, part: usize) -> Option<usize> {
        self.parts.get_index_of(self.parts[part].1.on.as_str())
    }

    /// The places of its parts, each followed by those that it carries. Any that carry each other are left out.
    pub fn part_tree(&self) -> Vec<usize> {
        let sitting_on = |parent| (0..self.parts.len()).rev().filter(move |part| self.parent_of_part(*part) == parent);
        let mut tree = Vec::new();
        let mut pending: Vec<_> = sitting_on(None).collect();
        while let Some(part) = pending.pop() {
            tree.push(part);
            pending.extend(sitting_on(Some(part)));
        }
        tree
    }

    pub fn is_too_large(&self) -> bool {
        self.pieces().map(<dyn Reflect>::size).sum::<usize>() > limits::CLASS_SIZE
    }

    /// Whether it is, or builds on, the project's class of this name.
    pub fn descends_from(&self, name: &str) -> bool {
        self.lineage.iter().any(|ancestor| ancestor.name == name && !ancestor.builtin)
    }

    /// Whether overrides can be given for a parameter. A pattern only reads the common ones, from whoever runs it.
    pub fn can_set(&self, param: &Inherited) -> bool {
        self.pattern.is_none() || param.from.is_some()
    }

    /// A parameter's value under a generator's overrides.
    pub fn value<'v>(&self, name: &str, overrides: &'v Map<Value>) -> Option<&'v Value>
    where
        'a: 'v,
    {
        let inherited = self.params.get(name)?;
        Some(overrides.get(name).filter(|value| inherited.param.kind.accepts(value)).unwrap_or(inherited.value))
    }

    pub fn sprite<'v>(&self, overrides: &'v Map<Value>) -> &'v str
    where
        'a: 'v,
    {
        self.value("sprite", overrides).and_then(Value::as_text).unwrap_or("")
    }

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
        let mut names = ENGINE_PARAMS.to_vec();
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
