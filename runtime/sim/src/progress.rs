//! How far slow work has got, and a way to stop it from another thread.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use curtain_shared::error::Error;

/// Its clones all show, and cancel, the same work.
#[derive(Clone, Debug)]
pub struct Progress {
    counters: Arc<Counters>,
    /// The part of the whole work that its own fractions are of.
    share: Range<f32>,
}

#[derive(Debug, Default)]
struct Counters {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: Arc<AtomicBool>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { counters: Arc::default(), share: 0.0..1.0 }
    }
}

impl Progress {
    /// For a signal's handler, which can only set a flag.
    pub fn cancelled_by(flag: Arc<AtomicBool>) -> Self {
        Self { counters: Arc::new(Counters { cancelled: flag, ..Counters::default() }), ..Self::default() }
    }

    /// Of the whole work, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.counters.done.load(Relaxed) as f32 / self.counters.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Whether the work has said how much there is of it.
    pub fn is_measured(&self) -> bool {
        self.counters.total.load(Relaxed) > 0
    }

    pub fn cancel(&self) {
        self.counters.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.counters.cancelled.load(Relaxed)
    }

    /// Begins a whole work of this many steps, which any thread may take.
    pub fn start(&self, steps: usize) {
        self.counters.done.store(0, Relaxed);
        self.counters.total.store(steps, Relaxed);
    }

    /// Counts one step as done.
    pub fn advance(&self) {
        self.counters.done.fetch_add(1, Relaxed);
    }

    /// For work that knows what part of it is done, and not its steps.
    pub fn set_fraction(&self, fraction: f32) {
        const STEPS: usize = 1000;
        self.counters.total.store(STEPS, Relaxed);
        self.counters.done.store((self.of_whole(fraction) * STEPS as f32).round() as usize, Relaxed);
    }

    /// As [`Self::set_fraction`], but it fails once the work is cancelled.
    pub fn reach(&self, fraction: f32) -> Result<(), Error> {
        if self.is_cancelled() {
            return Err(Error::invalid("It was cancelled."));
        }
        self.set_fraction(fraction);
        Ok(())
    }

    /// Goes on to a part of the work, and gives the progress of that part. It fails once the work is cancelled.
    pub fn begin(&self, part: Range<f32>) -> Result<Self, Error> {
        self.reach(part.start)?;
        Ok(Self { counters: self.counters.clone(), share: self.of_whole(part.start)..self.of_whole(part.end) })
    }

    /// As [`Self::begin`], for one of some equal parts.
    pub fn begin_nth(&self, index: usize, count: usize) -> Result<Self, Error> {
        self.begin(index as f32 / count as f32..(index + 1) as f32 / count as f32)
    }

    fn of_whole(&self, fraction: f32) -> f32 {
        self.share.start + fraction * (self.share.end - self.share.start)
    }
}
