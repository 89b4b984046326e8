//! The parts of a project, each of which is one file.

use percent_encoding::{percent_decode_str, percent_encode_byte};
use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::model::{self, Asset, AssetKind, Map, Project, Shared};
use crate::path;
use crate::problem::Problem;
use crate::reflect::{Model, Path, Step};
use crate::text;

/// Declares the kinds of RON file, and all code that differs from one kind to the next.
macro_rules! kinds_of_file {
    (
        single { $($single:ident($single_field:ident: $single_type:ty) = $file:literal;)* }
        folders { $($folder:ident($field:ident: $type:ty) = $noun:literal;)* }
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Part {
            $($single,)*
            Named(Folder, String),
            /// An image, a sound or a font, by its path.
            Asset(String),
        }

        /// A folder with one RON file for each name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Folder {
            $($folder,)*
        }

        /// The value of one part. It is quick to clone, and to compare with a clone.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Content {
            $($single(Shared<$single_type>),)*
            $($folder(Shared<$type>),)*
            Asset(Asset),
        }

        impl Folder {
            pub const ALL: &[Self] = &[$(Self::$folder),*];

            /// The folder's name, which is also the field's in [`Project`].
            pub fn name(self) -> &'static str {
                match self { $(Self::$folder => stringify!($field),)* }
            }

            pub fn noun(self) -> &'static str {
                match self { $(Self::$folder => $noun,)* }
            }

            pub fn names(self, project: &Project) -> Vec<&str> {
                match self { $(Self::$folder => project.$field.keys().map(String::as_str).collect(),)* }
            }

            pub fn has_same_names(self, a: &Project, b: &Project) -> bool {
                match self { $(Self::$folder => a.$field.keys().eq(b.$field.keys()),)* }
            }

            pub fn unused_name(self, project: &Project, base: &str) -> String {
                match self { $(Self::$folder => project.$field.unused_name(base),)* }
            }

            pub(crate) fn rename(self, project: &mut Project, from: &str, to: &str) {
                match self { $(Self::$folder => project.$field.rename(from, to),)* }
            }
        }

        impl Part {
            /// The parts that every project has once.
            const SINGLE: &[Self] = &[$(Self::$single),*];

            /// The file that a new part gets. No name leads out of its folder or is refused by Windows.
            pub fn file(&self) -> String {
                match self {
                    $(Self::$single => $file.to_owned(),)*
                    Self::Named(folder, name) => format!("{}/{}.ron", folder.name(), file_name(name)),
                    Self::Asset(path) => path.clone(),
                }
            }

            pub fn path(&self) -> Path {
                match self {
                    $(Self::$single => path![stringify!($single_field)],)*
                    Self::Named(folder, name) => path![folder.name(), name.as_str()],
                    Self::Asset(file) => path!["assets", file.as_str()],
                }
            }

            pub fn get(&self, project: &Project) -> Option<Content> {
                match self {
                    $(Self::$single => Some(Content::$single(project.$single_field.clone())),)*
                    $(Self::Named(Folder::$folder, name) => project.$field.get(name).cloned().map(Content::$folder),)*
                    Self::Asset(path) => project.assets.get(path).cloned().map(Content::Asset),
                }
            }

            /// Every part that the two projects differ in, in the order of [`Self::all`].
            pub fn differing(a: &Project, b: &Project) -> Vec<Self> {
                let mut parts: Vec<_> = a.assets.differing_keys(&b.assets).cloned().map(Self::Asset).collect();
                $(for name in a.$field.differing_keys(&b.$field) {
                    parts.push(Self::Named(Folder::$folder, name.clone()));
                })*
                parts.extend(Self::SINGLE.iter().rev().filter(|part| part.get(a) != part.get(b)).cloned());
                parts
            }

            /// The content must come from a part of the same kind.
            pub fn set(&self, project: &mut Project, content: Content) {
                match (self, content) {
                    $((Self::$single, Content::$single(value)) => project.$single_field = value,)*
                    $((Self::Named(Folder::$folder, name), Content::$folder(value)) => {
                        project.$field.insert_sorted(name.clone(), value);
                    })*
                    (Self::Asset(path), Content::Asset(asset)) => {
                        project.assets.insert_sorted(path.clone(), asset);
                    }
                    _ => unreachable!("{self:?} was given the content of another kind of file"),
                }
            }

            /// A part that every project has goes back to its default.
            pub fn remove(&self, project: &mut Project) {
                match self {
                    $(Self::$single => project.$single_field = Shared::default(),)*
                    $(Self::Named(Folder::$folder, name) => _ = project.$field.shift_remove(name),)*
                    Self::Asset(path) => _ = project.assets.shift_remove(path),
                }
            }

            fn parse(&self, file: &str, bytes: &Asset) -> Result<Content, Problem> {
                Ok(match self {
                    $(Self::$single => Content::$single(text::read(file, bytes.bytes())?),)*
                    $(Self::Named(Folder::$folder, _) => Content::$folder(text::read(file, bytes.bytes())?),)*
                    Self::Asset(_) => Content::Asset(bytes.clone()),
                })
            }
        }

        impl Content {
            /// A file that holds this. It keeps the comments and the layout of an earlier text, if there is one.
            pub fn write(&self, earlier: Option<&Asset>) -> Result<Asset, Error> {
                match self {
                    $(Self::$single(value) => write_ron(value, earlier),)*
                    $(Self::$folder(value) => write_ron(value, earlier),)*
                    Self::Asset(asset) => Ok(asset.clone()),
                }
            }

            /// What `base` becomes with the changes of both sides, unless they changed one value in different ways.
            pub fn merge(base: &Self, ours: &Self, theirs: &Self) -> Option<Self> {
                match (base, ours, theirs) {
                    _ if theirs == base => Some(ours.clone()),
                    _ if ours == base || ours == theirs => Some(theirs.clone()),
                    $((Self::$single(a), Self::$single(b), Self::$single(c)) => text::merge(a, b, c).map(Self::$single),)*
                    $((Self::$folder(a), Self::$folder(b), Self::$folder(c)) => text::merge(a, b, c).map(Self::$folder),)*
                    _ => None,
                }
            }
        }
    };
}

