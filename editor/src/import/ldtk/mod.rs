//! Reads an LDtk project. Each level is a map.

mod json;
mod level;

use std::io::Read;
use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits, text};
use serde::de::DeserializeOwned;

use super::map::source::SourceMap;
use super::values::json_problem;

const MOST_LEVELS: usize = 1000;

/// By its extension, or for `.json`, by how it starts.
pub fn is_ldtk(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut start = Vec::new();
    // Reading it as a map reports a file that cannot be read.
    let has_start =
        extension == "json" && std::fs::File::open(file).and_then(|it| it.take(512).read_to_end(&mut start)).is_ok();
    ["ldtk", "ldtkl"].contains(&&*extension)
        || has_start && String::from_utf8_lossy(&start).contains("LDtk Project JSON")
}

pub fn read(file: &Path) -> Result<Vec<SourceMap>, Problem> {
    let refuse = |cause: Error| cause.in_file(&file.to_string_lossy());
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtkl")) {
        return Err(refuse(Error::unsupported(
            "This is one level, without its tilesets. Give the project's .ldtk file.",
        )));
    }
    let mut root: json::Root = read_json(file)?;
    let mut levels = std::mem::take(&mut root.levels);
    levels.extend(root.worlds.drain(..).flat_map(|world| world.levels));
    if !(1..=MOST_LEVELS).contains(&levels.len()) {
        return Err(refuse(Error::limit(format!(
            "It has {} levels. Curtain imports 1 to {MOST_LEVELS}.",
            levels.len()
        ))));
    }
    let mut maps = Vec::new();
    let mut tiles_left = limits::MAP_CELLS;
    for mut level in levels {
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            level = read_json(&beside(file, path))?;
        }
        let layers = level.layer_instances.iter().flatten();
        let tiles: usize =
            layers.map(|it| it.int_grid_csv.len() + it.auto_layer_tiles.len() + it.grid_tiles.len()).sum();
        // A level's file can be named many times over.
        tiles_left = tiles_left.checked_sub(8 * tiles).ok_or_else(|| {
            refuse(Error::limit(format!("Its levels have more than {} tiles in all.", limits::MAP_CELLS / 8)))
        })?;
        maps.push(level::to_map(file, &root, &level).map_err(|cause| refuse(cause.about(&level.identifier)))?);
    }
    Ok(maps)
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T, Problem> {
    let name = file.to_string_lossy();
    let bytes = disk::read_file(file, limits::RON_FILE_BYTES).map_err(|cause| cause.in_file(&name))?;
    serde_json::from_str(text::decode(&name, &bytes)?).map_err(|error| json_problem(&name, &error, 0))
}

/// A file by its path from the project's.
fn beside(project: &Path, path: &str) -> PathBuf {
    project.with_file_name("").join(path.replace('\\', "/"))
}
