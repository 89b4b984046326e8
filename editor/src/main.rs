#![windows_subsystem = "windows"]

use std::io::stdout;
use std::process::ExitCode;

fn main() -> ExitCode {
    curtain_view::platform::run_program(|errors| {
        curtain::cli::run(std::env::args_os(), &mut stdout(), errors, curtain::app::run)
    })
}
