//! Linux, Windows and macOS, which have files and threads.

#[cfg(windows)]
mod console;
#[cfg(feature = "gamepad")]
pub(crate) mod pads;
#[cfg(feature = "sound")]
pub(crate) mod speaker;
pub mod store;
pub mod window;

use std::process::ExitCode;

/// Runs a program's `main`, which is given what it should write its errors to.
///
/// On Windows, the programs open no console. They print in the one that started them, and without one, a failure's
/// errors are shown in a box.
pub fn run_program(main: impl FnOnce(&mut (dyn std::io::Write + Send)) -> u8) -> ExitCode {
    #[cfg(windows)]
    if !console::attach() {
        return console::show_failure_of(main).into();
    }
    main(&mut std::io::stderr()).into()
}

/// For what a designer should know, but need not trouble a player.
pub fn warn(message: &str) {
    eprintln!("{message}");
}
