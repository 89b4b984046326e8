//! The open project. It alone applies edits, keeps their history, and knows what is unsaved.

mod history;
mod recovery;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use curtain_shared::disk;
use curtain_shared::files::{Files, Source};
use curtain_shared::model::Project;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;

pub use history::History;
pub use recovery::{Recovery, Unsaved};
pub use watch::FolderWatch;

pub struct Document {
    origin: Origin,
    /// The files as they were last read or written.
    source: Arc<Source>,
    history: History,
    /// Changed on disk while they had unsaved edits.
    conflicts: Vec<Part>,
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
        let history = History::new(source.project.clone());
        Self { origin, source: Arc::new(source), history, conflicts: Vec::new(), revision: 0, dirty: false }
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
    pub fn create(folder: &Path, project: &Project) -> Result<Self, String> {
        let source = disk::create_project(folder, project)?;
        Ok(Self::new(Origin::Folder(absolute(folder)), source))
    }

    pub fn project(&self) -> &Project {
        self.history.current()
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

    pub fn conflicts(&self) -> &[Part] {
        &self.conflicts
    }

    /// Applies a change. Until [`Self::end_gesture`], more changes with the same label join its undo step.
    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        self.commit(label, self.project().clone(), change);
    }

    /// Applies a change in place of what the gesture has done so far, as a drag does in each frame.
    pub fn edit_from_start(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        self.commit(label, self.history.before_gesture(label).clone(), change);
    }

    fn commit(&mut self, label: &str, mut project: Project, change: impl FnOnce(&mut Project)) {
        change(&mut project);
        project.sort_by_name();
        if project != *self.project() {
            self.history.record(label, project);
            self.changed();
        }
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Takes back what the gesture has done, and leaves no step for it.
    pub fn abort_gesture(&mut self) {
        if self.history.abort_gesture() {
            self.changed();
        }
    }

    pub fn undo(&mut self) {
        self.go_to(self.history.position().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.go_to(self.history.position() + 1);
    }

    pub fn go_to(&mut self, step: usize) {
        if self.history.go_to(step) {
            self.changed();
        }
    }

    /// On failure, what was not written stays unsaved.
    pub fn save(&mut self) -> Result<(), String> {
        let Origin::Folder(folder) = &self.origin else {
            return Err("Choose a folder for the project first.".to_owned());
        };
        if let Some(part) = self.conflicts.first() {
            return Err(format!("{} has changed on disk. Choose which version to keep first.", part.file()));
        }
        let saved = disk::save(folder, Arc::make_mut(&mut self.source), self.history.current());
        self.end_gesture();
        self.changed();
        saved
    }

    /// Moves to a folder that is new or empty, with its history. The files' comments, and broken files, go along.
    pub fn save_as(&mut self, folder: &Path) -> Result<(), String> {
        self.source = Arc::new(disk::copy_project(folder, &self.source, self.project())?);
        self.origin = Origin::Folder(absolute(folder));
        self.conflicts.clear();
        self.changed();
        Ok(())
    }

    /// Takes in the files as they now are on disk, in one undo step. A part with unsaved edits becomes a conflict.
    pub fn reload(&mut self, files: Files) {
        if files == *self.source.files() {
            return;
        }
        let reloaded = Arc::new(self.source.reload(files));
        let (before, after) = (std::mem::replace(&mut self.source, reloaded.clone()), &reloaded.project);
        let differing =
            Part::differing(&before.project, after).into_iter().filter(|part| part.differs(self.project(), after));
        let (conflicts, clean): (Vec<_>, Vec<_>) =
            differing.partition(|part| part.differs(&before.project, self.project()));
        self.conflicts.retain(|part| !conflicts.contains(part) && part.differs(self.history.current(), after));
        self.conflicts.extend(conflicts);
        self.take("Reload from disk", &clean, after);
        self.changed();
    }

    /// Settles the conflicts. The version that is not chosen stays one undo step away.
    pub fn resolve_conflicts(&mut self, keep_mine: bool) {
        let (parts, mine, source) = (std::mem::take(&mut self.conflicts), self.project().clone(), self.source.clone());
        self.take("Take the version on disk", &parts, &source.project);
        if keep_mine {
            self.take("Keep my version", &parts, &mine);
        }
    }

    /// Copies parts from another project, as a step of its own.
    pub fn take(&mut self, label: &str, parts: &[Part], from: &Project) {
        self.end_gesture();
        self.edit(label, |project| parts.iter().for_each(|part| part.copy(from, project)));
        self.end_gesture();
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.dirty = *self.project() != self.source.project;
    }
}

fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
