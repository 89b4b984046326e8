//! A value that is kept in the user's data folder.

use curtain_shared::error::ErrorKind;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::Model;
use curtain_view::preferences::DataFolder;
use serde::de::DeserializeOwned;

pub struct Saved<T> {
    value: T,
    /// What the file held when it was last read or written.
    on_disk: T,
    /// Why changes last only until the window closes.
    obstacle: Option<String>,
    /// Says where a damaged file has been put.
    damage_report: Option<String>,
    folder: DataFolder,
    file: &'static str,
}

impl<T: Model + Clone + PartialEq + DeserializeOwned> Saved<T> {
    pub fn load(folder: DataFolder, file: &'static str) -> Self {
        let mut saved =
            Self { value: T::default(), on_disk: T::default(), obstacle: None, damage_report: None, folder, file };
        saved.read();
        saved
    }

    /// Changes the value and saves it.
    pub fn change<R>(&mut self, edit: impl FnOnce(&mut T) -> R) -> R {
        // Another window of the same game may have saved meanwhile.
        self.read();
        let result = edit(&mut self.value);
        self.write();
        result
    }

    pub fn folder(&self) -> &DataFolder {
        &self.folder
    }

    /// Whether the file has the last change.
    pub fn is_written(&self) -> bool {
        self.value == self.on_disk
    }

    /// What the player should know about the file.
    pub fn notice(&self) -> Option<&String> {
        self.obstacle.as_ref().or(self.damage_report.as_ref())
    }

    /// Takes it that the player has read about a damaged file.
    pub fn dismiss_report(&mut self) {
        self.damage_report = None;
    }

    fn read(&mut self) {
        self.obstacle = None;
        match self.folder.load::<T>(self.file) {
            Ok(value) if value == self.on_disk => {}
            Ok(value) => {
                self.on_disk = value.clone();
                self.value = value;
            }
            // Such a file may be whole, and of use to a newer game or on the next try.
            Err(problem) if matches!(problem.kind, ErrorKind::TooNew | ErrorKind::System) => {
                self.obstacle = Some(format!("{problem}\nNothing is saved over this file."));
            }
            Err(problem) => self.replace_damaged(&problem),
        }
    }

    fn replace_damaged(&mut self, problem: &Problem) {
        match self.folder.set_aside(self.file) {
            Ok(name) => {
                self.damage_report =
                    Some(format!("{} was damaged, so it is kept as {name}, and saving starts anew.", self.file));
                self.on_disk = T::default();
                self.write();
            }
            Err(error) => {
                self.obstacle = Some(format!("{problem}\nIt cannot be moved ({error}), so nothing is saved."));
            }
        }
    }

    fn write(&mut self) {
        if self.obstacle.is_some() || self.value == self.on_disk {
            return;
        }
        match self.folder.save(self.file, &self.value) {
            Ok(()) => self.on_disk = self.value.clone(),
            Err(cause) => self.obstacle = Some(cause.message),
        }
    }
}

impl<T> std::ops::Deref for Saved<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}
