//! A pilot that plays a run to its end, with all that it remembers on the way.

use super::Run;
use super::forecast::{Watchdog, can_go_on};
use crate::Input;
use crate::pilot::{Bot, Pilot, PilotKind, Skill};

/// Each snapshot keeps a copy, from which the run can go on as it did.
#[derive(Clone)]
pub(super) struct Autopilot {
    kind: PilotKind,
    /// The tick at which it took over.
    since: u32,
    /// The other pilots remember nothing.
    bot: Option<Bot>,
    watchdog: Watchdog,
}

impl Autopilot {
    fn new(kind: PilotKind, since: u32) -> Self {
        let bot = if let PilotKind::Bot(skill) = kind { Some(Bot::new(skill)) } else { None };
        Self { kind, since, bot, watchdog: Watchdog::since(since) }
    }

    /// Whether such a pilot would have played the same in a game that only differs later. The best bot looks ahead.
    pub fn stands_for(&self, kind: PilotKind, since: u32) -> bool {
        self.kind == kind && self.since == since && kind != PilotKind::Bot(Skill::Best)
    }
}

impl Run {
    /// As [`Self::finish`], in a way that can be [resumed](Self::resumed).
    ///
    /// The simple pilots never dodge, so they are shielded to show the whole stage.
    pub fn fly(&mut self, kind: PilotKind, mut go_on: impl FnMut(&Self) -> bool) {
        self.autopilot.take_if(|autopilot| autopilot.kind != kind);
        let mut simple = kind.create();
        while can_go_on(&self.game, &self.head) && go_on(self) {
            let autopilot = self.autopilot.get_or_insert_with(|| Autopilot::new(kind, self.head.tick));
            let input = match &mut autopilot.bot {
                Some(bot) => bot.input(&self.game, &self.head),
                None => Input { shield: true, ..simple.input(&self.game, &self.head) },
            };
            let input = autopilot.watchdog.unstick(&self.game, &self.head, input);
            self.add_tick(input);
        }
    }
}
