//! Mistakes in the state machines of classes and ships.

use std::collections::BTreeSet;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Action, Button, Charge, Condition, Emitter, Rank, Spend, State, Transition};
use curtain_shared::path;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{Path, Reflect};

use crate::{Game, game};

/// A class or a ship's behaviour.
struct Machine<'a> {
    class: Resolved<'a>,
    path: Path,
    charge: Option<Charge>,
}

pub fn lint(game: &Game) -> Vec<Problem> {
    let project = &game.project;
    let mut problems = Vec::new();
    let class = |name: &String| {
        Some(Machine { class: project.class(name)?, path: path!["classes", name.as_str()], charge: None })
    };
    let mut machines: Vec<_> = project.classes.keys().filter_map(class).collect();
    for ship in &game.ships {
        let behaviour = project.behaviour(&project.ships[&ship.name].behaviour);
        let machine =
            Machine { class: behaviour, path: path!["ships", ship.name.as_str(), "behaviour"], charge: ship.charge };
        machine.lint_costs(&ship.name, &mut problems);
        problems.extend(unarmed_ranks(game, ship, &machine.path));
        machines.push(machine);
    }
    machines.retain(|machine| !machine.class.is_too_large());

    // A state counts as reached if any class that inherits it gets there.
    let reached: BTreeSet<_> = machines.iter().flat_map(Machine::reached_states).collect();
    for machine in &machines {
        for (name, state) in machine.class.class().states.iter() {
            if !reached.contains(&std::ptr::from_ref(state)) {
                let text = format!("Nothing leads to the state {name:?}. Add a transition to it, or remove it.");
                problems.push(Problem::warning(machine.at(path!["states", name.as_str()]), text));
            }
        }
        machine.lint_dying(&mut problems);
        machine.lint_hidden_transitions(&mut problems);
    }
    if !game.ships.iter().any(|ship| ship.unlocked) {
        let path = game.ships.first().map_or_else(Path::new, |ship| path!["ships", ship.name.as_str(), "unlocked"]);
        problems.push(Problem::warning(
            path,
            "No ship is unlocked, so every stage is lost at once. Unlock one, or add one.",
        ));
    }
    problems
}

fn unarmed_ranks(game: &Game, ship: &game::Ship, path: &Path) -> Option<Problem> {
    let class = game.class_of(ship.recipe);
    let is_armed = |rank| class.all_emitters().any(|e| e.fires_at(rank) && e.button != Some(Button::Special));
    let unarmed: Vec<_> = Rank::ALL.into_iter().filter(|rank| !is_armed(*rank)).map(Rank::letter).collect();
    // Its patterns, its parts, or what it summons, may do its shooting for it.
    let has_help = class.all_patterns().next().is_some() || !class.parts.is_empty();
    if unarmed.is_empty() || has_help || class.actions().any(|action| matches!(action, game::Action::Summon { .. })) {
        return None;
    }
    let name = &ship.name;
    let ranks = unarmed.join(", ");
    let text = format!("The ship {name:?} has no emitter at Power {ranks}. Add that to the ranks of an emitter.");
    Some(Problem::warning(path.clone(), text))
}

