//! Reads the project's folder again, off the window's thread, whenever it changes.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use curtain_shared::disk::{self, Watcher};
use curtain_shared::error::Error;
use curtain_shared::files::Source;
use curtain_shared::problem::Problem;

use super::Document;

pub struct FolderWatch {
    watcher: Watcher,
    /// Locked for the whole of a reading or a save, so that neither sees half of the other.
    state: Arc<Mutex<State>>,
}

/// Holds a watch back, from any thread.
pub struct Pause(Arc<Mutex<State>>);

struct State {
    /// What the next reading starts from.
    source: Arc<Source>,
    /// The newest reading, until it is taken. Older ones are dropped, so none pile up.
    news: Option<Result<Arc<Source>, ReadError>>,
}

pub enum ReadError {
    FolderGone,
    Unreadable(Problem),
}

impl FolderWatch {
    /// `wake` is called after each reading.
    pub fn new(folder: &Path, source: Arc<Source>, wake: impl Fn() + Send + 'static) -> Result<Self, Error> {
        let state = Arc::new(Mutex::new(State { source, news: None }));
        let shared = state.clone();
        let watched = folder.to_owned();
        let watcher = Watcher::new(folder, move || {
            shared.lock().unwrap_or_else(PoisonError::into_inner).read(&watched);
            wake();
        })?;
        Ok(Self { watcher, state })
    }

    /// The newest reading, if one has finished since the last call.
    pub fn news(&self) -> Option<Result<Arc<Source>, ReadError>> {
        self.state.try_lock().ok()?.news.take()
    }

    pub fn failure(&self) -> Option<Error> {
        self.watcher.failure()
    }

    pub fn pause(&self) -> Pause {
        Pause(self.state.clone())
    }
}

impl Pause {
    /// Lets the document read and write its folder undisturbed, and goes on from the files that it then has.
    pub fn during<T>(&self, document: &mut Document, work: impl FnOnce(&mut Document) -> T) -> T {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(document);
        *state = State { source: document.source().clone(), news: None };
        result
    }
}

impl State {
    fn read(&mut self, folder: &Path) {
        let reading = read_again(folder, &self.source).map(Arc::new);
        if let Ok(source) = &reading {
            self.source = source.clone();
        }
        self.news = Some(reading);
    }
}

/// A folder that is missing or empty counts as moved, and not as a project whose every file was deleted.
pub(super) fn read_again(folder: &Path, before: &Source) -> Result<Source, ReadError> {
    match disk::reopen(folder, before) {
        _ if !folder.is_dir() => Err(ReadError::FolderGone),
        Ok(source) if source.files().is_empty() => Err(ReadError::FolderGone),
        Ok(source) => Ok(source),
        Err(problem) => Err(ReadError::Unreadable(problem)),
    }
}
