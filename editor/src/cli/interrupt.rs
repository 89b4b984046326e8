//! Ctrl+C ends a command at once. While files are being written, it first lets the writing clear up after itself.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use curtain_runtime::Progress;
use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

#[derive(Default)]
struct Flags {
    ends_at_once: Arc<AtomicBool>,
    was_pressed: Arc<AtomicBool>,
}

/// A handler cannot be taken back, so there is one for all the writing that a command does.
static FLAGS: LazyLock<io::Result<Flags>> = LazyLock::new(|| {
    let flags = Flags::default();
    flag::register_conditional_default(SIGINT, flags.ends_at_once.clone())?;
    flag::register(SIGINT, flags.was_pressed.clone())?;
    // A second press does not wait.
    flag::register(SIGINT, flags.ends_at_once.clone())?;
    Ok(flags)
});

/// Holds Ctrl+C back until the work has returned. A press cancels its progress.
pub fn deferred<T>(work: impl FnOnce(&Progress) -> T) -> io::Result<T> {
    let flags = FLAGS.as_ref().map_err(|error| io::Error::other(format!("Ctrl+C cannot be caught: {error}")))?;
    flags.ends_at_once.store(false, SeqCst);
    let result = work(&Progress::cancelled_by(flags.was_pressed.clone()));
    flags.ends_at_once.store(true, SeqCst);
    if flags.was_pressed.load(SeqCst) {
        // Only an end by the signal itself stops a shell's script too.
        low_level::emulate_default_handler(SIGINT)?;
    }
    Ok(result)
}
