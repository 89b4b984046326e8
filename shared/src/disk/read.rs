//! Reading within the limits, and never from outside the project.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::canonical;
use crate::error::Error;
use crate::files::{Files, Source};
use crate::limits;
use crate::model::Asset;
use crate::part::{Folder, Part};
use crate::problem::Problem;

/// Opens a project's folder, its `project.ron`, or a pack.
pub fn open(path: &Path) -> Result<Source, Problem> {
    reopen(path, &Source::default())
}

/// Opens `path` again. Files that have not changed are not read, and broken ones keep their last good version.
pub fn reopen(path: &Path, before: &Source) -> Result<Source, Problem> {
    let name = path.to_string_lossy();
    let failed = |cause: Error| cause.in_file(&name);
    let folder = match path.parent() {
        _ if path.is_dir() => path.to_owned(),
        Some(parent) if is_settings_file(path) => parent.join("."),
        _ => return Source::from_pack(&name, Asset::new(read_file(path, limits::PROJECT_BYTES).map_err(failed)?)),
    };
    if before.files().is_empty() {
        require_project(&folder).map_err(failed)?;
    }
    let reading = Reading::of(&folder, before).map_err(failed)?;
    let mut source = before.reload(reading.files);
    source.stamps = reading.stamps;
    source.closed_folders = reading.closed_folders;
    match source.too_new() {
        Some(problem) => Err(problem.clone()),
        None => Ok(source),
    }
}

pub fn require_project(folder: &Path) -> Result<(), Error> {
    if !holds_project(folder) {
        return Err(Error::unsupported("This folder is not a Curtain project: it has no project.ron."));
    }
    Ok(())
}

pub fn holds_project(folder: &Path) -> bool {
    folder.read_dir().into_iter().flatten().flatten().any(|entry| is_settings_file(&entry.path()))
}

pub(super) fn is_settings_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| Part::of_file(&name.to_string_lossy()) == Some(Part::Settings))
}

/// A path under a project's folder, as the project names it.
pub(super) fn name_in(root: &Path, path: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// The project's files in a folder. Hidden files and folders are passed over.
#[derive(Default)]
struct Reading {
    files: Files,
    stamps: Stamps,
    closed_folders: BTreeMap<String, Error>,
    bytes: u64,
}

impl Reading {
    fn of(folder: &Path, before: &Source) -> Result<Self, Error> {
        let root = canonical(folder).map_err(|error| Error::system(format!("The folder cannot be opened: {error}")))?;
        let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let mut entries = WalkDir::new(&root).follow_links(true).into_iter().filter_entry(is_visible);
        let mut reading = Self::default();
        // Folders count too, as links between a few of them can lead a very long way.
        for _ in 0..=limits::PROJECT_FILES + 1 {
            let entry = match entries.next() {
                None => return Ok(reading),
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    reading.note_error(&root, &error)?;
                    continue;
                }
            };
            let name = name_in(&root, entry.path());
            if !entry.file_type().is_dir() {
                reading.add_file(&root, name, entry.path(), before)?;
            } else if leads_outside(&root, entry.path()) && Folder::of_file(&name).is_none() {
                // A folder of stages or classes is listed all the same, so that each file in it gets a problem.
                let cause = Error::outside(format!(
                    "{name} is a link to a folder outside the project. Copy its files in instead."
                ));
                reading.closed_folders.insert(name, cause);
                entries.skip_current_dir();
            }
        }
        Err(Error::limit(format!("A project's folder holds at most {} files.", limits::PROJECT_FILES)))
    }

    fn add_file(&mut self, root: &Path, file: String, path: &Path, before: &Source) -> Result<(), Error> {
        let limit = match Part::of_file(&file) {
            None => return Ok(()),
            Some(Part::Asset(_)) => limits::ASSET_BYTES,
            Some(_) => limits::RON_FILE_BYTES,
        };
        let stamp = Stamp::of(path);
        let known = before.files().get(&file).and_then(|known| known.as_ref().ok());
        let content = match known {
            _ if leads_outside(root, path) => {
                Err(Error::outside("A link leads to this file outside the project. Copy the file in instead."))
            }
            Some(known) if stamp.is_some() && stamp.as_ref() == before.stamps.get(&file) => Ok(known.clone()),
            _ => read_file(path, limit).map(|bytes| shared_with(known, Asset::new(bytes))),
        };
        self.bytes += content.as_ref().map_or(0, |content| content.bytes().len() as u64);
        if self.bytes > limits::PROJECT_BYTES {
            return Err(Error::limit(format!("A project's files hold at most {} MB.", limits::PROJECT_BYTES >> 20)));
        }
        self.stamps.extend(stamp.map(|stamp| (file.clone(), stamp)));
        self.files.insert(file, content);
        Ok(())
    }

    /// Keeps the cause for whatever needs the file or the folder that could not be looked at.
    fn note_error(&mut self, root: &Path, error: &walkdir::Error) -> Result<(), Error> {
        // A link that leads in a circle has no cause, and nothing new behind it.
        let (Some(path), Some(cause)) = (error.path(), error.io_error()) else { return Ok(()) };
        let name = name_in(root, path);
        let is_hidden = name.split('/').any(|piece| piece.starts_with('.'));
        let has_just_gone = cause.kind() == std::io::ErrorKind::NotFound && !path.is_symlink();
        if is_hidden || has_just_gone {
            return Ok(());
        }
        if Part::of_file(&name).is_some() {
            self.files.insert(name, Err(unreadable(cause)));
        } else if name.is_empty() || Folder::of_file(&name).is_some() {
            return Err(Error::system(format!("{} cannot be read: {cause}", path.display())));
        } else {
            self.closed_folders.insert(name.clone(), Error::system(format!("{name} cannot be read: {cause}")));
        }
        Ok(())
    }
}

/// A file that turns out unchanged is not held in memory twice.
fn shared_with(known: Option<&Asset>, read: Asset) -> Asset {
    match known {
        Some(known) if *known == read => known.clone(),
        _ => read,
    }
}

pub(super) fn leads_outside(root: &Path, path: &Path) -> bool {
    canonical(path).is_ok_and(|real| !real.starts_with(root))
}

pub(crate) type Stamps = BTreeMap<String, Stamp>;

/// What shows that a file has changed, without reading it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    bytes: u64,
    modified: SystemTime,
    touched: SystemTime,
}

impl Stamp {
    /// File systems count time in steps of up to this.
    const COARSEST_CLOCK: Duration = Duration::from_secs(2);

    /// A file that is so new that its next change might get the same time has none.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let touched = last_touched(&metadata)?;
        if touched.elapsed().ok()? <= Self::COARSEST_CLOCK {
            return None;
        }
        Some(Self { bytes: metadata.len(), modified: metadata.modified().ok()?, touched })
    }
}

/// Unlike the time of modification, a copy or an archive does not bring this along.
#[cfg(unix)]
fn last_touched(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since_epoch = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

#[cfg(not(unix))]
fn last_touched(metadata: &Metadata) -> Option<SystemTime> {
    Some(metadata.modified().ok()?.max(metadata.created().ok()?))
}

pub fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::system(format!("The file cannot be read: {cause}"))
}

/// The bytes of an ordinary file of up to `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Error::system("This is not an ordinary file."));
    }
    if metadata.len() > limit {
        return Err(Error::limit(format!("The file is larger than the limit of {} MB.", limit >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// At most this many of a file's first bytes. What is no ordinary file has none.
pub fn read_start(file: &Path, count: u64) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    if file.is_file() {
        std::fs::File::open(file)?.take(count).read_to_end(&mut start)?;
    }
    Ok(start)
}
