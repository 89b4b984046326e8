//! The user's saves and settings, as files.

use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::{disk, limits};

pub use curtain_shared::disk::write_atomically as write;

/// Curtain's folder among the user's data. `CURTAIN_DATA` names another.
pub fn user_folder() -> PathBuf {
    let usual = || {
        directories::BaseDirs::new().map_or_else(std::env::temp_dir, |dirs| dirs.data_dir().to_owned()).join("curtain")
    };
    std::env::var_os("CURTAIN_DATA").map_or_else(usual, PathBuf::from)
}

pub fn exists(file: &Path) -> bool {
    file.exists()
}

pub fn read(file: &Path) -> Result<Vec<u8>, Error> {
    disk::read_file(file, limits::RON_FILE_BYTES)
}

pub fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    std::fs::rename(from, to).map_err(|error| Error::system(error.to_string()))
}

/// It need not exist.
pub fn remove(file: &Path) -> Result<(), Error> {
    match std::fs::remove_file(file) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(Error::system(error.to_string())),
        _ => Ok(()),
    }
}
