//! `curtain check`.

use std::path::PathBuf;

use curtain_runtime::{Game, lint};
use curtain_shared::disk;
use curtain_shared::problem::Problem;

use super::{Console, Done, fail_on_errors};
use crate::problems;
use crate::words::counted;

#[derive(clap::Args)]
pub struct Check {
    /// A project's folder or a pack
    game: PathBuf,
    /// Also let pilots play each stage, to find lulls and harmless waves
    #[arg(long)]
    play: bool,
    /// Print a list of severity, kind, file, line, column and message
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Entry<'a> {
    severity: String,
    kind: &'static str,
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

impl Check {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let problems = self.find(console);
        if self.json {
            console.print_json(&problems.iter().map(Entry::of).collect::<Vec<_>>())?;
            return fail_on_errors(&problems);
        }
        for problem in &problems {
            _ = writeln!(console.err, "{problem}");
        }
        fail_on_errors(&problems)?;
        Ok(writeln!(console.out, "No errors, {}.", counted(problems.len(), "warning"))?)
    }

    fn find(&self, console: &mut Console) -> Vec<Problem> {
        let source = match disk::open(&self.game) {
            Ok(source) => source,
            Err(problem) => return vec![problem],
        };
        let game = Game::compile(&source.project);
        let mut problems = problems::in_game(&source, &game);
        if self.play && !problems.iter().any(Problem::is_error) {
            problems.extend(console.with_progress("Playing", |progress| lint::lint_by_playing(&game, progress)));
        }
        source.locate(&mut problems);
        problems
    }
}

impl<'a> Entry<'a> {
    fn of(problem: &'a Problem) -> Self {
        let (file, line, column) = problem.location.as_ref().map_or(("", 1, 1), |at| (&at.file, at.line, at.column));
        Self {
            severity: problem.severity.to_string(),
            kind: problem.kind.name(),
            file,
            line,
            column,
            message: &problem.message,
        }
    }
}
