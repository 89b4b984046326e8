//! Making, naming and deleting stages, classes and ships.

use curtain_shared::builtin::{builtin, common_params};
use curtain_shared::error::Error;
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Class, Grid, Layer, Mover, Pair, Panning, Pattern, Project, Ship, Stage, State};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::{Path, Refers};
use curtain_shared::uses::{Named, known_names};
use curtain_shared::{formula, path};

const LONGEST_NAME: usize = 60;

/// An empty stage as wide as the playfield, which scrolls the way that the project's last one does.
pub fn new_stage(project: &Project) -> Stage {
    let settings = &project.settings;
    let scrolls = project.orientation();
    let width = settings.playfield.upright(scrolls).0.div_ceil(settings.tile.upright(scrolls).0.max(1));
    let (columns, rows) = scrolls.swap((width, 120));
    let mut stage = Stage { scrolls, columns, rows, scroll_speed: 0.04, looping: true, ..Stage::default() };
    stage.aligned = true;
    stage.pan = Panning::Always;
    stage.layers = ["Ground", "Details"].map(|name| new_layer(name, stage.size()).into()).into();
    stage
}

pub fn new_layer(name: &str, size: Pair) -> Layer {
    Layer { name: name.to_owned(), tiles: Grid::empty(size), ..Layer::default() }
}

/// An enemy that comes into view and stops there, to build on.
pub fn new_class() -> Class {
    let arrive = Mover::ToPoint {
        from: curtain_shared::model::Anchor::Home,
        x: 0.into(),
        y: 200.into(),
        speed: "speed".into(),
        ease: true,
    };
    Class {
        values: [("sprite", "gunner".into()), ("hp", 10.into())].into_iter().collect(),
        states: [("arrive", State { mover: arrive, ..State::default() })].into_iter().collect(),
        ..Class::default()
    }
}

/// The first built-in rule that the project has no rule named after, or else no name.
pub fn unused_preset(project: &Project) -> String {
    builtin().rules.keys().find(|name| !project.rules.contains_key(*name)).cloned().unwrap_or_default()
}

/// Adds a copy of a built-in rule, or an empty one, and those of its variables that the project lacks.
pub fn add_rule(project: &mut Project, name: &str, preset: &str) {
    let source = Part::Named(Folder::Rules, preset.to_owned()).path();
    for (variable, declared) in builtin().settings.variables.iter() {
        let is_used = Named::new(Refers::Variable, variable).uses(builtin()).iter().any(|it| it.starts_with(&source));
        if is_used && !project.settings.variables.contains_key(variable) {
            project.settings.variables.insert(variable.clone(), declared.clone());
        }
    }
    project.rules.insert(name.to_owned(), builtin().rules.get(preset).cloned().unwrap_or_default());
}

/// A ship with a preset's charge, and the preset's ways to spend it in place of its own. Its other shots stay.
pub fn with_charge_of(ship: &Ship, preset: &Ship) -> Ship {
    let mut ship = Ship { charge: preset.charge, ..ship.clone() };
    let own = &mut ship.behaviour;
    let from = &preset.behaviour;
    own.emitters.retain(|emitter| emitter.cost == 0);
    own.emitters.extend(from.emitters.iter().filter(|emitter| emitter.cost > 0).cloned());
    own.states.values_mut().for_each(|state| state.on.retain(|transition| transition.cost == 0));
    // The preset's first state stands for the one that the ship starts in.
    let first = match own.states.keys().next() {
        _ if !own.start.is_empty() => own.start.clone(),
        Some(name) => name.clone(),
        None => "fly".to_owned(),
    };
    for (index, (name, state)) in from.states.iter().enumerate() {
        let mut transitions: Vec<_> =
            state.on.iter().filter(|transition| index > 0 || transition.cost > 0).cloned().collect();
        for transition in &mut transitions {
            if from.states.get_index_of(&transition.go) == Some(0) {
                transition.go.clone_from(&first);
            }
        }
        let list = &mut own.states.entry(if index == 0 { first.clone() } else { name.clone() }).or_default().on;
        transitions.retain(|transition| !list.contains(transition));
        list.extend(transitions);
    }
    ship
}

/// The state machine of a class or a ship of the project.
pub fn behaviour<'a>(project: &'a Project, owner: &Part) -> Option<&'a Class> {
    match owner {
        Part::Named(Folder::Classes, name) => project.classes.get(name).map(|class| &**class),
        Part::Named(Folder::Ships, name) => project.ships.get(name).map(|ship| &ship.behaviour),
        _ => None,
    }
}

/// The project's pattern of this name, or else the built-in one.
pub fn pattern<'a>(project: &'a Project, name: &str) -> Option<&'a Pattern> {
    project.patterns.get(name).or_else(|| builtin().patterns.get(name)).map(|pattern| &**pattern)
}