impl Machine<'_> {
    fn at(&self, below: Path) -> Path {
        [self.path.clone(), below].concat()
    }

    /// The states that can follow from some, with those, by index.
    fn follow(&self, mut pending: Vec<usize>) -> BTreeSet<usize> {
        let states = &self.class.states;
        let mut reached = BTreeSet::new();
        while let Some(index) = pending.pop() {
            if let Some((_, (_, state))) = states.get_index(index)
                && reached.insert(index)
            {
                pending.extend(state.on.iter().filter_map(|transition| states.get_index_of(transition.go.as_str())));
            }
        }
        reached
    }

    fn reached_states(&self) -> impl Iterator<Item = *const State> {
        let class = &self.class;
        let from_any = class.any_state().filter_map(|transition| class.states.get_index_of(transition.go.as_str()));
        let of_cards = class.cards().flat_map(|(name, card)| [name, &card.timeout]);
        let of_cards = of_cards.filter_map(|name| class.states.get_index_of(name));
        let reached = self.follow(from_any.chain(of_cards).chain([class.start()]).chain(class.dying()).collect());
        reached.into_iter().map(|index| std::ptr::from_ref(class.states[index].1))
    }

    fn lint_dying(&self, problems: &mut Vec<Problem>) {
        if self.class.class().dying.is_empty() {
            return;
        }
        let Some(dying) = self.class.dying() else { return };
        let states = self.follow(vec![dying]).into_iter().map(|index| self.class.states[index].1);
        let mut actions = states.flat_map(|state| state.on.iter().flat_map(|t| &t.actions).chain(&state.enter));
        // A pattern may end with a Vanish step.
        let has_patterns =
            self.follow(vec![dying]).into_iter().any(|index| !self.class.states[index].1.patterns.is_empty());
        if !has_patterns && !actions.any(|action| matches!(action, Action::Die | Action::Vanish)) {
            let text = "No Die action follows the dying state, so the enemy may hold the stage for ever. Add one.";
            problems.push(Problem::warning(self.at(path!["dying"]), text));
        }
    }

    fn lint_hidden_transitions(&self, problems: &mut Vec<Problem>) {
        let spend = self.charge.map_or(Spend::Exact, |charge| charge.spend);
        let class = self.class.class();
        let own = class.states.iter().map(|(name, state)| (path!["states", name.as_str(), "on"], &state.on));
        for (place, list) in own.chain([(path!["any_state"], &class.any_state)]) {
            // A transition for any state is passed over in the state that it leads to.
            let is_tried = |earlier: &Transition, later: &Transition| {
                place.len() > 1 || earlier.go.is_empty() || earlier.go == later.go
            };
            for (index, later) in list.iter().enumerate() {
                let hides = |earlier: &Transition| is_tried(earlier, later) && hides(earlier, later, spend);
                if let Some(earlier) = list[..index].iter().position(hides) {
                    let text = format!(
                        "This transition is never taken: number {} has the same condition, and is always taken first. \
                         Put the one that costs more first.",
                        earlier + 1
                    );
                    problems.push(Problem::warning(self.at([place.clone(), path![index]].concat()), text));
                }
            }
        }
    }

    fn lint_costs(&self, ship: &str, problems: &mut Vec<Problem>) {
        let mut check = |cost: u32, path: &Path| {
            let text = match self.charge {
                _ if cost == 0 => return,
                Some(charge) if charge.spend.pay(charge.limit, cost).is_some() => return,
                Some(Charge { limit, .. }) => format!("its limit is {limit}. Lower the cost, or raise the limit"),
                None => "it has no charge. Give it one, or set the cost to 0".to_owned(),
            };
            problems.push(Problem::warning(path.clone(), format!("The ship {ship:?} can never pay {cost}: {text}.")));
        };
        each_cost(self.class.class(), &mut self.path.clone(), &mut check);
        let extends = self.at(path!["extends"]);
        for ancestor in &self.class.lineage[1..] {
            each_cost(ancestor.class, &mut Path::new(), &mut |cost, _| check(cost, &extends));
        }
    }
}

fn hides(earlier: &Transition, later: &Transition, spend: Spend) -> bool {
    fn is_by_chance(condition: &Condition) -> bool {
        match condition {
            Condition::All(inner) | Condition::Any(inner) => inner.iter().any(is_by_chance),
            Condition::Not(inner) => is_by_chance(inner),
            _ => matches!(condition, Condition::Chance(_)),
        }
    }
    let least_to_pay = |cost: u32| if spend == Spend::NearestPartial { cost.min(1) } else { cost };
    !earlier.once
        && least_to_pay(earlier.cost) <= least_to_pay(later.cost)
        && earlier.when == later.when
        && !is_by_chance(&earlier.when)
}

/// Visits the cost of every transition and emitter in a value, with the path to it.
fn each_cost(value: &dyn Reflect, path: &mut Path, visit: &mut dyn FnMut(u32, &Path)) {
    let cost = value.downcast::<Transition>().map(|t| t.cost).or_else(|| value.downcast::<Emitter>().map(|e| e.cost));
    if let Some(cost) = cost {
        visit(cost, &[path.clone(), path!["cost"]].concat());
    }
    for index in (0..value.child_count()).filter(|index| value.child(*index).child_count() > 0) {
        let depth = path.len();
        path.extend(value.step(index).map(|step| step.to_static()));
        each_cost(value.child(index), path, visit);
        path.truncate(depth);
    }
}
