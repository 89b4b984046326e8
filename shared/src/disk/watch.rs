//! Noticing that a project or a pack has changed on disk.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A burst of changes, such as a git checkout, is over once the disk has been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);
/// A file that is written without pause, such as a log, does not put off looking for longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

/// Watches for as long as it lives.
pub struct Watcher {
    _watcher: RecommendedWatcher,
}

impl Watcher {
    /// Calls `look_again` on another thread, once after each burst of changes to a project's folder or a pack.
    pub fn new(path: &Path, mut look_again: impl FnMut() + Send + 'static) -> Result<Self, String> {
        let failed = |error: &dyn std::fmt::Display| format!("Changes to {} are not watched: {error}", path.display());
        let real = path.canonicalize().map_err(|error| failed(&error))?;
        // Folders are watched, not files, as a file that is saved by renaming is a new file.
        let (folder, mode) = match real.parent() {
            Some(parent) if real.ends_with("project.ron") => (parent, RecursiveMode::Recursive),
            Some(parent) if real.is_file() => (parent, RecursiveMode::NonRecursive),
            _ => (&*real, RecursiveMode::Recursive),
        };
        let only = (mode == RecursiveMode::NonRecursive).then(|| real.clone());
        let (sender, changes) = mpsc::channel();
        let handler = move |event: notify::Result<Event>| {
            let concerns = |event: Event| only.as_ref().is_none_or(|file| event.paths.contains(file));
            if event.map_or(true, concerns) {
                _ = sender.send(());
            }
        };
        // Reads are left out: looking again reads, which would never end.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(handler, config).map_err(|error| failed(&error))?;
        watcher.watch(folder, mode).map_err(|error| failed(&error))?;
        std::thread::spawn(move || {
            while changes.recv().is_ok() {
                let began = Instant::now();
                while began.elapsed() < PATIENCE && changes.recv_timeout(QUIET).is_ok() {}
                look_again();
            }
        });
        Ok(Self { _watcher: watcher })
    }
}
