//! Telling how far slow work has come.

use std::io::IsTerminal;
use std::time::Duration;

use curtain_runtime::{Game, Progress, World};

use super::Console;

impl Console<'_> {
    /// Does slow work, and meanwhile tells how far it has come: in place on a terminal, and else in steps of a tenth.
    pub(super) fn with_progress<T: Send>(&mut self, verb: &str, work: impl FnOnce(&Progress) -> T + Send) -> T {
        let progress = Progress::default();
        let is_terminal = std::io::stderr().is_terminal();
        std::thread::scope(|scope| {
            let (done, ended) = std::sync::mpsc::channel::<()>();
            let worker = scope.spawn(|| {
                // Dropping it, even in a panic, ends the wait below.
                let _done = done;
                work(&progress)
            });
            let mut told = 0;
            while ended.recv_timeout(Duration::from_millis(200)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                let percent = (progress.fraction() * 100.0) as u32;
                if is_terminal || percent / 10 > told / 10 {
                    _ = write!(self.err, "{verb}: {percent}%{}", if is_terminal { '\r' } else { '\n' });
                    told = percent;
                }
            }
            if is_terminal {
                _ = write!(self.err, "{:1$}\r", "", verb.len() + ": 100%".len());
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// How far a stage that is played for at most `limit` ticks has come: by its generators, or by the time if that is further.
pub(super) fn part_played(game: &Game, world: &World, limit: u32) -> f32 {
    let events = world.stage(game).events.len().max(1);
    let by_events = 1.0 - world.scroll.generators_left as f32 / events as f32;
    by_events.max(world.tick as f32 / limit as f32)
}
