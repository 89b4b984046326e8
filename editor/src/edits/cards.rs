//! Adding and ordering a boss's cards.

use curtain_shared::model::{Action, Card, Class, Condition, Map, Project, State, Transition};
use curtain_shared::part::Part;

use super::parts::{behaviour_mut, resolve};

/// Adds a card after the others, and returns its name. The first makes the class a boss that comes to its cards.
pub fn add(project: &mut Project, owner: &Part) -> Option<String> {
    let resolved = resolve(project, owner)?;
    let count = resolved.cards().count();
    let taken: Map<()> = resolved.states.keys().map(|name| (*name, ())).collect();
    let name = taken.unused_name(&format!("Card {}", count + 1));
    let is_boss = *resolved.params["boss"].value == true.into();
    let start = resolved.states.get_index(resolved.start());
    let idle_start =
        start.filter(|(_, (from, state))| *from == 0 && state.on.is_empty()).map(|(name, _)| (*name).to_owned());
    // A boss with phases of its own comes to its cards when its health runs out.
    let has_phases = is_boss && idle_start.is_none() && start.is_some();

    let class = behaviour_mut(project, owner)?;
    class.states.insert(name.clone(), State { card: Some(Card::default()), ..State::default() });
    if count > 0 || has_phases {
        return Some(name);
    }
    if !is_boss {
        class.values.insert("boss".to_owned(), true.into());
    }
    match idle_start.and_then(|start| class.states.get_mut(&start)) {
        Some(start) => {
            let when = Condition::Any(vec![Condition::Arrived, Condition::After(120.into())]);
            start.on.push(Transition { when, actions: vec![Action::NextCard], ..Transition::default() });
        }
        None => class.start.clone_from(&name),
    }
    Some(name)
}

/// Has two of a class's own cards change places. A class that began with the one begins with the other.
pub fn swap(class: &mut Class, first: &str, second: &str) {
    let (Some(a), Some(b)) = (class.states.get_index_of(first), class.states.get_index_of(second)) else { return };
    class.states.swap_indices(a, b);
    if class.start == first {
        second.clone_into(&mut class.start);
    } else if class.start == second {
        first.clone_into(&mut class.start);
    }
}
