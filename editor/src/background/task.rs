//! One piece of slow work, on a thread of its own.

use std::sync::mpsc::{self, Receiver};

use curtain_runtime::Progress;

use super::{Panicked, catching_panics};

/// Dropping it cancels the work.
pub struct Task<T> {
    result: Receiver<Result<T, Panicked>>,
    pub progress: Progress,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let task = Self { result, progress: Progress::default() };
        let progress = task.progress.clone();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            _ = sender.send(catching_panics(|| work(&progress)));
            ctx.request_repaint();
        });
        task
    }

    /// It is given once, when the work has ended.
    pub fn result(&self) -> Option<Result<T, Panicked>> {
        self.result.try_recv().ok()
    }

    /// Takes the result out of a slot whose task has ended, and empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Panicked>> {
        let result = slot.as_ref()?.result()?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
