//! A value that is kept in the user's data folder.

use curtain_shared::reflect::Model;
use curtain_view::preferences::DataFolder;
use serde::de::DeserializeOwned;

pub struct Saved<T> {
    value: T,
    /// What the file held when it was last read or written.
    on_disk: T,
    /// Why changes last only until the window closes.
    pub problem: Option<String>,
    folder: DataFolder,
    file: &'static str,
}

impl<T: Model + Clone + PartialEq + DeserializeOwned> Saved<T> {
    pub fn load(folder: DataFolder, file: &'static str) -> Self {
        let mut saved = Self { value: T::default(), on_disk: T::default(), problem: None, folder, file };
        saved.read();
        saved
    }

    /// Changes the value and saves it. A file that does not load is never written over.
    pub fn change<R>(&mut self, edit: impl FnOnce(&mut T) -> R) -> R {
        // Another window of the same game may have saved meanwhile.
        self.read();
        let result = edit(&mut self.value);
        if self.problem.is_none() && self.value != self.on_disk {
            match self.folder.save(self.file, &self.value) {
                Ok(()) => self.on_disk = self.value.clone(),
                Err(cause) => self.problem = Some(cause),
            }
        }
        result
    }

    fn read(&mut self) {
        let loaded = self.folder.load::<T>(self.file);
        self.problem = loaded.as_ref().err().map(|problem| format!("{problem}\nNothing is saved over this file."));
        if let Some(value) = loaded.ok().filter(|value| *value != self.on_disk) {
            (self.on_disk, self.value) = (value.clone(), value);
        }
    }
}

impl<T> std::ops::Deref for Saved<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}
