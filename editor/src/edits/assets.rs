//! Bringing images, sounds and fonts into a project.

use std::path::{Path, PathBuf};

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::media::MediaError;
use curtain_shared::model::{Asset, AssetKind, Map, Orientation, Pair, Project, Sprite, Tileset};
use curtain_shared::part::file_name;
use curtain_shared::{disk, limits};

/// A file that has been read and found sound, and is not in the project yet.
#[derive(Clone)]
pub struct Incoming {
    pub asset: Asset,
    pub kind: AssetKind,
    /// Its name without the extension.
    pub stem: String,
    extension: String,
}

impl Incoming {
    /// What the path alone says, which is quick to tell.
    pub fn kind_of(file: &Path) -> Result<AssetKind, Error> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let failed = |cause: Error| cause.about(file.display());
        file.metadata().map_err(|error| failed(disk::unreadable(error)))?;
        AssetKind::of(&name).ok_or_else(|| {
            let unread = MediaError::unread_extension(AssetKind::Image, &name);
            failed(Error::unsupported(format!("{unread} {} {}", AssetKind::Sound.advice(), AssetKind::Font.advice())))
        })
    }

    /// The images, sounds and fonts of a folder, by name. Hidden files and subfolders are left out.
    pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let failed = |cause: Error| cause.about(folder.display());
        let mut files = Vec::new();
        for entry in folder.read_dir().map_err(|error| failed(disk::unreadable(error)))? {
            let path = entry.map_err(|error| failed(disk::unreadable(error)))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if path.is_file() && !name.starts_with('.') && AssetKind::of(&name).is_some() {
                files.push(path);
            }
        }
        if files.is_empty() {
            return Err(failed(Error::invalid("This folder has no image, sound or font.")));
        }
        files.sort();
        Ok(files)
    }

    pub fn read(file: &Path) -> Result<Self, Error> {
        let kind = Self::kind_of(file)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let failed = |cause: Error| cause.about(file.display());
        let asset = Asset::new(disk::read_file(file, limits::ASSET_BYTES).map_err(failed)?);
        asset.verify_whole(kind).map_err(|cause| failed(cause.into()))?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let stem = Some(stem.trim_start_matches(['$', '.'])).filter(|stem| !stem.is_empty()).unwrap_or("file");
        Ok(Self { asset, kind, stem: stem.to_owned(), extension: extension.to_ascii_lowercase() })
    }

    /// Adds the file under a path that is free, unless the project has it already. Returns the path.
    pub fn add_to(&self, project: &mut Project) -> String {
        if let Some((path, _)) = project.assets.iter().find(|(_, asset)| **asset == self.asset) {
            return path.clone();
        }
        add_asset(project, self.kind, &self.stem, &self.extension, &self.asset)
    }
}

/// Adds a file in its kind's folder, with a number after `stem` if a different file has that name. Returns the path.
pub fn add_asset(project: &mut Project, kind: AssetKind, stem: &str, extension: &str, asset: &Asset) -> String {
    let folder = match kind {
        AssetKind::Image => "art",
        AssetKind::Sound => "sounds",
        AssetKind::Font => "fonts",
    };
    let is_free = |path: &str| match project.asset(path) {
        Some(known) => known == asset,
        // Some file systems would take it for the same file.
        None => !project.assets.keys().any(|known| known.to_lowercase() == path.to_lowercase()),
    };
    let stem = file_name(stem);
    let mut path = format!("{folder}/{stem}.{extension}");
    let mut number = 1;
    while !is_free(&path) {
        number += 1;
        path = format!("{folder}/{stem}-{number}.{extension}");
    }
    project.assets.insert(path.clone(), asset.clone());
    path
}

/// A tileset of an image, cut to the project's cells. Returns its name.
pub fn add_tileset(project: &mut Project, name: &str, image: &str) -> String {
    let name = project.tilesets.unused_name(name);
    let tileset = Tileset { image: image.to_owned(), tile: project.settings.tile, ..Tileset::default() };
    project.tilesets.insert(name.clone(), tileset.into());
    name
}

/// A sprite of an image: one frame, or a strip of square ones if the image looks like that. Returns its name.
///
/// An Aseprite file gives a sprite for each of its tags, or one of all its frames. The first one's name is returned.
pub fn add_sprite(project: &mut Project, name: &str, image: &str) -> String {
    let plain =
        Sprite { image: image.to_owned(), side_on: project.orientation() == Orientation::Right, ..Sprite::default() };
    if let Some(sheet) = project.asset(image).and_then(Asset::frame_sheet).cloned() {
        let has_tags = sheet.animations.len() > 1;
        let mut names = Vec::new();
        for tag in sheet.animations.keys().skip(usize::from(has_tags)) {
            let name = free_sprite_name(project, &if has_tags { format!("{name}_{tag}") } else { name.to_owned() });
            let sprite = Sprite { tag: Some(tag.clone()), size: sheet.frame, ..plain.clone() };
            project.sprites.insert(name.clone(), sprite);
            names.push(name);
        }
        return names.swap_remove(0);
    }
    let Pair(width, height) = project.asset(image).and_then(|asset| asset.image_size().ok()).unwrap_or(Pair(32, 32));
    let frames = if width.is_multiple_of(height) { width / height } else { 1 };
    let frames: Vec<_> = (0..frames).map(|column| Pair(column, 0)).collect();
    let size = Pair(width / frames.len() as u32, height);
    let name = free_sprite_name(project, name);
    project.sprites.insert(name.clone(), Sprite { size, frames, ..plain });
    name
}

/// Not a built-in sprite's either: a file that happens to be called so would change every enemy that has it.
fn free_sprite_name(project: &Project, name: &str) -> String {
    let taken: Map<()> =
        project.sprites.keys().chain(builtin().sprites.keys()).map(|name| (name.clone(), ())).collect();
    taken.unused_name(name)
}
