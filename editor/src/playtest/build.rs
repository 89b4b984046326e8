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
    /// The stage whose runs can be resumed from one build to the next.
    stage: String,
    compile: fn(&Project, &str) -> Game,
    game: OnceLock<Arc<Game>>,
}

impl Build {
    pub fn of(document: &Document) -> Self {
        Self::for_stage(document, "")
    }

    pub fn for_stage(document: &Document, stage: &str) -> Self {
        Self::with_compiler(document, stage, Game::compile_for)
    }

    /// The project as it is on disk.
    pub fn as_saved(document: &Document) -> Self {
        Self::new(document, document.source().project.clone(), "", Game::compile_for)
    }

    pub fn with_compiler(document: &Document, stage: &str, compile: fn(&Project, &str) -> Game) -> Self {
        Self::new(document, document.project().clone(), stage, compile)
    }

    fn new(document: &Document, project: Project, stage: &str, compile: fn(&Project, &str) -> Game) -> Self {
        let source = document.source().clone();
        Self(Arc::new(Inner { project, source, stage: stage.to_owned(), compile, game: OnceLock::new() }))
    }

    pub fn stage(&self) -> &str {
        &self.0.stage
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
        self.0.game.get_or_init(|| Arc::new((self.0.compile)(&self.0.project, &self.0.stage)))
    }
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
