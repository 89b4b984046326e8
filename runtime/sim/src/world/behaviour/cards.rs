//! A boss's cards: going from one to the next, and their health, time and bonus.

use super::Turn;
use crate::Game;
use crate::game::{Card, StateId, Trigger};
use crate::math::Time;
use crate::world::happenings::Subject;
use crate::world::scope::Scope;
use crate::world::{Actor, Cue, EffectKind, PlayedCard, Sound};

/// The card that an actor has come to.
#[derive(Clone, Copy, Debug)]
pub struct Bout {
    /// The state that is the card. Its transitions can lead to others, in which the card goes on.
    pub card: StateId,
    pub phase: BoutPhase,
    /// The time in this phase so far.
    pub time: Time,
    /// The tick in which this phase began.
    since: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoutPhase {
    /// The boss flies to where the card begins.
    Coming,
    Running,
    Over,
}

/// Why a card ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Beaten,
    OutOfTime,
    /// An action or a transition has left it.
    Left,
}

impl Actor {
    /// The card that is coming or running.
    pub fn card<'g>(&self, game: &'g Game) -> Option<(Bout, &'g Card)> {
        let bout = self.bout.filter(|bout| bout.phase != BoutPhase::Over)?;
        Some((bout, self.class(game).states[bout.card].card.as_deref()?))
    }

    /// The cards after the one that it has come to.
    pub fn cards_to_come<'g>(&self, game: &'g Game) -> &'g [StateId] {
        let cards = &self.class(game).cards;
        &cards[self.bout.map_or(0, |bout| cards.partition_point(|card| *card <= bout.card))..]
    }
}

impl Bout {
    /// The ticks until it ends by itself, if it has a limit.
    pub(in crate::world) fn time_left(self, card: &Card, scope: &mut Scope) -> Option<f32> {
        let limit = Time::of(scope.get(card.time));
        let used = if self.phase == BoutPhase::Running { self.time } else { Time::ZERO };
        (limit > Time::ZERO).then(|| (limit - used).ticks())
    }

    /// What capturing it would score now. `None` once a death or a bomb has lost the bonus.
    pub(in crate::world) fn bonus(self, card: &Card, scope: &mut Scope) -> Option<u64> {
        let last_slip = scope.ship.died_at.max(scope.ship.bombed_at);
        if self.phase == BoutPhase::Running && last_slip > Some(self.since) {
            return None;
        }
        let mut share = 1.0;
        if let Some(left) = self.time_left(card, scope)
            && !card.survival
        {
            let least = scope.exact(card.least_bonus).clamp(0.0, 1.0);
            share = least + (1.0 - least) * f64::from(left) / scope.exact(card.time);
        }
        Some((scope.exact(card.bonus) * share).round() as u64)
    }
}

impl Turn<'_, '_> {
    /// Ends a card whose health or time has run out. Without any card left, no health means death.
    pub(super) fn check_health_and_time(&mut self) {
        if self.actor.life.dying {
            return;
        }
        if self.actor.health.hp <= 0.0 {
            self.end_card(Ending::Beaten);
            return self.next_card();
        }
        let Some((mut bout, card)) = self.actor.card(self.tick.game) else { return };
        bout.time += self.pace;
        self.actor.bout = Some(bout);
        if bout.phase == BoutPhase::Running && self.evaluate(|scope| bout.time_left(card, scope)) == Some(0.0) {
            self.end_card(Ending::OutOfTime);
            match card.timeout {
                Some(state) if !self.actor.life.dying => self.enter(state, Time::ZERO),
                _ => self.next_card(),
            }
        }
    }

    /// Ends a card that is running, with no bonus.
    pub(super) fn leave_card(&mut self) {
        self.end_card(Ending::Left);
    }

    /// Among a card's own last actions this does nothing, as the next card is about to begin anyway.
    pub(super) fn skip_card(&mut self) {
        if self.actor.bout.is_some_and(|bout| bout.phase == BoutPhase::Over && bout.since == self.tick.number) {
            return;
        }
        self.leave_card();
        self.next_card();
    }

    /// After the last one, it is destroyed.
    fn next_card(&mut self) {
        if self.actor.life.dying || self.actor.life.gone {
            return;
        }
        match self.actor.cards_to_come(self.tick.game).first() {
            Some(card) => self.enter(*card, Time::ZERO),
            None => self.destroy(),
        }
    }

    /// The state to enter for the one that is asked for. The way into a card is through its lead-in.
    pub(super) fn through_cards(&mut self, state: StateId) -> StateId {
        let Some(card) = self.actor.class(self.tick.game).states[state].card.as_deref() else { return state };
        if self.actor.life.dying {
            return state;
        }
        match self.actor.bout.filter(|bout| bout.card == state).map(|bout| bout.phase) {
            Some(BoutPhase::Running) => {}
            Some(BoutPhase::Coming) => {
                self.set_phase(state, BoutPhase::Running);
                self.actor.health.is_spared = card.survival;
                self.tick.results.cards_played += 1;
                self.announce_card(state, Cue::CardBegan);
            }
            Some(BoutPhase::Over) | None => {
                self.leave_card();
                self.set_phase(state, BoutPhase::Coming);
                let hp = self.evaluate(|scope| scope.get(card.hp));
                self.actor.health.fill(hp);
                self.actor.health.is_spared = true;
                return card.lead_in;
            }
        }
        state
    }

    fn end_card(&mut self, ending: Ending) {
        let Some((bout, card)) = self.actor.card(self.tick.game) else { return };
        self.set_phase(bout.card, BoutPhase::Over);
        self.actor.health.is_spared = false;
        if bout.phase != BoutPhase::Running {
            return;
        }
        let is_won = ending == if card.survival { Ending::OutOfTime } else { Ending::Beaten };
        let bonus = if is_won { self.evaluate(|scope| bout.bonus(card, scope)) } else { None };
        self.announce_card(bout.card, |card| Cue::CardEnded { card, captured: bonus.is_some() });
        self.tick.play(Sound::Explosion);
        if self.evaluate(|scope| scope.get(card.bonus)) > 0.0 {
            self.tick.show(EffectKind::CardEnd(bonus), self.actor.position);
        }
        self.run_actions(&card.on_end);
        if let Some(bonus) = bonus {
            self.tick.results.cards_captured += 1;
            self.tick.add_score(bonus);
            self.tick.happen(Trigger::Capture, Subject::of_enemy(self.actor, bonus as f32));
            self.run_actions(&card.on_capture);
        }
    }

    fn set_phase(&mut self, card: StateId, phase: BoutPhase) {
        self.actor.bout = Some(Bout { card, phase, time: Time::ZERO, since: self.tick.number });
    }

    fn announce_card(&mut self, state: StateId, cue: impl FnOnce(PlayedCard) -> Cue) {
        if let Some(event) = self.actor.kin.generator {
            self.tick.announce(cue(PlayedCard { event, class: self.actor.machine.class, state }));
        }
    }
}
