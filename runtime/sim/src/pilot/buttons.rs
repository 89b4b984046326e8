//! The buttons that get the most out of a ship: holding, tapping, or charging up and letting go.

use curtain_shared::model::Button;

use crate::game::{Condition, DamageKinds, Game, Only, Transition, Trigger};
use crate::input::Buttons;
use crate::world::{Actor, World};

/// What the transitions of a ship and of its parts wait for from one button.
#[derive(Default)]
struct Uses {
    /// Some wait for a press or a release.
    wants_taps: bool,
    has_free_press: bool,
    /// The highest cost of a release that holding the button can pay for.
    release_at: u32,
}

#[derive(PartialEq)]
enum Edge {
    Press,
    Release,
}

pub fn trigger(game: &Game, world: &World) -> Buttons {
    let shoots = should_hold(game, world, Button::Shoot);
    Buttons::default().with(Button::Shoot, shoots).with(Button::Special, should_hold_special(game, world))
}

fn should_hold_special(game: &Game, world: &World) -> bool {
    // A rule that waits for the special, such as a hyper, decides for itself whether the time has come.
    let mut reactions = game.rulebook.reactions_to(Trigger::Tick).iter();
    let is_awaited = reactions.any(|it| it.only == Only::Pressed(Button::Special) && it.holds_in(world.stage));
    if is_awaited && world.tick % 60 < 2 {
        return world.tick % 60 == 1;
    }
    let needs_special = |enemy: &Actor| enemy.health.vulnerable != DamageKinds::ALL && enemy.life.seen;
    world.enemies().any(needs_special) && should_hold(game, world, Button::Special)
}

fn should_hold(game: &Game, world: &World, button: Button) -> bool {
    let uses = Uses::of(game, world, button);
    if !uses.wants_taps {
        return true;
    }
    // Taps deal with frail enemies sooner than a charged shot does.
    if uses.release_at == 0 || uses.has_free_press && are_all_frail(world) {
        return world.tick % 8 < 4;
    }
    !world.player.held.has(button) || world.player.charge.points < uses.release_at
}

fn are_all_frail(world: &World) -> bool {
    let is_frail = |enemy: &Actor| enemy.health.hp <= 3.0 && enemy.health.vulnerable == DamageKinds::ALL;
    world.enemies().next().is_some() && world.enemies().all(is_frail)
}

impl Uses {
    fn of(game: &Game, world: &World, button: Button) -> Self {
        let most_charge = match world.player.charge.rules {
            Some(rules) if rules.from_holding && button == Button::Shoot => rules.limit,
            _ => 0,
        };
        let mut uses = Self::default();
        uses.add_those_of(game, &world.ship, button, most_charge);
        if world.actors.has_had_parts {
            for part in world.actors.iter().filter(|actor| actor.hull().is_ship()) {
                uses.add_those_of(game, part, button, most_charge);
            }
        }
        uses
    }

    fn add_those_of(&mut self, game: &Game, actor: &Actor, button: Button, most_charge: u32) {
        for transition in actor.class(game).any_state.iter().chain(&actor.state(game).on) {
            let Some(edge) = awaited_edge(transition, button) else { continue };
            self.wants_taps = true;
            self.has_free_press |= edge == Edge::Press && transition.cost == 0;
            if edge == Edge::Release && transition.cost <= most_charge {
                self.release_at = self.release_at.max(transition.cost);
            }
        }
    }
}

fn awaited_edge(transition: &Transition, button: Button) -> Option<Edge> {
    transition.find(|when| match *when {
        Condition::Pressed(which) if which == button => Some(Edge::Press),
        Condition::Released(which) if which == button => Some(Edge::Release),
        _ => None,
    })
}
