//! The parts of a project, each of which is one file.

use percent_encoding::{percent_decode_str, percent_encode_byte};

use crate::model::{Asset, AssetKind, Project};
use crate::path;
use crate::problem::Problem;
use crate::reflect::{Path, Step};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Settings,
    Ranks,
    Sprites,
    Named(Folder, String),
    /// An image or a sound, by its path.
    Asset(String),
}

/// A folder with one RON file for each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Folder {
    Stages,
    Classes,
    Ships,
    Tilesets,
    Waves,
}

/// Runs the same code on the map of any [`Folder`], in each project given.
macro_rules! with_folder {
    ($folder:expr, |$($map:ident = $project:ident $(@$mutable:tt)?),+| $body:expr) => {
        match $folder {
            Folder::Stages => { $(let $map = &$($mutable)? $project.stages;)+ $body }
            Folder::Classes => { $(let $map = &$($mutable)? $project.classes;)+ $body }
            Folder::Ships => { $(let $map = &$($mutable)? $project.ships;)+ $body }
            Folder::Tilesets => { $(let $map = &$($mutable)? $project.tilesets;)+ $body }
            Folder::Waves => { $(let $map = &$($mutable)? $project.waves;)+ $body }
        }
    };
}

impl Folder {
    pub const ALL: [Self; 5] = [Self::Stages, Self::Classes, Self::Ships, Self::Tilesets, Self::Waves];

    /// The folder's name, which is also the field's in [`Project`].
    pub fn name(self) -> &'static str {
        ["stages", "classes", "ships", "tilesets", "waves"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["stage", "class", "ship", "tileset", "wave"][self as usize]
    }

    pub fn names(self, project: &Project) -> Vec<&str> {
        with_folder!(self, |map = project| map.keys().map(String::as_str).collect())
    }

    pub fn unused_name(self, project: &Project, base: &str) -> String {
        with_folder!(self, |map = project| map.unused_name(base))
    }

    pub(crate) fn rename(self, project: &mut Project, from: &str, to: &str) {
        with_folder!(self, |map = project @mut| map.rename(from, to));
    }

    pub fn duplicate(self, project: &mut Project, from: &str, to: &str) {
        with_folder!(self, |map = project @mut| map.get(from).cloned().map(|copy| drop(map.insert(to.into(), copy))));
    }
}

impl Part {
    /// The part that a file of a project folder is, if it is one.
    pub fn of_file(file: &str) -> Option<Self> {
        match file {
            "project.ron" => Some(Self::Settings),
            "ranks.ron" => Some(Self::Ranks),
            "sprites.ron" => Some(Self::Sprites),
            _ if AssetKind::of(file).is_some() => Some(Self::Asset(file.to_owned())),
            _ => {
                let (folder, name) =
                    file.strip_suffix(".ron")?.split_once('/').filter(|(_, name)| !name.contains('/'))?;
                let folder = Folder::ALL.into_iter().find(|known| known.name() == folder)?;
                Some(Self::Named(folder, percent_decode_str(name).decode_utf8_lossy().into_owned()))
            }
        }
    }

    /// The file that a new part gets. No name leads out of its folder or is refused by Windows.
    pub fn file(&self) -> String {
        match self {
            Self::Settings => "project.ron".to_owned(),
            Self::Ranks => "ranks.ron".to_owned(),
            Self::Sprites => "sprites.ron".to_owned(),
            Self::Named(folder, name) => format!("{}/{}.ron", folder.name(), file_name(name)),
            Self::Asset(path) => path.clone(),
        }
    }

