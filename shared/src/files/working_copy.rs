//! A project while it is edited, with the texts whose comments a save has to keep.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Error;
use crate::model::{Asset, Project, Shared};
use crate::part::{Content, Folder, Part, file_name};
use crate::problem::Problem;
use crate::text;

/// Cloning it is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorkingCopy {
    pub(super) project: Project,
    pub(super) texts: Shared<BTreeMap<Part, Text>>,
}

/// The RON file that a part was last read from or written to. It follows the part through a rename.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub file: String,
    pub bytes: Asset,
}

/// One part at one time. Without content, the project lacks the part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Version {
    pub content: Option<Content>,
    pub text: Option<Text>,
}

impl From<Project> for WorkingCopy {
    fn from(project: Project) -> Self {
        Self { project, texts: Shared::default() }
    }
}

impl WorkingCopy {
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// A copy with a change to the project. A part that is renamed takes its text along.
    #[must_use]
    pub fn edited(&self, change: impl FnOnce(&mut Project)) -> Self {
        let Self { mut project, mut texts } = self.clone();
        change(&mut project);
        project.sort_by_name();
        for (from, to) in renames(&self.project, &project) {
            if let Some(text) = texts.remove(&from) {
                texts.insert(to, text);
            }
        }
        if !texts.keys().all(|part| part.is_in(&project)) {
            texts.retain(|part, _| part.is_in(&project));
        }
        Self { project, texts }
    }

    pub fn version(&self, part: &Part) -> Version {
        Version { content: part.get(&self.project), text: self.texts.get(part).cloned() }
    }

    pub fn set_version(&mut self, part: &Part, version: Version) {
        match version.content {
            Some(content) => part.set(&mut self.project, content),
            None => part.remove(&mut self.project),
        }
        // The texts stay shared where nothing changes, which keeps comparing them quick.
        if version.text.as_ref() == self.texts.get(part) {
            return;
        }
        match version.text {
            Some(text) => self.texts.insert(part.clone(), text),
            None => self.texts.remove(part),
        };
    }

    /// The parts whose values or texts are not the same in both.
    pub fn differing(&self, other: &Self) -> Vec<Part> {
        let mut parts = Part::differing(&self.project, &other.project);
        if self.texts != other.texts {
            let with_text: BTreeSet<_> = self.texts.keys().chain(other.texts.keys()).collect();
            for part in with_text {
                let (own, others) = (self.version(part), other.version(part));
                if own.text != others.text && own.content == others.content {
                    parts.push(part.clone());
                }
            }
        }
        parts
    }

    /// The file that a save puts a part in.
    pub fn file_of(&self, part: &Part) -> String {
        Text::file_for(part, self.texts.get(part))
    }
}

/// The renames in one edit: where a folder has lost one name and gained one, the new part continues the old.
pub fn renames(before: &Project, after: &Project) -> Vec<(Part, Part)> {
    let mut renames = Vec::new();
    for &folder in Folder::ALL {
        if folder.has_same_names(before, after) {
            continue;
        }
        let only_in = |one: &Project, other: &Project| -> Vec<Part> {
            let parts = folder.names(one).into_iter().map(|name| Part::Named(folder, name.to_owned()));
            parts.filter(|part| !part.is_in(other)).collect()
        };
        if let ([lost], [gained]) = (&only_in(before, after)[..], &only_in(after, before)[..]) {
            renames.push((lost.clone(), gained.clone()));
        }
    }
    renames
}

impl Text {
    /// Images and sounds have none.
    pub(super) fn of(part: &Part, file: &str, bytes: &Asset) -> Option<Self> {
        match part {
            Part::Asset(_) => None,
            _ => Some(Self { file: file.to_owned(), bytes: bytes.clone() }),
        }
    }

    /// A part keeps the file that a person gave it, and a renamed one stays in its subfolder.
    pub(super) fn file_for(part: &Part, text: Option<&Self>) -> String {
        let Some(Self { file, .. }) = text else { return part.file() };
        match (part, file.rsplit_once('/')) {
            (Part::Named(_, name), Some((folder, _))) if Part::of_file(file).as_ref() != Some(part) => {
                format!("{folder}/{}.ron", file_name(name))
            }
            _ => file.clone(),
        }
    }
}

impl Version {
    /// What a file holds for a part.
    pub fn read(part: &Part, file: &str, bytes: &Asset) -> Result<Self, Problem> {
        Ok(Self { content: Some(part.read(file, bytes)?), text: Text::of(part, file, bytes) })
    }

    /// The file that holds it, unless the part is absent.
    pub fn write(&self) -> Result<Option<Asset>, Error> {
        let earlier = self.text.as_ref().map(|text| &text.bytes);
        self.content.as_ref().map(|content| content.write(earlier)).transpose()
    }

    /// The hash of the file that it was read from.
    pub fn file_hash(&self) -> Option<u64> {
        match (&self.content, &self.text) {
            (Some(Content::Asset(bytes)), _) | (_, Some(Text { bytes, .. })) => Some(bytes.hash()),
            _ => None,
        }
    }

    /// Whether both have the same values and comments.
    pub fn is_like(&self, other: &Self) -> bool {
        self.content == other.content && self.has_same_comments(other)
    }

    /// Saving never changes a text's comments, so two versions that differ in them were changed by a person.
    pub fn has_same_comments(&self, other: &Self) -> bool {
        self.text == other.text || self.comments() == other.comments()
    }

    /// Sorted.
    pub fn comments(&self) -> Vec<String> {
        let Some(text) = &self.text else { return Vec::new() };
        text::own_comments(&String::from_utf8_lossy(text.bytes.bytes()))
    }
}
