//! A class with all that it inherits, or a pattern: the names that its formulas can read, and their values.

mod names;
mod resolve;

use indexmap::IndexMap;

use crate::error::Error;
use crate::limits;
use crate::model::{
    Action, Attachment, Card, Class, Emitter, Map, Param, Pattern, PatternUse, State, Transition, Value, Variable,
};
use crate::reflect::Reflect;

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

/// Those of them that it reads of a ship, whose hitbox, speed and lives are not its behaviour's.
pub const ENGINE_PARAMS_OF_SHIP: &[&str] = &["sprite"];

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

impl<'a> Inherited<'a> {
    fn declared(param: &'a Param, from: Option<usize>) -> Self {
        Self { param, value: &param.default, from }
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
}
