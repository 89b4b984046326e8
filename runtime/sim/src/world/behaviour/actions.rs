//! What happens once.

use super::Turn;
use crate::game::{Action, Cancelled, ItemId, Number, Offset, Summoned, Target};
use crate::math::{Rng, Vec2};
use crate::world::actor::{Birth, Kin, Newcomer, Spawning};
use crate::world::cancel::{Cancel, Reach};
use crate::world::{Cue, Side, Sound, items};

impl Turn<'_, '_> {
    pub(super) fn run_actions(&mut self, actions: &[Action]) {
        for action in actions {
            if !self.tick.budget.spend(1) {
                return;
            }
            self.run_action(action);
        }
    }

    fn run_action(&mut self, action: &Action) {
        let is_ship = self.actor.id.is_ship();
        match action {
            Action::Fire(emitter) => self.fire_once(emitter),
            Action::Run(used) => self.start_free_pattern(*used),
            Action::Set(assignment) => {
                let value = assignment.range.limit(self.evaluate(|scope| scope.exact(assignment.value)));
                match assignment.target {
                    Target::Variable(index) => self.actor.memory.variables[index] = value,
                    Target::GameVariable(index) => self.tick.variables[index] = value,
                    // Only steps have these, and checking reports an action that sets one.
                    Target::Local(_) | Target::LastDirection | Target::LastSpeed => {}
                }
            }
            Action::Summon { what, count, offset } => self.summon(*what, *count, *offset),
            Action::Signal { signal, to } => self.tick.send(*signal, *to, self.actor),
            Action::Cancel { bullets, into } => self.cancel(*bullets, *into),
            Action::Vulnerable(kinds) => self.actor.health.vulnerable = *kinds,
            Action::Drop(item) => items::drop(self.tick, self.items, *item, 1, self.actor.position),
            Action::PullItems => items::pull_all(self.tick, self.items),
            Action::Score(points) => {
                let points = self.evaluate(|scope| scope.exact(*points));
                self.tick.award(points, self.actor.position);
            }
            Action::Give { what, amount } => {
                let amount = self.evaluate(|scope| scope.get(*amount));
                self.tick.gifts.push((*what, amount.round() as i32));
            }
            Action::SlowTime => self.tick.start_slow_time(),
            Action::Sound(sound) => {
                if let Some(sound) = self.evaluate(|scope| scope.choose(*sound)) {
                    self.tick.play(Sound::Own(sound));
                }
            }
            Action::Say(message) => self.tick.announce(Cue::Message(*message)),
            Action::SetHome => self.actor.motion.home = self.actor.position,
            Action::NextCard if self.actor.class(self.tick.game).cards.is_empty() => {}
            Action::NextCard => self.skip_card(),
            Action::ComeLoose => self.come_loose(),
            // The ship keeps its side, and can only be gone by losing a life.
            Action::ChangeSide | Action::Vanish if is_ship => {}
            Action::Die if is_ship => self.actor.life.gone = true,
            Action::ChangeSide => {
                self.come_loose();
                self.actor.side = if self.actor.side == Side::Enemy { Side::Ship } else { Side::Enemy }
            }
            Action::Die => self.destroy(),
            Action::Vanish => self.actor.life.gone = true,
        }
    }

    fn cancel(&mut self, bullets: Cancelled, into: Option<ItemId>) {
        let reach = match bullets {
            Cancelled::All => Reach::All,
            Cancelled::Within(radius) => Reach::Within(self.evaluate(|scope| scope.get(radius)).max(0.0)),
            Cancelled::Own => Reach::FiredBy(self.tick.subject.enemy.unwrap_or(self.actor.id)),
        };
        self.weapons.cancel(self.tick, self.items, Cancel { at: self.actor.position, reach, into });
    }

    fn summon(&mut self, what: Summoned, count: Number, offset: Offset) {
        let Some(recipe) = what.recipe(self.actor.recipe(self.tick.game)) else { return };
        let (count, offset) = self.evaluate(|scope| (scope.get(count) as u32, scope.offset(offset)));
        let rng = Rng(self.actor.rng.bits());
        for index in 0..count {
            if !self.has_room_for_newcomer() {
                return;
            }
            let actor = &mut *self.actor;
            let birth = Birth {
                recipe,
                spawning: Spawning {
                    at: actor.position + actor.turned(offset),
                    formation: Vec2::ZERO,
                    flip: actor.flip,
                    index,
                    count,
                    difficulty: self.tick.difficulty,
                },
                rng: rng.fork(index.into()),
                kin: Kin {
                    generator: actor.kin.generator,
                    parent: Some(actor.id),
                    children: 0,
                    summoned_at: Some(offset),
                },
                side: actor.side,
                ground: false,
            };
            self.summons.push(Newcomer { id: self.tick.new_actor_id(), birth, joint: None });
            actor.kin.children += 1;
        }
    }
}
