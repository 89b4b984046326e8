//! Messages that run by themselves while the game goes on. They are only for the eye, and change nothing.

use curtain_shared::model::Page;

use super::{Cue, World};
use crate::Game;
use crate::game::MessageId;

/// A message that is showing, or waits for its turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Speech {
    message: MessageId,
    start: u32,
    end: u32,
}

/// One that comes while this many wait is dropped.
const MOST_WAITING: usize = 16;

impl World {
    /// The page that shows, with the ticks that it has shown for and has left.
    pub fn speech<'g>(&self, game: &'g Game) -> Option<(&'g Page, u32, u32)> {
        let speech = self.speeches.first()?;
        let message = &game.messages[speech.message];
        let since = self.tick.checked_sub(speech.start)?;
        let shown = since % message.page_time;
        Some((message.pages.get((since / message.page_time) as usize)?, shown, message.page_time - shown))
    }

    /// Takes those of this tick's messages that run by themselves, so that nobody pauses for them.
    pub(super) fn queue_speeches(&mut self, game: &Game) {
        self.speeches.retain(|speech| speech.end > self.tick);
        for cue in &mut self.cues {
            let Cue::Message(id) = *cue else { continue };
            let message = &game.messages[id];
            if message.page_time == 0 {
                continue;
            }
            *cue = Cue::Speech(id);
            if self.speeches.len() < MOST_WAITING {
                let start = self.speeches.last().map_or(self.tick, |last| last.end);
                let length = message.page_time.saturating_mul(message.pages.len() as u32);
                self.speeches.push(Speech { message: id, start, end: start.saturating_add(length) });
            }
        }
    }
}
