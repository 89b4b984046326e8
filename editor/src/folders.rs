//! Looking through a folder that the user has chosen.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// All that is in a folder or below it and not hidden, by name.
pub fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
}