    /// The part that a path leads into, and the rest of the path.
    pub fn of_path<'p, 's>(path: &'p [Step<'s>]) -> Option<(Self, &'p [Step<'s>])> {
        let name = || Some(path.get(1)?.name()?.to_owned());
        Some(match path.first()?.name()? {
            "settings" => (Self::Settings, &path[1..]),
            "ranks" => (Self::Ranks, &path[1..]),
            "sprites" => (Self::Sprites, &path[1..]),
            "assets" => (Self::Asset(name()?), &path[2..]),
            other => (Self::Named(Folder::ALL.into_iter().find(|f| f.name() == other)?, name()?), &path[2..]),
        })
    }

    pub fn path(&self) -> Path {
        match self {
            Self::Settings => path!["settings"],
            Self::Ranks => path!["ranks"],
            Self::Sprites => path!["sprites"],
            Self::Named(folder, name) => path![folder.name(), name.as_str()],
            Self::Asset(file) => path!["assets", file.as_str()],
        }
    }

    pub fn is_in(&self, project: &Project) -> bool {
        match self {
            Self::Named(folder, name) => with_folder!(folder, |map = project| map.contains_key(name)),
            Self::Asset(path) => project.assets.contains_key(path),
            _ => true,
        }
    }

    /// Every part that the two projects differ in.
    pub fn differing(a: &Project, b: &Project) -> Vec<Self> {
        let mut parts = Self::all(a);
        parts.extend(Self::all(b).into_iter().filter(|part| !part.is_in(a)));
        parts.retain(|part| part.differs(a, b));
        parts
    }

    pub fn all(project: &Project) -> Vec<Self> {
        let named =
            |folder: Folder| folder.names(project).into_iter().map(move |name| Self::Named(folder, name.into()));
        let assets = project.assets.keys().cloned().map(Self::Asset);
        assets
            .chain(Folder::ALL.into_iter().flat_map(named))
            .chain([Self::Sprites, Self::Ranks, Self::Settings])
            .collect()
    }

    pub fn differs(&self, a: &Project, b: &Project) -> bool {
        match self {
            Self::Settings => a.settings != b.settings,
            Self::Ranks => a.ranks != b.ranks,
            Self::Sprites => a.sprites != b.sprites,
            Self::Named(folder, name) => with_folder!(folder, |a = a, b = b| a.get(name) != b.get(name)),
            Self::Asset(path) => a.assets.get(path) != b.assets.get(path),
        }
    }

    /// Makes this part of `to` as it is in `from`, which removes it if `from` lacks it.
    pub fn copy(&self, from: &Project, to: &mut Project) {
        fn entry<T: Clone>(name: &str, from: &crate::model::Map<T>, to: &mut crate::model::Map<T>) {
            match from.get(name) {
                Some(value) => _ = to.insert_sorted(name.to_owned(), value.clone()),
                None => _ = to.shift_remove(name),
            }
        }
        match self {
            Self::Settings => to.settings = from.settings.clone(),
            Self::Ranks => to.ranks = from.ranks.clone(),
            Self::Sprites => to.sprites = from.sprites.clone(),
            Self::Named(folder, name) => with_folder!(folder, |from = from, to = to @mut| entry(name, from, to)),
            Self::Asset(path) => entry(path, &from.assets, &mut to.assets),
        }
    }

    pub fn remove(&self, project: &mut Project) {
        self.copy(&Project::default(), project);
    }

    /// Reads this part into `project`, which stays as it was on failure.
    pub fn read(&self, file: &str, content: &Asset, project: &mut Project) -> Result<(), Problem> {
        let bytes = content.bytes();
        match self {
            Self::Settings => project.settings = text::read_versioned(file, bytes)?,
            Self::Ranks => project.ranks = text::read(file, bytes)?,
            Self::Sprites => project.sprites = text::read(file, bytes)?,
            Self::Named(folder, name) => {
                with_folder!(folder, |map = project @mut| drop(map.insert_sorted(name.clone(), text::read(file, bytes)?)));
            }
            Self::Asset(path) => {
                content.verify_for_loading(path).map_err(|cause| Problem::in_file(file, cause.to_string()))?;
                project.assets.insert_sorted(path.clone(), content.clone());
            }
        }
        Ok(())
    }

    /// The file's content for this part of `new`. `existing` is the file as it is, which holds the part of `old`.
    pub fn write(&self, existing: Option<&Asset>, old: &Project, new: &Project) -> Result<Asset, String> {
        let existing = existing.and_then(|content| str::from_utf8(content.bytes()).ok());
        let text = match self {
            Self::Settings => text::update(existing.zip(Some(&old.settings)), &new.settings),
            Self::Ranks => text::update(existing.zip(Some(&old.ranks)), &new.ranks),
            Self::Sprites => text::update(existing.zip(Some(&old.sprites)), &new.sprites),
            Self::Named(folder, name) => {
                with_folder!(folder, |old = old, new = new| text::update(existing.zip(old.get(name)), &new[name]))
            }
            Self::Asset(path) => return Ok(new.assets[path].clone()),
        };
        text.map(Asset::new)
    }
}

/// A name as a file's name: what a file system would refuse or misread is percent-encoded.
pub fn file_name(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let numbered = stem.strip_suffix(|letter: char| letter.is_ascii_digit());
    let device = ["con", "prn", "aux", "nul"].contains(&&*stem) || matches!(numbered, Some("com" | "lpt"));
    let mut out = String::new();
    for (index, letter) in name.char_indices() {
        if letter.is_ascii_control() || r#"/\:*?"<>|%"#.contains(letter) || index == 0 && (device || letter == '.') {
            out.push_str(percent_encode_byte(letter as u8));
        } else {
            out.push(letter);
        }
    }
    out
}
