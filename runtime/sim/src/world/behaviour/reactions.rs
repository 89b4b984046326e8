//! Runs rules and items. The ship does that, standing for a moment where the happening was.

use super::Turn;
use crate::game::{ItemId, Only, Reaction, Trigger};
use crate::world::happenings::Happening;
use crate::world::{EffectKind, Sound};

impl Turn<'_, '_> {
    pub(super) fn react(&mut self, Happening { trigger, subject }: Happening) {
        let own_place = std::mem::replace(&mut self.actor.position, subject.at);
        self.tick.subject = subject;
        if let (Trigger::Collect, Some(item)) = (trigger, subject.item) {
            self.collect(item);
        }
        for reaction in self.tick.game.rulebook.reactions_to(trigger) {
            if !self.tick.budget.spend(1) {
                break;
            }
            if self.is_meant(reaction) && self.holds(&reaction.when) {
                self.run_actions(&reaction.actions);
            }
        }
        self.tick.subject.enemy = None;
        self.actor.position = own_place;
    }

    fn is_meant(&mut self, reaction: &Reaction) -> bool {
        let tick = &mut *self.tick;
        let is_its_kind = match reaction.only {
            Only::Any => true,
            Only::Item(item) => tick.subject.item == Some(item),
            Only::Every(period) => tick.clock.in_periods(period).1 < tick.pace.world,
            Only::Pressed(button) => tick.ship.has_pressed(button),
            Only::Heard(signal) => {
                let mut letters = tick.budget.metered(tick.letters.iter());
                letters.any(|letter| letter.signal.meets(signal) && letter.reaches(self.actor))
            }
        };
        is_its_kind && reaction.holds_in(tick.stage_id)
    }

    fn collect(&mut self, item: ItemId) {
        let item = &self.tick.game.items[item];
        let (score, sound) = self.evaluate(|scope| (scope.exact(item.score).max(0.0), scope.choose(item.sound)));
        self.tick.subject.score = score as f32;
        self.tick.award(score, self.actor.position);
        self.run_actions(&item.on_collect);
        // Hundreds can arrive in one tick, and one ring shows as much as they all would.
        if self.tick.play(sound.map_or(Sound::Pickup, Sound::Own)) {
            self.tick.show(EffectKind::Pickup, self.actor.position);
        }
    }
}
