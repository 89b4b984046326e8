//! The game's file: the last good version of it, and what is wrong with the newest.

use std::sync::Arc;

use curtain_runtime::Game;
use curtain_shared::check::check_source;
use curtain_shared::files::Source;
use curtain_shared::problem::Problem;

use crate::platform::Watch;

pub struct GameFile {
    pub game: Arc<Game>,
    pub problem: Option<String>,
    pub watch: Watch,
}

impl GameFile {
    /// It is not watched yet.
    pub fn of(source: &Source) -> Result<Self, Problem> {
        Ok(Self { game: Arc::new(compile(source)?), problem: None, watch: Watch::default() })
    }

    /// Takes in changes on disk, and says whether the game is now another.
    pub fn refresh(&mut self, ctx: &egui::Context) -> bool {
        let Some(newest) = self.watch.newest(ctx) else { return false };
        self.problem = newest.as_ref().err().map(ToString::to_string);
        match newest {
            Ok(game) if game.project != self.game.project => {
                self.game = Arc::new(game);
                true
            }
            _ => false,
        }
    }
}

/// A game with errors would not be the one that its designer wrote, so the first of them refuses it.
pub fn compile(source: &Source) -> Result<Game, Problem> {
    let problems = check_source(source, &source.project);
    let mut errors = problems.into_iter().filter(Problem::is_error);
    let Some(mut first) = errors.next() else { return Ok(Game::compile(&source.project)) };
    source.locate([&mut first]);
    if let more @ 1.. = errors.count() {
        first.message = format!("{} (`curtain check` lists {more} more)", first.message);
    }
    Err(first)
}
