//! Work off the window's thread. The window is repainted when there is a result, and a panic is one too.

mod priority;
mod task;
mod worker;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use priority::Priority;
pub use task::Task;
pub use worker::{Job, JobId, Outbox, Worker};

/// Work has ended in a panic, with this message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panicked(String);

impl fmt::Display for Panicked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "This failed because of a fault in Curtain. Your edits are safe. Please report it: {}", self.0)
    }
}

/// Work owns what it changes, so nothing half done outlives its panic.
fn catching_panics<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = match payload.downcast_ref::<String>() {
            Some(message) => message,
            None => payload.downcast_ref::<&str>().copied().unwrap_or("no message"),
        };
        Panicked(message.to_owned())
    })
}
