//! Noticing that the game has changed on disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use curtain_runtime::Game;
use curtain_shared::disk::{self, Watcher};
use curtain_shared::files::Source;
use curtain_shared::problem::Problem;

use crate::game_file::compile;

#[derive(Default)]
pub struct Watch {
    /// What the watcher starts from, until the window's first frame starts it.
    unwatched: Option<(PathBuf, Source)>,
    running: Option<(Watcher, mpsc::Receiver<Result<Game, Problem>>)>,
}

impl Watch {
    pub fn new(path: &Path, source: Source) -> Self {
        Self { unwatched: Some((path.to_owned(), source)), running: None }
    }

    /// The last version that has come since the last call.
    pub fn newest(&mut self, ctx: &egui::Context) -> Option<Result<Game, Problem>> {
        if let Some((path, source)) = self.unwatched.take() {
            self.start(path, source, ctx.clone());
        }
        let (watcher, versions) = self.running.as_ref()?;
        if let Some(cause) = watcher.failure() {
            curtain_view::platform::warn(&format!("warning: {cause}"));
        }
        versions.try_iter().last()
    }

    fn start(&mut self, path: PathBuf, mut source: Source, ctx: egui::Context) {
        let (sender, versions) = mpsc::channel();
        let watcher = Watcher::new(&path.clone(), move || {
            _ = sender.send(disk::reopen(&path, &source).and_then(|newest| {
                source = newest;
                compile(&source)
            }));
            ctx.request_repaint();
        });
        match watcher {
            Ok(watcher) => self.running = Some((watcher, versions)),
            // The game plays just as well unwatched, so a player is not troubled with this.
            Err(cause) => curtain_view::platform::warn(&format!("warning: {cause}")),
        }
    }
}
