//! Taking in changes on disk, and settling those that meet unsaved edits.

use std::sync::Arc;

use curtain_shared::files::{Source, Version, WorkingCopy};
use curtain_shared::part::Part;

use super::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Disk,
}

impl Document {
    /// The parts that changed on disk while they had unsaved edits.
    pub fn conflicts(&self) -> impl Iterator<Item = &Part> {
        self.conflicts.keys()
    }

    pub fn has_conflicts(&self) -> bool {
        !self.conflicts.is_empty()
    }

    /// Takes in the files as they now are on disk. That is no undo step. A part with unsaved edits becomes a conflict.
    pub fn reload(&mut self, source: Arc<Source>) {
        if source.has_files_of(&self.source) {
            return;
        }
        let before = std::mem::replace(&mut self.source, source).working_copy();
        self.take_in(&before, &self.source.working_copy());
    }

    /// Takes in a change that is not the user's.
    pub(super) fn take_in(&mut self, before: &WorkingCopy, after: &WorkingCopy) {
        self.end_gesture();
        for part in before.differing(after) {
            let base = self.conflicts.remove(&part).unwrap_or_else(|| before.version(&part));
            match without_loss(&base, self.copy.version(&part), after.version(&part)) {
                Some(version) => self.copy.set_version(&part, version),
                None => _ = self.conflicts.insert(part, base),
            }
        }
        self.changed();
    }

    /// Settles the conflicts. The version that is not chosen stays one undo step away.
    pub fn resolve_conflicts(&mut self, keep: Side) {
        let saved = self.source.working_copy();
        let mut theirs = Vec::new();
        let mut mine = Vec::new();
        for part in std::mem::take(&mut self.conflicts).into_keys() {
            let on_disk = saved.version(&part);
            let mut own = self.copy.version(&part);
            // My values go into the disk's text, so that its new comments stay, unless it lacks some of mine.
            let comments = on_disk.comments();
            let has_mine = own.comments().iter().all(|comment| comments.binary_search(comment).is_ok());
            if own.content.is_some() && on_disk.text.is_some() && has_mine {
                own.text.clone_from(&on_disk.text);
            }
            theirs.push((part.clone(), on_disk));
            mine.push((part, own));
        }
        self.put("Take the version on disk", theirs);
        if keep == Side::Mine {
            self.put("Keep my version", mine);
        }
        self.changed();
    }
}

/// The version that has all that either side has done since `base`, if one of them is that.
fn without_loss(base: &Version, mine: Version, disk: Version) -> Option<Version> {
    if mine.is_like(base) || mine.is_like(&disk) {
        return Some(disk);
    }
    // Only the comments, the layout or the subfolder have changed on disk.
    if disk.content == base.content && mine.content.is_some() && mine.has_same_comments(base) {
        return Some(Version { content: mine.content, text: disk.text });
    }
    disk.is_like(base).then_some(mine)
}