/// A class or a pattern, built-in ones too, or a ship's behaviour, with all that it inherits.
pub fn resolve<'a>(project: &'a Project, owner: &Part) -> Option<Resolved<'a>> {
    match owner {
        Part::Named(Folder::Classes, name) => project.class(name),
        Part::Named(Folder::Patterns, name) => project.pattern(name),
        _ => behaviour(project, owner).map(|class| project.behaviour(class)),
    }
}

pub fn behaviour_mut<'a>(project: &'a mut Project, owner: &Part) -> Option<&'a mut Class> {
    match owner {
        Part::Named(Folder::Classes, name) => project.classes.get_mut(name).map(|class| &mut **class),
        Part::Named(Folder::Ships, name) => project.ships.get_mut(name).map(|ship| &mut ship.behaviour),
        _ => None,
    }
}

pub fn behaviour_path(owner: &Part) -> Path {
    let is_ship = matches!(owner, Part::Named(Folder::Ships, _));
    [owner.path(), if is_ship { path!["behaviour"] } else { Path::new() }].concat()
}

/// Says why something cannot be given this name.
pub fn check_name(project: &Project, named: &Named, name: &str) -> Result<(), Error> {
    let class = named.owner.as_ref().and_then(|owner| resolve(project, owner));
    let is_read_by_formulas = matches!(named.refers, Refers::Parameter | Refers::Variable);
    if is_read_by_formulas && !formula::is_free_name(name) {
        return Err(Error::invalid("Use letters, digits and _, and no name that formulas have already, such as x."));
    }
    if named.refers == Refers::Class && name != named.name && builtin().classes.contains_key(name) {
        return Err(Error::taken("A built-in class has this name. To change that one, open it and choose Customise."));
    }
    if is_read_by_formulas {
        return check_unused(&formula_names_beside(project, named.owner.as_ref()), &named.name, name);
    }
    check_unused(&known_names(project, class.as_ref(), named.refers), &named.name, name)
}

/// The parameters and variables of all whose formulas can read those of `owner`, or without one, those of the project.
fn formula_names_beside<'a>(project: &'a Project, owner: Option<&Part>) -> Vec<&'a str> {
    let mut names: Vec<&str> = project.settings.variables.keys().map(String::as_str).collect();
    if owner.is_none() {
        names.extend(common_params().keys().map(String::as_str));
    }
    for part in Part::all(project) {
        let Some(scope) = resolve(project, &part) else { continue };
        let reads_them = match owner {
            None => true,
            Some(Part::Named(Folder::Classes, class)) => scope.pattern.is_none() && scope.descends_from(class),
            Some(owner) => *owner == part,
        };
        if reads_them {
            names.extend(scope.variables.keys());
            names.extend(scope.params.iter().filter(|(_, known)| scope.can_set(known)).map(|(name, _)| *name));
        }
    }
    names
}

/// Names that differ only in letter case count as the same, since some file systems cannot tell them apart.
pub fn check_unused(known: &[&str], own: &str, name: &str) -> Result<(), Error> {
    match known.iter().find(|known| **known != own && known.to_lowercase() == name.to_lowercase()) {
        _ if name.trim().is_empty() => Err(Error::invalid("Type a name.")),
        _ if name.len() > LONGEST_NAME => Err(Error::limit("The name is too long.")),
        _ if name.starts_with('$') => Err(Error::invalid("A name cannot start with $, which reads a parameter.")),
        Some(taken) => Err(Error::taken(format!("There already is one called {taken}."))),
        None => Ok(()),
    }
}

/// Removes something. Other uses of it are left as problems, but its place in an order and arrows to a state go too.
pub fn delete(project: &mut Project, named: &Named) {
    let name = named.name.as_str();
    match (named.refers, &named.owner) {
        (Refers::State, Some(owner)) => delete_state(project, owner, name),
        (Refers::Part, Some(owner)) => super::assembly::remove(project, owner, name),
        _ => named.remove(project),
    }
}

fn delete_state(project: &mut Project, owner: &Part, name: &str) {
    if let Some(class) = behaviour_mut(project, owner) {
        let was_card = class.states.shift_remove(name).is_some_and(|state| state.card.is_some());
        let first_card = class.states.iter().find(|(_, state)| state.card.is_some());
        if was_card
            && class.start == name
            && let Some((next, _)) = first_card
        {
            class.start = next.clone();
        }
    }
    // An inherited state that it had replaced takes over its arrows.
    let is_gone = resolve(project, owner).is_some_and(|class| !class.states.contains_key(name));
    if is_gone && let Some(class) = behaviour_mut(project, owner) {
        for transitions in class.states.values_mut().map(|state| &mut state.on).chain([&mut class.any_state]) {
            transitions.retain(|transition| transition.go != name);
        }
        let timeouts = class.states.values_mut().flat_map(|state| &mut state.card).map(|card| &mut card.timeout);
        for state in timeouts.chain([&mut class.start, &mut class.dying]) {
            if *state == name {
                state.clear();
            }
        }
    }
}
