//! What each class can ever do, given the damage that the ships deal and the signals that are sent.

use std::collections::BTreeSet;

use crate::Game;
use crate::game::{
    Action, Class, ClassId, Condition, DamageKinds, Number, Op, Recipe, RecipeId, Signals, StateId, Term, Transition,
};

pub struct Abilities<'g> {
    /// The states that it can get to, the first one first.
    pub states: Vec<StateId>,
    /// The actions that it can run on the way.
    pub actions: Vec<&'g Action>,
    /// It can die or vanish by an action of its own.
    pub ends_itself: bool,
    pub can_be_hurt: bool,
}

/// The damage kinds that can touch an enemy, and the signals that can be sent.
#[derive(Clone, Copy, PartialEq)]
struct Possible {
    kinds: DamageKinds,
    signals: Signals,
}

/// Those of each of the game's classes.
pub fn abilities(game: &Game) -> Vec<Abilities<'_>> {
    let fired = kinds_fired(game);
    let sent_by_steps =
        game.ops.iter().filter_map(|op| if let Op::Signal { signal, .. } = op { Some(*signal) } else { None });
    let mut possible =
        Possible { kinds: arsenal(game, &fired), signals: sent_by_steps.fold(Signals::NONE, |all, one| all | one) };
    for action in game.actions_of_rules() {
        match action {
            Action::Signal { signal, .. } => possible.signals |= *signal,
            // Like a class that runs a pattern, they count as firing all that belongs to no class.
            Action::Fire(_) | Action::Run(_) => {
                possible.kinds |= game
                    .volleys
                    .iter()
                    .filter(|it| it.class.is_none())
                    .fold(DamageKinds::NONE, |all, it| all | it.bullet.kind);
            }
            _ => {}
        }
    }
    // A shot can make one class send a signal that makes another change side, so this goes on until nothing is new.
    loop {
        let all: Vec<_> = game.classes.iter().map(|class| Abilities::of(class, possible)).collect();
        let before = possible;
        for (abilities, fired) in all.iter().zip(&fired) {
            for action in &abilities.actions {
                match action {
                    Action::Signal { signal, .. } => possible.signals |= *signal,
                    Action::ChangeSide => possible.kinds |= DamageKinds::TOUCH | *fired,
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
        let mut states = vec![class.start];
        let mut is_reached = vec![false; class.states.len()];
        is_reached[class.start.index()] = true;
        let mut actions = Vec::new();
        // Running out of health leads to the cards, if nothing else does.
        let cards = || class.cards.iter().filter_map(|state| Some((*state, class.states[*state].card.as_deref()?)));
        for (state, card) in cards() {
            actions.extend(card.actions());
            for state in [Some(state), Some(card.lead_in), card.timeout].into_iter().flatten() {
                if !std::mem::replace(&mut is_reached[state.index()], true) {
                    states.push(state);
                }
            }
        }
        let mut transitions: &[Transition] = &class.any_state;
        for visited in 0.. {
            for transition in transitions.iter().filter(|transition| possible.allows(&transition.when)) {
                actions.extend(&transition.actions);
                if let Some(next) = transition.go
                    && !is_reached[next.index()]
                {
                    is_reached[next.index()] = true;
                    states.push(next);
                }
            }
            let Some(state) = states.get(visited).map(|state| &class.states[*state]) else { break };
            actions.extend(&state.enter);
            transitions = &state.on;
        }
        let vulnerable = |action: &Action| if let Action::Vulnerable(kinds) = action { Some(*kinds) } else { None };
        let at_first = class.states[class.start].enter.iter().rev().find_map(vulnerable).unwrap_or(DamageKinds::ALL);
        let ever = actions.iter().copied().filter_map(vulnerable).fold(at_first, |all, kinds| all | kinds);
        let ends_itself = actions.iter().any(|action| matches!(action, Action::Die | Action::Vanish))
            || cards().next_back().is_some_and(|(_, last)| last.time != Number::ZERO && last.timeout.is_none());
        actions.extend(&class.on_death);
        actions.extend(class.dying.into_iter().flat_map(|state| &class.states[state].enter));
        Self { states, actions, ends_itself, can_be_hurt: ever.meets(possible.kinds) }
    }

    /// The recipes that it can summon.
    pub fn summons(&self, recipe: &Recipe) -> impl Iterator<Item = RecipeId> {
        self.actions.iter().filter_map(|action| summoned(action, recipe))
    }
}

impl Possible {
    fn allows(self, condition: &Condition) -> bool {
        match condition {
            Condition::HitBy(kinds) => kinds.meets(self.kinds),
            Condition::Heard(signal) => signal.meets(self.signals),
            Condition::All(inner) => inner.iter().all(|one| self.allows(one)),
            Condition::Any(inner) => inner.iter().any(|one| self.allows(one)),
            _ => true,
        }
    }
}

/// The damage kinds of every ship, its bomb, and whatever those summon or carry.
fn arsenal(game: &Game, fired: &[DamageKinds]) -> DamageKinds {
    let mut pending: Vec<_> = game.ships.iter().flat_map(|ship| [Some(ship.recipe), ship.bomb]).flatten().collect();
    for ship in &game.ships {
        pending.extend(game.actions_of_rules().filter_map(|action| summoned(action, &game.recipes[ship.recipe])));
    }
    let mut seen = BTreeSet::new();
    let mut kinds = DamageKinds::NONE;
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        let recipe = &game.recipes[id];
        kinds |= fired[recipe.class.index()];
        if !is_surely_zero(game.common.touch_damage, recipe) {
            kinds |= DamageKinds::TOUCH;
        }
        pending.extend(game.class_of(id).actions().filter_map(|action| summoned(action, recipe)));
        pending.extend(game.class_of(id).parts.iter().filter_map(|part| part.what.recipe(recipe)));
    }
    kinds
}

/// The damage kinds that each class fires. One that runs any pattern counts as firing those of all patterns.
fn kinds_fired(game: &Game) -> Vec<DamageKinds> {
    let mut of_patterns = DamageKinds::NONE;
    let mut of_classes = vec![DamageKinds::NONE; game.classes.len()];
    for volley in &game.volleys {
        *volley.class.map_or(&mut of_patterns, |class: ClassId| &mut of_classes[class.index()]) |= volley.bullet.kind;
    }
    let calls = game.ops.iter().any(|op| matches!(op, Op::Call(_)));
    for (class, kinds) in game.classes.iter().zip(&mut of_classes) {
        let has_steps = || class.all_emitters().any(|emitter| game.volleys[emitter.volley].bullet.steps.is_some());
        if class.all_patterns().next().is_some() || calls && has_steps() {
            *kinds |= of_patterns;
        }
    }
    of_classes
}

fn summoned(action: &Action, summoner: &Recipe) -> Option<RecipeId> {
    let Action::Summon { what, count, .. } = action else { return None };
    if is_surely_zero(*count, summoner) { None } else { what.recipe(summoner) }
}

fn is_surely_zero(number: Number, recipe: &Recipe) -> bool {
    match number {
        Number::Constant(value) => value == 0.0,
        Number::Slot(slot) => matches!(recipe.terms.get(slot.0), Some(Term::Constant(datum)) if datum.number() == 0.0),
        Number::Local(_) | Number::Formula(_) => false,
    }
}
