//! Writing the document to its folder, or to another.

use std::path::Path;
use std::sync::Arc;

use curtain_shared::error::Error;
use curtain_shared::files::{Source, WorkingCopy};
use curtain_shared::part::Part;
use curtain_shared::{FORMAT_VERSION, disk};

use super::watch::read_again;
use super::{Document, EarlierVersions, History, Origin, ReadError, absolute};

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The document is the sample or a pack.
    NoFolder,
    FolderGone,
    /// The user has to settle [`Document::conflicts`] first.
    Conflicts,
    Failed(Error),
}

impl From<ReadError> for SaveError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::FolderGone => Self::FolderGone,
            ReadError::Unreadable(problem) => Self::Failed(problem.into()),
        }
    }
}

/// A copy of the document that another thread saves, while the document itself goes on being edited.
pub struct Detached {
    pub document: Document,
    began_as: WorkingCopy,
}

impl Document {
    pub fn detach(&mut self) -> Detached {
        self.end_gesture();
        let document = Self {
            origin: self.origin.clone(),
            source: self.source.clone(),
            copy: self.copy.clone(),
            history: History::new(),
            conflicts: self.conflicts.clone(),
            ..*self
        };
        Detached { document, began_as: self.copy.clone() }
    }

    /// Takes in what saving has made of a detached copy. Edits since then stay, and are unsaved.
    pub fn rejoin(&mut self, Detached { document: saved, began_as }: Detached) {
        self.origin = saved.origin;
        self.source = saved.source;
        self.conflicts = saved.conflicts;
        self.take_in(&began_as, &saved.copy);
    }

    /// Saves, after putting what that replaces among the earlier versions. What was not written stays unsaved.
    pub fn save(&mut self, earlier: &mut EarlierVersions) -> Result<(), SaveError> {
        let folder = self.folder().ok_or(SaveError::NoFolder)?.to_owned();
        self.end_gesture();
        // The watch may not have reported the latest change yet.
        self.reload(Arc::new(read_again(&folder, &self.source)?));
        if self.has_conflicts() {
            return Err(SaveError::Conflicts);
        }
        self.raise_format_version();
        let writes = self.source.plan_save(&self.copy).map_err(SaveError::Failed)?;
        earlier.keep(self, &writes);

        let before = self.source.working_copy();
        let saved = disk::carry_out(&folder, writes, Arc::make_mut(&mut self.source), &self.copy);
        let after = self.source.working_copy();
        if saved.is_ok() {
            self.copy = after;
        } else {
            for part in before.differing(&after) {
                self.copy.set_version(&part, after.version(&part));
            }
        }
        self.changed();
        saved.map_err(SaveError::Failed)
    }

    /// Moves to a folder that is new or empty, with its history. The files' comments, and broken files, go along.
    pub fn save_as(&mut self, folder: &Path) -> Result<(), Error> {
        self.end_gesture();
        self.raise_format_version();
        self.source = Arc::new(disk::copy_project(folder, &self.source, &self.copy)?);
        self.copy = self.source.working_copy();
        self.origin = Origin::Folder(absolute(folder));
        self.conflicts.clear();
        self.changed();
        Ok(())
    }

    /// Edits may use what an older Curtain lacks, so it has to refuse the project from now on. No undo takes this back.
    fn raise_format_version(&mut self) {
        let is_older = self.project().settings.version < FORMAT_VERSION;
        if is_older && self.dirty && !self.source.broken.contains_key(&Part::Settings) {
            self.copy = self.copy.edited(|project| project.settings.version = FORMAT_VERSION);
            self.changed();
        }
    }

    /// Whether the project's folder has been moved or deleted.
    pub fn has_lost_its_folder(&self) -> bool {
        self.folder().is_some_and(|folder| !disk::holds_project(folder))
    }

    /// Goes on in the folder that the project was moved to. Nothing is written.
    pub fn follow_to(&mut self, folder: &Path) -> Result<(), Error> {
        let found = disk::reopen(folder, &self.source)?;
        if identity(&found) != identity(&self.source) {
            return Err(Error::taken(format!(
                "{} holds another project, “{}”.",
                folder.display(),
                found.project.settings.title
            )));
        }
        self.origin = Origin::Folder(absolute(folder));
        self.reload(Arc::new(found));
        self.changed();
        Ok(())
    }
}

fn identity(source: &Source) -> &str {
    let settings = &source.project.settings;
    if settings.id.is_empty() { &settings.title } else { &settings.id }
}
