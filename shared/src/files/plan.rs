//! Working out what a save writes.

use std::collections::HashMap;

use super::{Files, Source, Text, WorkingCopy, files_by_part};
use crate::error::Error;
use crate::model::Asset;
use crate::part::Part;

/// One step of a save.
#[derive(Clone, Debug)]
pub struct Write {
    pub part: Part,
    pub file: String,
    /// `None` removes the file.
    pub content: Option<Asset>,
    /// What the file holds now, if there is one.
    pub replaces: Option<Asset>,
}

impl Source {
    /// What saving `copy` over this source has to write, with removals last.
    pub fn plan_save(&self, copy: &WorkingCopy) -> Result<Vec<Write>, Error> {
        let known = files_by_part(&self.files);
        let mut parts = self.working_copy().differing(copy);
        if !known.contains_key(&Part::Settings) && !parts.contains(&Part::Settings) {
            parts.push(Part::Settings);
        }
        let mut writes = Vec::new();
        for part in parts {
            let file = known.get(&part).map_or_else(|| copy.file_of(&part), |names| names[0].clone());
            if let Some(problem) = self.broken.get(&part) {
                return Err(Error::taken(format!(
                    "{file} did not load, so it is not written over. Mend or remove it first.\n{problem}"
                )));
            }
            if file.split('/').any(|piece| piece.is_empty() || piece.starts_with('.') || piece.contains([':', '\\'])) {
                return Err(Error::invalid(format!("{file:?} is not a name that a file in the project can have.")));
            }
            let content =
                copy.version(&part).write().map_err(|cause| cause.about(format!("{file} cannot be written")))?;
            let replaces = self.files.get(&file).and_then(|bytes| bytes.clone().ok());
            writes.push(Write { part, file, content, replaces });
        }
        writes.sort_by_key(|write| write.content.is_none());
        self.require_distinct_names(&writes)?;
        Ok(writes)
    }

    /// Refuses a new file whose name some file systems could not tell from another's.
    fn require_distinct_names(&self, writes: &[Write]) -> Result<(), Error> {
        let is_removed = |file: &String| writes.iter().any(|write| write.content.is_none() && write.file == *file);
        let mut by_lowercase: HashMap<_, _> = self.files.keys().map(|file| (file.to_lowercase(), file)).collect();
        for Write { file, .. } in writes.iter().filter(|write| !self.files.contains_key(&write.file)) {
            if let Some(twin) = by_lowercase.insert(file.to_lowercase(), file)
                && !is_removed(twin)
            {
                return Err(Error::taken(format!("{file} and {twin} differ only in letter case. Rename one of them.")));
            }
        }
        Ok(())
    }

    /// Takes note that one step of saving `copy` is done.
    pub fn wrote(&mut self, write: Write, copy: &WorkingCopy) {
        let Write { part, file, content, .. } = write;
        part.copy(copy.project(), &mut self.project);
        self.texts.remove(&part);
        #[cfg(feature = "disk")]
        self.stamps.remove(&file);
        match content {
            Some(bytes) => {
                self.texts.extend(Text::of(&part, &file, &bytes).map(|text| (part, text)));
                self.files.insert(file, Ok(bytes));
            }
            None => _ = self.files.remove(&file),
        }
    }

    /// The files for a new folder that holds `copy`. A broken file goes along as it is, unless its part has edits.
    pub fn files_for_copy(&self, copy: &WorkingCopy) -> Result<Files, Error> {
        let mut files = Files::new();
        if !self.is_pack() {
            let edited = self.working_copy().differing(copy);
            let is_superseded = |file: &str| {
                Part::of_file(file).is_some_and(|part| self.broken.contains_key(&part) && edited.contains(&part))
            };
            files.clone_from(&self.files);
            files.retain(|file, bytes| bytes.is_ok() && !is_superseded(file));
        }
        let base = if self.is_pack() { Self::default() } else { self.reload(files.clone()) };
        for write in base.plan_save(copy)? {
            match write.content {
                Some(bytes) => files.insert(write.file, Ok(bytes)),
                None => files.remove(&write.file),
            };
        }
        Ok(files)
    }
}
