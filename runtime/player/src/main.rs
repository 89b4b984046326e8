#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::Parser;
use curtain_player::{Arguments, run};

fn main() -> ExitCode {
    curtain_view::platform::run_program(|errors| {
        let arguments = match Arguments::try_parse() {
            Ok(arguments) => arguments,
            Err(usage) => {
                _ = if usage.use_stderr() { write!(errors, "{usage}") } else { usage.print() };
                return usage.exit_code() as u8;
            }
        };
        let Err(failure) = run(arguments) else { return 0 };
        _ = writeln!(errors, "{failure}");
        1
    })
}
