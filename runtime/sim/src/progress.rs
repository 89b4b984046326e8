//! How far slow work has got, and a way to stop it from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Its clones all show, and cancel, the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.0.done.load(Relaxed) as f32 / self.0.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Begins work of this many steps.
    pub fn start(&self, steps: usize) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(steps, Relaxed);
    }

    /// Counts one step as done.
    pub fn advance(&self) {
        self.0.done.fetch_add(1, Relaxed);
    }
}
