//! What each class can ever do, given the damage that the ships deal and the signals that are sent.

use std::collections::BTreeSet;

use crate::Game;
use crate::game::{Action, Class, Condition, Spawning, State, TOUCH_DAMAGE, Transition, Values};
use crate::math::Rng;

pub struct Abilities<'g> {
    /// The states that it can get to, the first one first.
    pub states: Vec<&'g State>,
    /// The actions that it can run on the way.
    pub actions: Vec<&'g Action>,
    /// It can die or vanish by an action of its own.
    pub ends_itself: bool,
    pub can_be_hurt: bool,
}

/// The sets of damage kinds that can touch an enemy, and of signals that can be sent.
#[derive(Clone, Copy, PartialEq)]
struct Possible {
    kinds: u32,
    signals: u64,
}

/// Those of each of the game's classes.
pub fn abilities(game: &Game) -> Vec<Abilities<'_>> {
    let mut possible = Possible { kinds: arsenal(game), signals: 0 };
    // A shot can make one class send a signal that makes another change side, so this goes on until nothing is new.
    loop {
        let all: Vec<_> = game.classes.iter().map(|class| Abilities::of(class, possible)).collect();
        let before = possible;
        for (class, abilities) in game.classes.iter().zip(&all) {
            for action in &abilities.actions {
                match action {
                    Action::Signal { signal, .. } => possible.signals |= signal,
                    Action::ChangeSide => possible.kinds |= 1 << TOUCH_DAMAGE | kinds_fired(game, class),
                    _ => {}
                }
            }
        }
        if possible == before {
            return all;
        }
    }
}

impl<'g> Abilities<'g> {
    fn of(class: &'g Class, possible: Possible) -> Self {
        let (mut order, mut reached) = (vec![class.start], vec![false; class.states.len()]);
        reached[class.start] = true;
        let (mut states, mut actions) = (Vec::new(), Vec::new());
        let mut transitions: &[Transition] = &class.any_state;
        loop {
            for transition in transitions.iter().filter(|transition| possible.allows(&transition.when)) {
                actions.extend(&transition.actions);
                order.extend(transition.go.filter(|next| !std::mem::replace(&mut reached[*next], true)));
            }
            let Some(state) = order.get(states.len()).map(|index| &class.states[*index]) else { break };
            states.push(state);
            actions.extend(&state.enter);
            transitions = &state.on;
        }
        let vulnerable = |action: &Action| if let Action::Vulnerable(kinds) = action { Some(*kinds) } else { None };
        let at_first = class.states[class.start].enter.iter().rev().find_map(vulnerable).unwrap_or(u32::MAX);
        let ever = actions.iter().copied().filter_map(vulnerable).fold(at_first, |all, kinds| all | kinds);
        let ends_itself = actions.iter().any(|action| matches!(action, Action::Die | Action::Vanish));
        actions.extend(&class.on_death);
        actions.extend(class.dying.into_iter().flat_map(|state| &class.states[state].enter));
        Self { states, actions, ends_itself, can_be_hurt: ever & possible.kinds != 0 }
    }
}

impl Possible {
    fn allows(self, condition: &Condition) -> bool {
        match condition {
            Condition::HitBy(kinds) => kinds & self.kinds != 0,
            Condition::Heard(signal) => signal & self.signals != 0,
            Condition::All(inner) => inner.iter().all(|one| self.allows(one)),
            Condition::Any(inner) => inner.iter().any(|one| self.allows(one)),
            _ => true,
        }
    }
}

/// The damage kinds of every ship, its bomb, and whatever those summon.
fn arsenal(game: &Game) -> u32 {
    let mut pending: Vec<_> = game.ships.iter().flat_map(|ship| [Some(ship.recipe), ship.bomb]).flatten().collect();
    let (mut seen, mut values, mut kinds) = (BTreeSet::new(), Values::default(), 0);
    while let Some(recipe) = pending.pop() {
        if seen.insert(recipe) {
            values.evaluate(game, &game.recipes[recipe], Spawning::default(), &mut Rng(0));
            let class = game.class_of(recipe);
            kinds |= kinds_fired(game, class) | u32::from(values.is_on(game.common.touch_damage)) << TOUCH_DAMAGE;
            pending.extend(class.actions().filter_map(|action| summoned(action, &values)));
        }
    }
    kinds
}

fn kinds_fired(game: &Game, class: &Class) -> u32 {
    let with_splits = |first| {
        std::iter::successors(Some(first), |bullet: &&crate::game::Bullet| Some(&game.splits[bullet.then?].bullet))
    };
    class.all_emitters().flat_map(|emitter| with_splits(&emitter.bullet)).fold(0, |set, bullet| set | 1 << bullet.kind)
}

/// The recipe that an action summons.
pub fn summoned(action: &Action, values: &Values) -> Option<usize> {
    let Action::Summon { recipes, class, count, .. } = action else { return None };
    Some(recipes + values.index(*class)?).filter(|_| values.get(*count) >= 1.0)
}
