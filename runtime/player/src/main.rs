use std::process::ExitCode;

use clap::Parser;
use curtain_player::{Arguments, run};

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |failure| {
            eprintln!("{failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
