//! The moments of a tick at which the game's rules have their say.

use curtain_shared::model::Lasts;

use super::Systems;
use crate::game::Trigger;
use crate::math::Time;
use crate::world::happenings::Subject;
use crate::world::{Outcome, items};

const LONGEST_GLEANING: Time = Time::whole(300);

impl Systems<'_> {
    /// Runs the reactions to all that has happened, in its order, and to all that those set off.
    #[inline]
    pub fn react(&mut self) {
        self.flight().take_gifts();
        if !self.tick.happenings.is_empty() {
            self.react_to_happenings();
        }
    }

    #[inline(never)]
    fn react_to_happenings(&mut self) {
        let mut next = 0;
        while let Some(&happening) = self.tick.happenings.get(next) {
            next += 1;
            self.ships_turn(Some(happening));
            if !self.tick.gifts.is_empty() {
                self.flight().take_gifts();
            }
            if happening.trigger == Trigger::Death {
                self.restart_variables_of_life();
            }
        }
        self.tick.happenings.clear();
    }

    pub fn react_to_start(&mut self) {
        if self.tick.number == 1 {
            self.react_to(Trigger::StageStart);
        }
    }

    pub fn react_to_time(&mut self) {
        self.react_to(Trigger::Tick);
    }

    fn react_to(&mut self, trigger: Trigger) {
        self.tick.happen(trigger, Subject::at(self.ship.position));
        self.react();
    }

    fn restart_variables_of_life(&mut self) {
        for (index, variable) in self.tick.game.project.settings.variables.values().enumerate() {
            if variable.lasts == Lasts::Life {
                self.tick.set_variable(index, variable.initial);
            }
        }
    }

    pub(super) fn decide_outcome(&mut self) {
        let is_cleared = self.scroll.generators_left == 0 && self.player.has_control();
        if self.player.lives == 0 {
            self.tick.results.outcome = Outcome::Lost;
        } else if is_cleared && !self.waits_for_items() {
            self.tick.results.outcome = Outcome::Won;
            self.react_to(Trigger::StageWon);
            self.player.earn_lives(&mut self.tick);
        }
    }

    /// The wait has an end, since a rule could drop new items for ever.
    fn waits_for_items(&mut self) -> bool {
        self.player.gleaning += self.tick.pace.world;
        self.player.gleaning < LONGEST_GLEANING && items::call_in_last(&self.tick, self.items)
    }
}
