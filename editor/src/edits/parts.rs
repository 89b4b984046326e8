//! Finding the project's classes, ships and patterns, and deleting what has a name.

use curtain_shared::builtin::builtin;
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Class, Pattern, Project};
use curtain_shared::part::{Folder, Part};
use curtain_shared::path;
use curtain_shared::reflect::{Path, Refers};
use curtain_shared::uses::Named;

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
