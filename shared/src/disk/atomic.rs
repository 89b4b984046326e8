//! Writing so that a file is always whole, old or new.

use crate::error::Error;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

/// Hidden, so that loading passes over one that a killed save has left.
const TEMPORARY_PREFIX: &str = ".curtain-";
/// A virus scanner or an indexer holds a file only for a moment.
const RETRIES: u32 = 10;
const RETRY_AFTER: Duration = Duration::from_millis(30);

pub fn write_atomically(file: &Path, bytes: &[u8]) -> Result<(), Error> {
    // A rename would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
    let written = if file.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        std::fs::write(file, bytes)
    } else {
        Staged::new(file, bytes).and_then(Staged::put_in_place)
    };
    written.map_err(|error| not_written(file, &error))
}

/// Writes every file out in full before the first takes its place.
///
/// `go_on` hears the part that is done. If it fails, or a file does, nothing is left, not even a new folder.
pub fn write_together(files: &[(PathBuf, &[u8])], go_on: impl Fn(f32) -> Result<(), Error>) -> Result<(), Error> {
    let folders = files.iter().flat_map(|(file, _)| file.ancestors().skip(1));
    let new_folders: BTreeSet<_> = folders.filter(|folder| !folder.exists()).collect();
    let staged_files = stage_all(files, go_on).inspect_err(|_| {
        // Some have not been made yet, and one that is not empty has become someone else's.
        new_folders.iter().rev().for_each(|folder| _ = std::fs::remove_dir(folder));
    })?;
    for ((file, _), staged) in files.iter().zip(staged_files) {
        staged.put_in_place().map_err(|error| not_written(file, &error))?;
    }
    Ok(())
}

fn stage_all(files: &[(PathBuf, &[u8])], go_on: impl Fn(f32) -> Result<(), Error>) -> Result<Vec<Staged>, Error> {
    let mut staged_files = Vec::new();
    for (file, bytes) in files {
        go_on(staged_files.len() as f32 / files.len() as f32)?;
        staged_files.push(Staged::new(file, bytes).map_err(|error| not_written(file, &error))?);
    }
    go_on(1.0)?;
    Ok(staged_files)
}

pub fn not_written(file: &Path, error: &io::Error) -> Error {
    Error::system(format!("{} could not be written: {error}", file.display()))
}

/// A file that is written in full beside its target. Dropping it removes it.
pub(super) struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn new(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A link stays one, and the file behind it is replaced.
        let target = match super::canonical(target) {
            Ok(real) => real,
            Err(_) => std::path::absolute(target)?,
        };
        let folder = target.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        if let Ok(existing) = target.metadata() {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_data()?;
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    pub fn put_in_place(self) -> io::Result<()> {
        // tempfile's own way fails on Windows even for readers that allow it, such as Curtain's watcher.
        let rename = || std::fs::rename(&self.temporary, &self.target);
        let mut renamed = rename();
        for _ in 0..RETRIES {
            if renamed.as_ref().is_err_and(is_held_open) {
                std::thread::sleep(RETRY_AFTER);
                renamed = rename();
            }
        }
        match renamed {
            Err(error) if is_held_open(&error) => self.write_over_target(),
            other => other,
        }
    }

    /// Most programs that keep a file open on Windows let others write to it, but not replace it.
    /// This is not atomic, so a failure halfway leaves the whole new version beside it.
    fn write_over_target(mut self) -> io::Result<()> {
        let bytes = std::fs::read(&self.temporary)?;
        let mut file = std::fs::OpenOptions::new().write(true).open(&self.target)?;
        let written = file.write_all(&bytes).and_then(|()| file.set_len(bytes.len() as u64));
        written.and_then(|()| file.sync_data()).map_err(|error| {
            self.temporary.disable_cleanup(true);
            io::Error::new(error.kind(), format!("{error}. The new version is in {}", self.temporary.display()))
        })
    }
}

fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Removes what killed saves have left. A young file may belong to a save that is still running.
pub(super) fn remove_leftovers(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) && age() > Some(Duration::from_mins(10)) {
            _ = std::fs::remove_file(entry.path());
        }
    }
}
