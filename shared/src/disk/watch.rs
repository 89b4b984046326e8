//! Noticing that a project or a pack has changed on disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use same_file::Handle;

use super::read::{is_settings_file, name_in};
use crate::error::Error;
use crate::part::Part;

/// A burst of changes, such as a git checkout, is over once the disk has been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);
/// A file that is written without pause does not put off looking for longer than this.
const PATIENCE: Duration = Duration::from_secs(2);
/// A watch follows its folder and not its path. This often, the folder at the path is checked to be the same one.
const FOLDER_CHECK: Duration = Duration::from_millis(500);

/// Watches for as long as it lives.
pub struct Watcher {
    /// The thread ends when this is dropped.
    _alive: mpsc::Sender<()>,
    failures: Receiver<Error>,
}

impl Watcher {
    /// Calls `look_again` on another thread, once after each burst of changes to a project's folder or a pack.
    ///
    /// It goes on after the folder has been replaced, or has been away for a while.
    pub fn new(path: &Path, mut look_again: impl FnMut() + Send + 'static) -> Result<Self, Error> {
        let target = Target::of(path)?;
        // One notice that waits says as much as any number.
        let (changed, changes) = mpsc::sync_channel(1);
        let (alive, is_alive) = mpsc::channel();
        let (failed, failures) = mpsc::channel();
        let mut folder = Handle::from_path(&target.folder).ok();
        let mut watch = Some(target.watch(changed.clone())?);
        std::thread::spawn(move || {
            loop {
                let has_changed = wait_for_burst(&changes);
                if is_alive.try_recv() == Err(TryRecvError::Disconnected) {
                    return;
                }
                let folder_now = Handle::from_path(&target.folder).ok();
                let is_replaced = folder_now != folder;
                if is_replaced {
                    drop(watch.take());
                    folder = folder_now;
                }
                if is_replaced && folder.is_some() {
                    match target.watch(changed.clone()) {
                        Ok(new) => watch = Some(new),
                        Err(cause) => _ = failed.send(cause),
                    }
                }
                if has_changed || is_replaced {
                    look_again();
                }
            }
        });
        Ok(Self { _alive: alive, failures })
    }

    /// Why watching could not go on, if that has happened since the last call.
    pub fn failure(&self) -> Option<Error> {
        self.failures.try_iter().last()
    }
}

/// Says whether a burst of changes came, before it was time to check the folder.
fn wait_for_burst(changes: &Receiver<()>) -> bool {
    if changes.recv_timeout(FOLDER_CHECK) == Err(RecvTimeoutError::Timeout) {
        return false;
    }
    let began = Instant::now();
    while began.elapsed() < PATIENCE && changes.recv_timeout(QUIET).is_ok() {}
    true
}

/// Folders are watched, and not files, as a file that is saved by renaming is a new file.
#[derive(Clone)]
struct Target {
    folder: PathBuf,
    /// The one file in it that matters. Without one, the folder is a project.
    pack: Option<PathBuf>,
}

impl Target {
    fn of(path: &Path) -> Result<Self, Error> {
        let real = super::canonical(path).map_err(|error| not_watched(path, &error))?;
        Ok(match real.parent() {
            Some(parent) if real.is_file() && is_settings_file(&real) => Self { folder: parent.to_owned(), pack: None },
            Some(parent) if real.is_file() => Self { folder: parent.to_owned(), pack: Some(real) },
            _ => Self { folder: real, pack: None },
        })
    }

    fn watch(&self, changed: SyncSender<()>) -> Result<RecommendedWatcher, Error> {
        let target = self.clone();
        let handler = move |event: notify::Result<Event>| {
            // After an error or an overflow, anything may have changed.
            let matters = match event {
                Ok(event) => event.need_rescan() || event.paths.iter().any(|path| target.depends_on(path)),
                Err(_) => true,
            };
            if matters {
                _ = changed.try_send(());
            }
        };
        // Reads are left out: looking again reads, which would never end.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mode = if self.pack.is_some() { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        let failed = |error: notify::Error| not_watched(&self.folder, &error);
        let mut watcher = RecommendedWatcher::new(handler, config).map_err(failed)?;
        watcher.watch(&self.folder, mode).map_err(failed)?;
        Ok(watcher)
    }

    fn depends_on(&self, path: &Path) -> bool {
        if let Some(pack) = &self.pack {
            return path == pack;
        }
        let name = name_in(&self.folder, path);
        let is_hidden = name.split('/').any(|piece| piece.starts_with('.'));
        // What is gone may have been a folder of parts.
        !is_hidden && (Part::of_file(&name).is_some() || !path.is_file())
    }
}

fn not_watched(path: &Path, error: &dyn std::fmt::Display) -> Error {
    Error::system(format!("Changes to {} are not watched: {error}", path.display()))
}
