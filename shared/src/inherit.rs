//! A class with all that it inherits, and the values of its parameters.

use std::cell::RefCell;

use indexmap::IndexMap;

use crate::builtin::{builtin, common_params};
use crate::formula::{self, Formula, VARIABLES};
use crate::limits;
use crate::model::{Action, Class, Emitter, Flag, Map, Num, Param, ParamKind, Project, State, Transition, Value};
use crate::problem::did_you_mean;
use crate::reflect::{Refers, Reflect};

/// The common parameters that the game itself reads, whatever a class's states do.
pub const ENGINE_PARAMS: [&str; 17] = [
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

/// A class with its ancestors folded in.
#[derive(Clone)]
pub struct Resolved<'a> {
    /// The class itself, then each ancestor.
    pub lineage: Vec<Ancestor<'a>>,
    /// The common parameters first, in an order that every class shares.
    pub params: IndexMap<&'a str, Inherited<'a>>,
    /// Each state with the index in `lineage` of the class that it comes from.
    pub states: IndexMap<&'a str, (usize, &'a State)>,
    /// Why the lineage ends early.
    pub fault: Option<String>,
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

    /// The project's classes, then the built-in ones that it does not replace.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        let built_in = builtin().classes.keys().filter(|name| !self.classes.contains_key(*name));
        self.classes.keys().chain(built_in).map(String::as_str)
    }

    fn ancestor(&self, name: &str, only_builtin: bool) -> Option<Ancestor<'_>> {
        let own = self.classes.get_key_value(name).filter(|_| !only_builtin);
        let (name, class) = own.or_else(|| builtin().classes.get_key_value(name))?;
        Some(Ancestor { name, class, builtin: own.is_none() })
    }

    pub fn resolve<'a>(&'a self, first: Ancestor<'a>) -> Resolved<'a> {
        let (mut lineage, mut fault) = (vec![first], None);
        while let Some(&child) = lineage.last().filter(|child| !child.class.extends.is_empty() && fault.is_none()) {
            let name = child.class.extends.as_str();
            let takes_builtin_name = name == child.name && builtin().classes.contains_key(name);
            match self.ancestor(name, child.builtin || takes_builtin_name) {
                Some(parent) if lineage.iter().any(|seen| (seen.name, seen.builtin) == (name, parent.builtin)) => {
                    let names: Vec<_> = lineage.iter().map(|ancestor| ancestor.name).chain([name]).collect();
                    fault = Some(format!("These classes extend each other: {}.", names.join(" → ")));
                }
                Some(_) if lineage.len() == limits::INHERITANCE_DEPTH => {
                    fault = Some(format!("A class has at most {} ancestors.", limits::INHERITANCE_DEPTH - 1));
                }
                Some(parent) => lineage.push(parent),
                None => break,
            }
        }

        let declared = |param: &'a Param, from| Inherited { param, value: &param.default, from };
        let mut params: IndexMap<_, _> = common_params().iter().map(|(n, p)| (n.as_str(), declared(p, None))).collect();
        let mut paths = params.values().filter(|known| known.param.kind == ParamKind::Path).count();
        let mut states = IndexMap::new();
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
                    (known.value, known.from) = (value, Some(index));
                }
            }
            states.extend(ancestor.class.states.iter().map(|(name, state)| (name.as_str(), (index, state))));
        }
        Resolved { lineage, params, states, fault }
    }
}

impl<'a> Resolved<'a> {
    pub fn class(&self) -> &'a Class {
        self.lineage[0].class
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