// A new kind of file is a field of `Project` and a line here. Loading, saving, undo and recovery follow from it.
kinds_of_file! {
    single {
        Settings(settings: model::Settings) = "project.ron";
        Ranks(ranks: model::RankTable) = "ranks.ron";
        Hud(hud: model::Hud) = "hud.ron";
        Sprites(sprites: Map<model::Sprite>) = "sprites.ron";
        Sounds(sounds: Map<model::SoundSettings>) = "sounds.ron";
    }
    folders {
        Stages(stages: model::Stage) = "stage";
        Classes(classes: model::Class) = "class";
        Patterns(patterns: model::Pattern) = "pattern";
        Rules(rules: model::Rule) = "rule";
        Items(items: model::Item) = "item";
        Ships(ships: model::Ship) = "ship";
        Tilesets(tilesets: model::Tileset) = "tileset";
        Waves(waves: model::Wave) = "wave";
    }
}

impl Folder {
    /// The folder that a path in a project starts with, in any letter case.
    pub fn of_file(file: &str) -> Option<Self> {
        let first = file.split('/').next()?;
        Self::ALL.iter().copied().find(|folder| folder.name().eq_ignore_ascii_case(first))
    }

    pub fn duplicate(self, project: &mut Project, from: &str, to: &str) {
        if let Some(content) = Part::Named(self, from.to_owned()).get(project) {
            Part::Named(self, to.to_owned()).set(project, content);
        }
    }
}

impl Part {
    /// The part that a file of a project folder is, if it is one. Subfolders only sort files, and are not in the name.
    pub fn of_file(file: &str) -> Option<Self> {
        if AssetKind::of(file).is_some() {
            return Some(Self::Asset(file.to_owned()));
        }
        let Some((_, last)) = file.rsplit_once('/') else {
            return Self::SINGLE.iter().find(|part| part.file().eq_ignore_ascii_case(file)).cloned();
        };
        let (stem, extension) = last.rsplit_once('.')?;
        if !extension.eq_ignore_ascii_case("ron") {
            return None;
        }
        Some(Self::Named(Folder::of_file(file)?, percent_decode_str(stem).decode_utf8_lossy().into_owned()))
    }

    /// The part that a path leads into, and the rest of the path.
    pub fn of_path<'p, 's>(path: &'p [Step<'s>]) -> Option<(Self, &'p [Step<'s>])> {
        let field = path.first()?.name()?;
        if let Some(single) = Self::SINGLE.iter().find(|part| part.path()[0].name() == Some(field)) {
            return Some((single.clone(), &path[1..]));
        }
        let name = path.get(1)?.name()?.to_owned();
        let part = if field == "assets" { Self::Asset(name) } else { Self::Named(Folder::of_file(field)?, name) };
        Some((part, &path[2..]))
    }

    pub fn is_in(&self, project: &Project) -> bool {
        self.get(project).is_some()
    }

    /// Each part comes before those that usually name it.
    pub fn all(project: &Project) -> Vec<Self> {
        let mut parts: Vec<_> = project.assets.keys().cloned().map(Self::Asset).collect();
        for &folder in Folder::ALL {
            parts.extend(folder.names(project).into_iter().map(|name| Self::Named(folder, name.to_owned())));
        }
        parts.extend(Self::SINGLE.iter().rev().cloned());
        parts
    }

    /// Makes this part of `to` as it is in `from`, which removes it if `from` lacks it.
    pub fn copy(&self, from: &Project, to: &mut Project) {
        match self.get(from) {
            Some(content) => self.set(to, content),
            None => self.remove(to),
        }
    }

    /// Reads a file as this part.
    pub fn read(&self, file: &str, bytes: &Asset) -> Result<Content, Problem> {
        if *self == Self::Settings {
            text::require_known_version(file, bytes.bytes())?;
        }
        if let Self::Asset(path) = self {
            bytes.verify_for_loading(path).map_err(|cause| Error::from(cause).in_file(file))?;
        }
        self.parse(file, bytes)
    }
}

fn write_ron<T: Model + DeserializeOwned>(value: &T, earlier: Option<&Asset>) -> Result<Asset, Error> {
    let Some(earlier) = earlier else { return text::update(None, value).map(Asset::new) };
    let earlier_value: T = text::read("", earlier.bytes())?;
    if earlier_value == *value {
        return Ok(earlier.clone());
    }
    text::update(Some((&String::from_utf8_lossy(earlier.bytes()), &earlier_value)), value).map(Asset::new)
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
