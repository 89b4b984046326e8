//! Finding a class or a pattern by name, and folding in its ancestors.

use std::sync::LazyLock;

use indexmap::IndexMap;

use super::{Ancestor, Inherited, Resolved};
use crate::builtin::{builtin, common_params};
use crate::error::Error;
use crate::limits;
use crate::model::{Class, ParamKind, Pattern, Project};

static NO_STATES: LazyLock<Class> = LazyLock::new(Class::default);

/// What every class starts from. Copying it spares hashing the names again.
static COMMON: LazyLock<IndexMap<&str, Inherited>> = LazyLock::new(|| {
    common_params().iter().map(|(name, param)| (name.as_str(), Inherited::declared(param, None))).collect()
});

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
            resolved.params.insert(name, Inherited::declared(param, Some(0)));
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

        let mut params: IndexMap<&'a str, Inherited<'a>> = COMMON.clone();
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
                    params.insert(name.as_str(), Inherited::declared(param, Some(index)));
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
