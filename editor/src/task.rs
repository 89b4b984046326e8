//! Slow work on a thread of its own.

use std::sync::mpsc::{self, Receiver};

use curtain_runtime::Progress;

/// Dropping it cancels the work.
pub struct Task<T> {
    result: Receiver<T>,
    pub progress: Progress,
}

impl<T: Send + 'static> Task<T> {
    /// The window is repainted when the work is done.
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let (ctx, progress) = (ctx.clone(), Progress::default());
        let shared = progress.clone();
        std::thread::spawn(move || {
            _ = sender.send(work(&shared));
            ctx.request_repaint();
        });
        Self { result, progress }
    }

    /// Takes the result out of a slot whose task has ended, and empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv();
        if !matches!(result, Err(mpsc::TryRecvError::Empty)) {
            *slot = None;
        }
        result.ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
