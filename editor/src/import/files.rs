//! The names and paths of source files.

use std::path::{Path, PathBuf};

pub fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// In lower case.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file by its path from another, which may have been written on Windows.
pub fn beside(file: &Path, path: &str) -> PathBuf {
    file.with_file_name("").join(path.replace('\\', "/"))
}
