//! One version of the project, compiled once for all the workers that need it.

use std::sync::{Arc, OnceLock};

use curtain_runtime::Game;
use curtain_shared::files::Source;
use curtain_shared::model::Project;

use crate::document::Document;

/// Making or cloning one is cheap. Two are equal only if one is a clone of the other.
#[derive(Clone)]
pub struct Build(Arc<Inner>);

struct Inner {
    project: Project,
    source: Arc<Source>,
    compile: fn(&Project) -> Game,
    game: OnceLock<Arc<Game>>,
}

impl Build {
    pub fn of(document: &Document) -> Self {
        Self::with_compiler(document, Game::compile)
    }

    /// The project as it is on disk.
    pub fn as_saved(document: &Document) -> Self {
        Self::new(document, document.source().project.clone(), Game::compile)
    }

    pub fn with_compiler(document: &Document, compile: fn(&Project) -> Game) -> Self {
        Self::new(document, document.project().clone(), compile)
    }

    fn new(document: &Document, project: Project, compile: fn(&Project) -> Game) -> Self {
        Self(Arc::new(Inner { project, source: document.source().clone(), compile, game: OnceLock::new() }))
    }

    pub fn project(&self) -> &Project {
        &self.0.project
    }

    /// The files as they were on disk.
    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The first call compiles, so this is not for the window's thread.
    pub fn game(&self) -> &Arc<Game> {
        self.0.game.get_or_init(|| Arc::new((self.0.compile)(&self.0.project)))
    }
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
