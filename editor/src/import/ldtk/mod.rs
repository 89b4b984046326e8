//! Reads an LDtk project. Each level is a map.

mod json;
mod level;

use std::path::Path;

use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits, text};
use serde::de::DeserializeOwned;

use super::files::{beside, extension};
use super::map::source::SourceMap;
use super::values::json_problem;

const MOST_LEVELS: usize = 1000;
/// In all levels together, since a level's file can be named many times over.
const MOST_TILES: usize = limits::MAP_CELLS / 8;

/// By its extension, or for `.json`, by how it starts.
pub fn is_ldtk(file: &Path) -> bool {
    match extension(file).as_str() {
        "ldtk" | "ldtkl" => true,
        // Reading it as a map reports a file that cannot be read.
        "json" => {
            disk::read_start(file, 512).is_ok_and(|start| String::from_utf8_lossy(&start).contains("LDtk Project JSON"))
        }
        _ => false,
    }
}

pub fn read(file: &Path) -> Result<Vec<SourceMap>, Problem> {
    let refuse = |cause: Error| cause.in_file(&file.to_string_lossy());
    if extension(file) == "ldtkl" {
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
    let mut tiles = 0;
    for mut level in levels {
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            level = read_json(&beside(file, path))?;
        }
        for layer in level.layer_instances.iter().flatten() {
            tiles += layer.int_grid_csv.len() + layer.auto_layer_tiles.len() + layer.grid_tiles.len();
        }
        if tiles > MOST_TILES {
            return Err(refuse(Error::limit(format!("Its levels have more than {MOST_TILES} tiles in all."))));
        }
        maps.push(level::to_map(file, &root, &level).map_err(|cause| refuse(cause.about(&level.identifier)))?);
    }
    Ok(maps)
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T, Problem> {
    let name = file.to_string_lossy();
    let bytes = disk::read_file(file, limits::RON_FILE_BYTES).map_err(|cause| cause.in_file(&name))?;
    serde_json::from_str(text::decode(&name, &bytes)?).map_err(|error| json_problem(&name, &error, 0))
}
