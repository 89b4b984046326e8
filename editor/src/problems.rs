//! All that is wrong with a project, gathered for the problems list and the command line.

use curtain_runtime::{Game, lint};
use curtain_shared::check::{check_media, check_source};
use curtain_shared::files::Source;
use curtain_shared::problem::Problem;

/// The faults of the files and their values, what the images, sounds and fonts show, and what the compiled game shows:
/// dead ends, and things that can never happen. Errors come first.
pub fn in_game(source: &Source, game: &Game) -> Vec<Problem> {
    let mut problems = check_source(source, &game.project);
    problems.extend(check_media(&game.project));
    problems.extend(curtain_view::font::check_letters(&game.project));
    problems.extend(lint::lint(game));
    problems.sort_by_key(|problem| problem.severity);
    problems
}
