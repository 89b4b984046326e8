//! The command line. Results go to stdout, and progress and problems to stderr.

mod balance;
mod check;
mod compare;
mod export;
mod import;
mod interrupt;
mod new;
mod pattern;
mod progress;
mod render;
mod report;
mod run_options;
mod simulate;
mod sweep;
mod table;
mod trace;
mod values;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
use curtain_runtime::Game;
use curtain_runtime::world::Cap;
use curtain_shared::check::check_source;
use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::files::Source;
use curtain_shared::model::Project;
use curtain_shared::problem::Problem;

use crate::words::counted;

/// A level editor and playtest tool for bullet-hell shooters.
#[derive(Parser)]
#[command(name = "curtain", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Arguments {
    /// The project to edit [default: the last one, or the sample]
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

const AFTER_HELP: &str = "GAME is a project's folder or a pack. No command needs a display.
Exit status: 0 when done, 1 if the input has errors, 2 for wrong usage.";

#[derive(Subcommand)]
enum Command {
    /// Make a small project that already plays
    New(new::New),
    /// List a game's errors and warnings
    Check(check::Check),
    /// Write a pack for curtain-player, or a whole game for the web, Windows or Linux
    Export(export::Export),
    /// Play a stage with a pilot or a replay, and print the results
    Simulate(simulate::Simulate),
    /// Let the bot play each ship at each rank and difficulty, and report how it fares
    Balance(balance::Balance),
    /// Play two versions of a game in the same way, and find where they first differ
    Compare(compare::Compare),
    /// Let the bot play a stage at each value of one number, or find the value that meets a target
    Sweep(sweep::Sweep),
    /// Tell where testers died, bombed, quit and wrote notes
    Report(report::Report),
    /// Draw a moment or a whole map as a PNG image, or some seconds as a looping GIF
    Render(render::Render),
    /// Run one pattern alone, and print its bullets
    Pattern(pattern::Pattern),
    /// Turn an RPG Maker MV Bullet Hell game, a Tiled map, an LDtk project or BulletML into a project
    Import(import::Import),
    /// Print the licences of the libraries and fonts in this program
    Licences,
}

struct Console<'a> {
    out: &'a mut dyn Write,
    err: &'a mut (dyn Write + Send),
}

/// Why a command did not finish.
enum Failure {
    /// What is left to tell the user.
    Input(String),
    /// Whoever read the output has stopped, as `head` does.
    ClosedPipe,
}

type Done = Result<(), Failure>;

/// Runs the program with these arguments, the first being its name, and returns its exit status.
///
/// Without a subcommand it calls `open_editor`, with the project if one is named.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    out: &mut dyn Write,
    err: &mut (dyn Write + Send),
    open_editor: impl FnOnce(Option<&Path>) -> Result<(), Error>,
) -> u8 {
    let arguments = match Arguments::try_parse_from(args) {
        Ok(arguments) => arguments,
        Err(usage) => {
            _ = if usage.use_stderr() { write!(err, "{usage}") } else { write!(out, "{usage}") };
            return usage.exit_code() as u8;
        }
    };
    let console = &mut Console { out, err };
    let done = match arguments.command {
        None => open_editor(arguments.project.as_deref()).map_err(Failure::from),
        Some(Command::New(command)) => command.run(console),
        Some(Command::Check(command)) => command.run(console),
        Some(Command::Export(command)) => command.run(console),
        Some(Command::Simulate(command)) => command.run(console),
        Some(Command::Balance(command)) => command.run(console),
        Some(Command::Compare(command)) => command.run(console),
        Some(Command::Sweep(command)) => command.run(console),
        Some(Command::Report(command)) => command.run(console),
        Some(Command::Render(command)) => command.run(console),
        Some(Command::Pattern(command)) => command.run(console),
        Some(Command::Import(command)) => command.run(console),
        Some(Command::Licences) => write!(console.out, "{}", crate::export::EDITORS_LICENCES).map_err(Failure::from),
    };
    match done {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::Input(message)) => {
            _ = writeln!(console.err, "{message}");
            1
        }
    }
}

impl Console<'_> {
    /// Prints problems with their places, and fails if any is an error.
    fn report(&mut self, source: &Source, mut problems: Vec<Problem>) -> Done {
        source.locate(&mut problems);
        for problem in &problems {
            _ = writeln!(self.err, "{problem}");
        }
        fail_on_errors(&problems)
    }

    /// Opens a game to play it. One that has errors would not be the game that its designer wrote.
    fn open(&mut self, path: &Path) -> Result<Project, Failure> {
        let source = disk::open(path)?;
        self.report(&source, check_source(&source, &source.project))?;
        Ok(source.project)
    }

    fn compile(&mut self, path: &Path) -> Result<Game, Failure> {
        Ok(Game::compile(&self.open(path)?))
    }

    fn warn_of(&mut self, caps: &[Cap]) {
        for cap in caps {
            _ = writeln!(self.err, "warning: {cap}");
        }
    }

    fn print_json(&mut self, value: &impl serde::Serialize) -> Done {
        Ok(writeln!(self.out, "{:#}", serde_json::to_value(value).map_err(std::io::Error::from)?)?)
    }
}

fn fail_on_errors(problems: &[Problem]) -> Done {
    match problems.iter().filter(|problem| problem.is_error()).count() {
        0 => Ok(()),
        errors => Err(Failure::Input(format!("Stopped by {}.", counted(errors, "error")))),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.to_string())
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Error::system(error.to_string()).into()
        }
    }
}
