//! The game on disk: the last good version of it, and what is wrong with the newest.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use curtain_runtime::Game;
use curtain_shared::check::check_source;
use curtain_shared::disk::{self, Watcher};
use curtain_shared::files::Source;
use curtain_shared::problem::Problem;

pub struct GameFile {
    pub game: Arc<Game>,
    pub problem: Option<String>,
    /// What the watcher starts from, until the window's first frame starts it.
    unwatched: Option<(PathBuf, Source)>,
    watch: Option<(Watcher, mpsc::Receiver<Result<Game, Problem>>)>,
}

impl GameFile {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let source = disk::open(path)?;
        let game = Arc::new(compile(&source)?);
        Ok(Self { game, problem: None, unwatched: Some((path.to_owned(), source)), watch: None })
    }

    /// Takes in changes on disk, and says whether the game is now another.
    pub fn refresh(&mut self, ctx: &egui::Context) -> bool {
        if let Some((path, source)) = self.unwatched.take() {
            self.start_watching(path, source, ctx.clone());
        }
        let Some(newest) = self.watch.as_ref().and_then(|(_, versions)| versions.try_iter().last()) else {
            return false;
        };
        self.problem = newest.as_ref().err().map(ToString::to_string);
        match newest {
            Ok(game) if game.project != self.game.project => {
                self.game = Arc::new(game);
                true
            }
            _ => false,
        }
    }

    fn start_watching(&mut self, path: PathBuf, mut source: Source, ctx: egui::Context) {
        let (sender, versions) = mpsc::channel();
        let watcher = Watcher::new(&path.clone(), move || {
            _ = sender.send(disk::reopen(&path, &source).and_then(|newest| {
                source = newest;
                compile(&source)
            }));
            ctx.request_repaint();
        });
        // The game plays just as well unwatched, so a player is not troubled with this.
        self.watch = watcher.inspect_err(|cause| eprintln!("warning: {cause}")).ok().map(|watcher| (watcher, versions));
    }
}

/// A game with errors would not be the one that its designer wrote, so the first of them refuses it.
fn compile(source: &Source) -> Result<Game, Problem> {
    let problems = check_source(source, &source.project);
    let mut errors = problems.into_iter().filter(Problem::is_error);
    let Some(mut first) = errors.next() else { return Ok(Game::compile(&source.project)) };
    source.locate([&mut first]);
    if let more @ 1.. = errors.count() {
        first.message = format!("{} (`curtain check` lists {more} more)", first.message);
    }
    Err(first)
}
