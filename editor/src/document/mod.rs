//! The open project. It alone applies edits, keeps their history, and knows what is unsaved.

mod bundle;
mod change;
mod conflicts;
mod earlier;
mod history;
mod recovery;
mod saving;
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::files::{Source, Version, WorkingCopy};
use curtain_shared::model::Project;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;

pub use bundle::KeptFile;
pub use conflicts::Side;
pub use earlier::{EarlierSave, EarlierVersions};
pub use history::History;
pub use recovery::{Recovery, Unsaved};
pub use saving::{Detached, SaveError};
pub use watch::{FolderWatch, ReadError};

pub struct Document {
    origin: Origin,
    /// The files as they were last read or written.
    source: Arc<Source>,
    /// The project with its edits.
    copy: WorkingCopy,
    history: History,
    /// The parts that changed on disk while they had unsaved edits, each with the version that the edits began from.
    conflicts: BTreeMap<Part, Version>,
    revision: u64,
    dirty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Sample,
    Folder(PathBuf),
    /// It can be edited, and saved as a new project.
    Pack(PathBuf),
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Sample => None,
            Self::Folder(path) | Self::Pack(path) => Some(path),
        }
    }
}

impl Document {
    pub fn new(origin: Origin, source: Source) -> Self {
        Self {
            origin,
            copy: source.working_copy(),
            source: Arc::new(source),
            history: History::new(),
            conflicts: BTreeMap::new(),
            revision: 0,
            dirty: false,
        }
    }

    pub fn sample() -> Self {
        Self::new(Origin::Sample, crate::samples::showcase())
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        let source = disk::open(path)?;
        let real = absolute(path);
        let origin = match real.parent() {
            _ if source.is_pack() => Origin::Pack(real),
            Some(folder) if real.is_file() => Origin::Folder(folder.to_owned()),
            _ => Origin::Folder(real),
        };
        Ok(Self::new(origin, source))
    }

    /// Writes a project into a folder that is new or empty, and opens it.
    pub fn create(folder: &Path, project: &Project) -> Result<Self, Error> {
        disk::create_project(folder, project)?;
        Ok(Self::open(folder)?)
    }

    pub fn project(&self) -> &Project {
        self.copy.project()
    }

    pub fn working_copy(&self) -> &WorkingCopy {
        &self.copy
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Origin::Folder(folder) = &self.origin { Some(folder) } else { None }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Rises whenever the project or its files change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// The files that a save would write or remove.
    pub fn unsaved_files(&self) -> Vec<String> {
        self.source.working_copy().differing(&self.copy).iter().map(|part| self.file_of(part)).collect()
    }

    /// The file that a part is in, or will be in.
    pub fn file_of(&self, part: &Part) -> String {
        self.source.file_of(part).unwrap_or_else(|| self.copy.file_of(part))
    }

    /// Applies a change. Until [`Self::end_gesture`], more changes with the same label join its undo step.
    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        self.commit(label, self.copy.edited(change));
    }

    /// Applies a change in place of what the gesture has done so far, as a drag does in each frame.
    pub fn edit_from_start(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        let edited = self.history.start_of_gesture(label).unwrap_or(&self.copy).edited(change);
        self.commit(label, edited);
    }

    /// Applies a change as an undo step of its own.
    pub fn edit_at_once(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        self.end_gesture();
        self.edit(label, change);
        self.end_gesture();
    }

    /// Gives parts other versions, with their comments, as an undo step of its own.
    pub fn put(&mut self, label: &str, versions: impl IntoIterator<Item = (Part, Version)>) {
        let mut edited = self.copy.clone();
        for (part, version) in versions {
            edited.set_version(&part, version);
        }
        self.end_gesture();
        self.commit(label, edited);
        self.end_gesture();
    }

    fn commit(&mut self, label: &str, edited: WorkingCopy) {
        if edited != self.copy {
            let before = std::mem::replace(&mut self.copy, edited);
            self.history.note_edit(label, before);
            self.changed();
        }
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture(&self.copy);
    }

    /// Takes back what the gesture has done, and leaves no step for it.
    pub fn abort_gesture(&mut self) {
        if let Some(start) = self.history.abort_gesture() {
            self.copy = start;
            self.changed();
        }
    }

    /// See [`Self::go_to`].
    pub fn undo(&mut self) -> Vec<Part> {
        self.end_gesture();
        self.go_to(self.history.position().saturating_sub(1))
    }

    /// See [`Self::go_to`].
    pub fn redo(&mut self) -> Vec<Part> {
        self.end_gesture();
        self.go_to(self.history.position() + 1)
    }

    /// Undoes or redoes up to a step. Returns the parts that it left alone, as it would have undone a change on disk.
    pub fn go_to(&mut self, step: usize) -> Vec<Part> {
        self.end_gesture();
        let position = self.history.position();
        let left_alone = self.history.go_to(step, &mut self.copy);
        if self.history.position() != position {
            self.changed();
        }
        left_alone
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.dirty = !self.source.holds(&self.copy);
    }
}

fn absolute(path: &Path) -> PathBuf {
    disk::canonical(path).unwrap_or_else(|_| path.to_owned())
}
