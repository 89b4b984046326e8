//! Adding and ordering a boss's cards.

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Action, Card, Class, Condition, Map, Mover, Project, State, Transition};
use curtain_shared::part::Part;

use super::parts::{behaviour_mut, resolve};

/// Adds a card after the others, and returns its name. The first makes the class a boss that comes to its cards.
pub fn add(project: &mut Project, owner: &Part) -> Option<String> {
    let resolved = resolve(project, owner)?;
    let count = resolved.cards().count();
    let taken: Map<()> = resolved.states.keys().map(|name| (*name, ())).collect();
    let name = taken.unused_name(&format!("Card {}", count + 1));
    let way_in = WayIn::of(&resolved);
    let is_boss = *resolved.params["boss"].value == true.into();

    let class = behaviour_mut(project, owner)?;
    if count == 0 {
        if !is_boss {
            class.values.insert("boss".to_owned(), true.into());
        }
        match way_in {
            WayIn::InPlaceOfStart => {
                class.states.clear();
                class.start.clear();
            }
            WayIn::AfterStart(start) => {
                let when = Condition::Any(vec![Condition::Arrived, Condition::After(120.into())]);
                let transition = Transition { when, actions: vec![Action::NextCard], ..Transition::default() };
                class.states.get_mut(&start)?.on.push(transition);
            }
            WayIn::AfterPhases if is_boss => {}
            WayIn::AfterPhases => class.start.clone_from(&name),
        }
    }
    class.states.insert(name.clone(), State { card: Some(Card::default()), ..State::default() });
    if !resolve(project, owner)?.relevant_params().contains(&"hp") {
        behaviour_mut(project, owner)?.values.shift_remove("hp");
    }
    Some(name)
}

/// How a class comes to its first card.
enum WayIn {
    /// It has done nothing but fly in, which a card does by itself.
    InPlaceOfStart,
    /// This state, its first, has had no way out.
    AfterStart(String),
    /// A boss goes through its states until its health runs out. Any other class begins at the card.
    AfterPhases,
}

impl WayIn {
    fn of(class: &Resolved) -> Self {
        let Some((name, &(from, start))) = class.states.get_index(class.start()) else { return Self::InPlaceOfStart };
        if from > 0 || !start.on.is_empty() {
            return Self::AfterPhases;
        }
        let only_moves = *start == State { mover: start.mover.clone(), at: start.at, ..State::default() };
        let flies_in = matches!(start.mover, Mover::ToPoint { .. });
        if only_moves && flies_in && class.states.len() == 1 && class.any_state().next().is_none() {
            return Self::InPlaceOfStart;
        }
        Self::AfterStart((*name).to_owned())
    }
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
