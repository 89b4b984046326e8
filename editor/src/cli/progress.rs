//! Telling how far slow work has come.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use curtain_runtime::{Game, Progress, World};
use curtain_shared::error::Error;

use super::{Console, Done, interrupt};

impl Console<'_> {
    /// Does slow work, and meanwhile tells how far it has come: in place on a terminal, and else in steps of a tenth.
    pub(super) fn with_progress<T>(&mut self, verb: &str, work: impl FnOnce(&Progress) -> T) -> T {
        self.watch(verb, &Progress::default(), work)
    }

    /// The same for work that writes files. Ctrl+C cancels it, and ends the program once it has returned.
    pub(super) fn while_writing(&mut self, verb: &str, work: impl FnOnce(&Progress) -> Result<(), Error>) -> Done {
        let written = interrupt::deferred(|progress| self.watch(verb, progress, work))?;
        Ok(written?)
    }

    fn watch<T>(&mut self, verb: &str, progress: &Progress, work: impl FnOnce(&Progress) -> T) -> T {
        std::thread::scope(|scope| {
            // Dropping the sender, even in a panic, ends the telling.
            let (_working, ended) = mpsc::channel();
            let err = &mut *self.err;
            scope.spawn(move || tell(err, verb, progress, &ended));
            work(progress)
        })
    }
}

fn tell(err: &mut dyn Write, verb: &str, progress: &Progress, ended: &Receiver<()>) {
    let is_terminal = std::io::stderr().is_terminal();
    let began = Instant::now();
    let mut told = None;
    while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
        let percent = (progress.fraction() * 100.0) as u32;
        let is_news = told.is_none_or(|told| percent / 10 > told / 10);
        // A log is spared the lines of work that is soon over.
        if is_terminal || is_news && began.elapsed() > Duration::from_secs(1) {
            let amount = if progress.is_measured() { format!(": {percent}%") } else { "…".to_owned() };
            _ = write!(err, "{verb}{amount}{}", if is_terminal { '\r' } else { '\n' });
            told = Some(percent);
        }
    }
    if is_terminal && told.is_some() {
        _ = write!(err, "{:1$}\r", "", verb.len() + ": 100%".len());
    }
}

/// How far a stage that is played for at most `limit` ticks has come: by its generators, or by the time if that is further.
pub(super) fn part_played(game: &Game, world: &World, limit: u32) -> f32 {
    let events = world.stage(game).events.len().max(1);
    let by_events = 1.0 - world.scroll.generators_left as f32 / events as f32;
    by_events.max(world.tick as f32 / limit as f32)
}
