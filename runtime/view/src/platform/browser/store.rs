//! The user's saves and settings, in the browser's local storage. A file's path is its key.

use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use web_sys::Storage;

pub fn user_folder() -> PathBuf {
    "curtain".into()
}

pub fn exists(file: &Path) -> bool {
    read(file).is_ok()
}

pub fn read(file: &Path) -> Result<Vec<u8>, Error> {
    let text = storage()?.get_item(&file.to_string_lossy()).map_err(|_| refused())?;
    text.map(String::into_bytes).ok_or_else(|| Error::system("The browser no longer has this file."))
}

pub fn write(file: &Path, text: &[u8]) -> Result<(), Error> {
    let written = storage()?.set_item(&file.to_string_lossy(), &String::from_utf8_lossy(text));
    written.map_err(|_| Error::system("The browser's storage for this site is full, so nothing more is saved."))
}

pub fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    write(to, &read(from)?)?;
    remove(from)
}

/// It need not exist.
pub fn remove(file: &Path) -> Result<(), Error> {
    storage()?.remove_item(&file.to_string_lossy()).map_err(|_| refused())
}

fn storage() -> Result<Storage, Error> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(refused)
}

fn refused() -> Error {
    Error::system("The browser does not let this page store anything, so nothing is saved.")
}