    pub fn any_state(&self) -> impl Iterator<Item = &'a Transition> {
        self.lineage.iter().flat_map(|ancestor| &ancestor.class.any_state)
    }

    pub fn on_death(&self) -> impl Iterator<Item = &'a Action> {
        self.lineage.iter().flat_map(|ancestor| &ancestor.class.on_death)
    }

    /// Every emitter, transition, action and state that it runs.
    pub fn pieces(&self) -> impl Iterator<Item = &'a dyn Reflect> {
        let emitters = self.emitters().map(|emitter| emitter as &dyn Reflect);
        let transitions = self.any_state().map(|transition| transition as &dyn Reflect);
        let actions = self.on_death().map(|action| action as &dyn Reflect);
        emitters.chain(transitions).chain(actions).chain(self.states.values().map(|(_, state)| *state as &dyn Reflect))
    }

    pub fn is_too_large(&self) -> bool {
        self.pieces().map(<dyn Reflect>::size).sum::<usize>() > limits::CLASS_SIZE
    }

    /// Whether it is, or builds on, the project's class of this name.
    pub fn descends_from(&self, name: &str) -> bool {
        self.lineage.iter().any(|ancestor| ancestor.name == name && !ancestor.builtin)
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

    /// Parses a formula, with the variables in the first slots and the parameters after them.
    pub fn parse(&self, text: &str) -> Result<Formula, String> {
        let missing = |name: &str| {
            if self.params.contains_key(name) {
                return format!("{name:?} is not a number, so a formula cannot use it.");
            }
            let known = VARIABLES.iter().map(|(name, _)| *name).chain(self.params.keys().copied());
            format!("There is no parameter {name:?}{}", did_you_mean(name, known))
        };
        Formula::parse(text, &|name| self.slot_of(name).ok_or_else(|| missing(name)))
    }

    /// [`Self::parse`] without the work of saying what is wrong.
    pub fn try_parse(&self, text: &str) -> Option<Formula> {
        Formula::parse(text, &|name| self.slot_of(name).ok_or_else(String::new)).ok()
    }

    fn slot_of(&self, name: &str) -> Option<usize> {
        VARIABLES.iter().position(|(known, _)| *known == name).or_else(|| {
            let (index, _, known) = self.params.get_full(name)?;
            matches!(known.param.kind, ParamKind::Number | ParamKind::Flag).then_some(VARIABLES.len() + index)
        })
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
        let mut names = ENGINE_PARAMS.to_vec();
        self.pieces().for_each(|piece| read(piece, None, &mut names));
        names.extend(self.params.values().filter_map(|known| known.value.as_text()).flat_map(formula::names_in));
        let is_relevant = |name: &&str| names.contains(name) || !common_params().contains_key(*name);
        self.params.keys().copied().filter(is_relevant).collect()
    }
}

/// Works out formulas ahead of play, for checks and for the editor's handles. `random` gives its middle.
pub struct Sample<'a> {
    class: &'a Resolved<'a>,
    overrides: &'a Map<Value>,
    variables: [f64; VARIABLES.len()],
    /// `None` marks a parameter that is being worked out.
    known: RefCell<IndexMap<usize, Option<f64>>>,
}

impl<'a> Sample<'a> {
    /// For the first of `count` enemies from a generator at `x`.
    pub fn new(project: &Project, class: &'a Resolved<'a>, overrides: &'a Map<Value>, x: f64, count: u32) -> Self {
        let size = project.sprite_size(class.sprite(overrides)).unwrap_or_default();
        let (field, y) = (project.settings.playfield, project.settings.rules.spawn_y);
        let variables = [x, y, size.0.into(), size.1.into(), field.0.into(), field.1.into(), 0.0, count.into(), 0.0];
        Self { class, overrides, variables, known: RefCell::default() }
    }

    pub fn num(&self, num: &Num) -> Result<f64, String> {
        match num {
            Num::Fixed(number) => Ok(*number),
            Num::Formula(text) => self.formula(text),
        }
    }

    pub fn formula(&self, text: &str) -> Result<f64, String> {
        self.evaluate(&self.class.parse(text)?)
    }

    fn evaluate(&self, formula: &Formula) -> Result<f64, String> {
        let values = formula.slots().map(|slot| self.slot(slot)).collect::<Result<Vec<_>, _>>()?;
        let mut values = values.into_iter();
        Ok(formula.evaluate(|_| values.next().unwrap_or(0.0), || 0.5))
    }

    /// The value of a number or a flag.
    pub fn param(&self, name: &str) -> Result<f64, String> {
        self.class.params.get_index_of(name).map_or(Ok(0.0), |index| self.slot(VARIABLES.len() + index))
    }

    fn slot(&self, slot: usize) -> Result<f64, String> {
        let Some((name, _)) = slot.checked_sub(VARIABLES.len()).and_then(|index| self.class.params.get_index(index))
        else {
            return Ok(self.variables[slot]);
        };
        if let Some(known) = self.known.borrow().get(&slot) {
            return known.ok_or_else(|| format!("{name:?} depends on itself."));
        }
        self.known.borrow_mut().insert(slot, None);
        let value = match self.class.value(name, self.overrides) {
            Some(Value::Number(number)) => Ok(*number),
            Some(Value::Flag(on)) => Ok(f64::from(*on)),
            Some(Value::Text(text)) => match self.class.try_parse(text) {
                Some(formula) => self.evaluate(&formula),
                None => Err(format!("The formula of {name:?} has an error.")),
            },
            _ => Ok(0.0),
        };
        match value {
            Ok(value) => self.known.borrow_mut().insert(slot, Some(value)),
            Err(_) => self.known.borrow_mut().swap_remove(&slot),
        };
        value
    }
}
