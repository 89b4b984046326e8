//! Reads the project's folder again, off the window's thread, whenever it changes.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use curtain_shared::disk::{self, Watcher};
use curtain_shared::files::Files;

pub struct FolderWatch {
    _watcher: Watcher,
    folder: PathBuf,
    /// Each reading, with the count of saves when it began.
    readings: mpsc::Receiver<(u64, Result<Files, String>)>,
    saves: Arc<AtomicU64>,
}

impl FolderWatch {
    pub fn new(folder: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, String> {
        let (sender, readings) = mpsc::channel();
        let saves = Arc::new(AtomicU64::new(0));
        let (watched, count) = (folder.to_owned(), saves.clone());
        let watcher = Watcher::new(folder, move || {
            let began = count.load(Ordering::SeqCst);
            _ = sender.send((began, disk::read_folder(&watched)));
            wake();
        })?;
        Ok(Self { _watcher: watcher, folder: folder.to_owned(), readings, saves })
    }

    /// Call it after each save. A reading from before would look like a change back to the old files.
    pub fn note_save(&self) {
        self.saves.fetch_add(1, Ordering::SeqCst);
    }

    /// The newest files, if they have changed since the last call.
    pub fn latest(&self) -> Option<Result<Files, String>> {
        let (saves, files) = self.readings.try_iter().last()?;
        Some(if saves == self.saves.load(Ordering::SeqCst) { files } else { disk::read_folder(&self.folder) })
    }
}
