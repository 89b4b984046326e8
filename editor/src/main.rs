use std::io::{stderr, stdout};
use std::process::ExitCode;

fn main() -> ExitCode {
    curtain::cli::run(std::env::args_os(), &mut stdout(), &mut stderr(), curtain::app::run).into()
}
