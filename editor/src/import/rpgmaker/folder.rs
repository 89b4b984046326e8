//! A game's files, found in any letter case as on Windows, and never outside its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits, text};
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use crate::import::assets::Content;
use crate::import::values::json_problem;

pub struct Folder(PathBuf);

impl Folder {
    /// The game in a project's folder or a deployed one, or the game whose `data` folder this is.
    pub fn find(source: &Path) -> Result<Self, Problem> {
        let above = source.ends_with("data").then_some("..");
        let roots = [".", "www", "Contents/Resources/app.nw", "Game.app/Contents/Resources/app.nw"].into_iter();
        let mut folders = roots.chain(above).filter_map(|root| disk::canonical(&source.join(root)).ok()).map(Self);
        folders.find(|folder| !folder.maps().is_empty()).ok_or_else(|| {
            let cause = "This folder is not an RPG Maker MV game: it has no maps in data/ or www/data/.";
            Error::unsupported(cause).in_file(&source.to_string_lossy())
        })
    }

    pub fn name(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    /// Each map's id and file.
    pub fn maps(&self) -> Vec<(u32, String)> {
        let entries = self.locate("data").into_iter().flat_map(|data| names_in(&data));
        let maps = entries.filter_map(|name| {
            let id = name.to_lowercase().strip_prefix("map")?.strip_suffix(".json")?.parse().ok()?;
            Some((id, format!("data/{name}")))
        });
        maps.collect::<BTreeMap<_, _>>().into_iter().collect()
    }

    pub fn has(&self, file: &str) -> bool {
        self.locate(file).is_ok()
    }

    pub fn read(&self, file: &str) -> Content {
        disk::read_file(&self.locate(file)?, limits::ASSET_BYTES)
    }

    pub fn text(&self, file: &str) -> Result<String, Problem> {
        let bytes = self.read(file).map_err(|cause| cause.in_file(file))?;
        text::decode(file, &bytes).map(str::to_owned)
    }

    pub fn json<T: DeserializeOwned>(&self, file: &str) -> Result<T, Problem> {
        let text = self.text(file)?;
        if text.trim().is_empty() {
            return Err(Error::malformed("The file is empty.").in_file(file));
        }
        serde_json::from_str(&text).map_err(|error| json_problem(file, &error, 0))
    }

    fn locate(&self, file: &str) -> Result<PathBuf, Error> {
        let mut path = self.0.clone();
        for piece in file.split(['/', '\\']).filter(|piece| !piece.is_empty()) {
            let in_any_case = || names_in(&path).into_iter().find(|name| folded(name) == folded(piece));
            let name = if path.join(piece).exists() { None } else { in_any_case() };
            path.push(name.as_deref().unwrap_or(piece));
        }
        match disk::canonical(&path) {
            Ok(real) if real.starts_with(&self.0) => Ok(real),
            Ok(_) => Err(Error::outside("The file lies outside the game's folder.")),
            Err(_) => Err(Error::system("The file is missing.")),
        }
    }
}

/// A name as Windows and macOS compare it. macOS stores accents and kana marks apart from their letters.
fn folded(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}
