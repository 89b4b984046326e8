//! A tileset of the map that is kept as it is, with its solid tiles, animations and terrains.

use std::rc::Rc;

use curtain_shared::model::{MarkedTile, Pair, Project, Stage, TerrainSet, TileAnimation, TileFrame, Tileset};

use super::source::{SourceTerrains, SourceTileset};
use crate::import::assets::Picture;
use crate::import::draft::{Draft, clean_name};
use crate::import::files::{name_of, stem};

pub struct Sheet {
    pub picture: Rc<Picture>,
    pub layout: Tileset,
    /// The columns and rows that the image holds.
    pub cells: Pair,
    pub columns: u32,
}

impl Sheet {
    /// Adds it to the project, unless an earlier import has, and returns its name.
    ///
    /// Where the map is imported again, the tileset of the `earlier` stages is brought up to date in its place.
    pub fn keep(&self, source: &SourceTileset, earlier: &[&Stage], draft: &mut Draft) -> String {
        let mut tileset = self.tileset(source);
        if source.has_unread_terrains {
            let text = "Terrain sets of Tiled 1.4 or older are left out. Save the tileset in a newer Tiled.";
            draft.note_about(&name_of(&source.file), text.into());
        }
        let known = self.earlier_tileset(source, earlier, &draft.project);
        let is_unchanged = |stage: &&Stage| {
            stage
                .imported
                .as_ref()
                .is_some_and(|origin| origin.sheets.get(&key_of(source)) == Some(&self.picture.file.hash()))
        };
        tileset.image = match &known {
            // The project's copy may have been repainted.
            Some(name) if earlier.iter().any(is_unchanged) => draft.project.tilesets[name].image.clone(),
            _ => draft.add_image(
                &source.sheet.as_ref().map(|image| stem(&image.file)).unwrap_or_default(),
                &self.picture.file,
            ),
        };
        let tilesets = &mut draft.project.tilesets;
        if let Some(name) = &known {
            tileset = with_additions(tileset, &tilesets[name]);
        }
        let same = || tilesets.iter().find(|(_, known)| ***known == tileset).map(|(name, _)| name.clone());
        let name = known.or_else(same).unwrap_or_else(|| tilesets.unused_name(&clean_name(&source.name)));
        tilesets.insert(name.clone(), tileset.into());
        name
    }

    /// It has the same image, or the name that an import gives it.
    fn earlier_tileset(&self, source: &SourceTileset, earlier: &[&Stage], project: &Project) -> Option<String> {
        let names =
            || earlier.iter().flat_map(|stage| &stage.tilesets).filter(|name| project.tilesets.contains_key(*name));
        let has_image = |name: &&String| {
            let known = &project.tilesets[*name];
            known.tile == source.tile && project.assets.get(&known.image) == Some(&self.picture.file)
        };
        let has_name = |name: &&String| {
            name.strip_prefix(&clean_name(&source.name))
                .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
        };
        names().find(has_image).or_else(|| names().find(has_name)).cloned()
    }

    /// Without its image.
    fn tileset(&self, source: &SourceTileset) -> Tileset {
        let mut tileset = self.layout.clone();
        for (&id, tile) in &source.details {
            let Some(cell) = self.cell(id) else { continue };
            if tile.is_solid() {
                tileset.solid.push(cell);
            }
            let frames = frames(source, id).into_iter();
            let frames: Vec<_> =
                frames.filter_map(|(id, wait)| Some(TileFrame { tile: self.cell(id)?, wait })).collect();
            if frames.iter().any(|frame| frame.tile != cell) {
                tileset.animations.push(TileAnimation { tile: cell, frames });
            }
        }
        tileset.terrain_sets = source.terrain_sets.iter().map(|set| self.terrain_set(source, set)).collect();
        tileset
    }

    fn terrain_set(&self, source: &SourceTileset, set: &SourceTerrains) -> TerrainSet {
        let marked = |(id, marks): &(u32, [u32; 8])| {
            let weight = source.details.get(id).and_then(|tile| tile.probability).unwrap_or(1.0).clamp(0.0, 1e6);
            Some(MarkedTile { tile: self.cell(*id)?, marks: marks.map(|mark| mark.min(255)).into(), weight })
        };
        TerrainSet {
            name: set.name.clone(),
            terrains: set.names.clone(),
            tiles: set.tiles.iter().filter_map(marked).collect(),
        }
    }

    pub fn cell(&self, id: u32) -> Option<Pair> {
        Some(Pair(id % self.columns, id / self.columns)).filter(|cell| cell.0 < self.cells.0 && cell.1 < self.cells.1)
    }
}

/// The ids that a tile shows in turn, each with its time in ticks.
pub fn frames(tileset: &SourceTileset, id: u32) -> Vec<(u32, u32)> {
    let ticks = |milliseconds: u32| ((f64::from(milliseconds) * 0.06).round() as u32).clamp(1, 36_000);
    match tileset.details.get(&id).map(|tile| tile.animation.as_slice()) {
        None | Some([]) => vec![(id, 1)],
        Some(frames) => frames.iter().map(|(id, milliseconds)| (*id, ticks(*milliseconds))).collect(),
    }
}

/// What a stage's origin knows it by.
pub fn key_of(source: &SourceTileset) -> String {
    clean_name(&source.name)
}

/// The map's tileset, with what Curtain's version has besides.
fn with_additions(mut tileset: Tileset, own: &Tileset) -> Tileset {
    let new_solid: Vec<_> = tileset.solid.iter().copied().filter(|cell| !own.solid.contains(cell)).collect();
    tileset.solid = [own.solid.clone(), new_solid].concat();
    for animation in &own.animations {
        if tileset.animations.iter().all(|new| new.tile != animation.tile) {
            tileset.animations.push(animation.clone());
        }
    }
    for set in &own.terrain_sets {
        if tileset.terrain_sets.iter().all(|new| new.name != set.name) {
            tileset.terrain_sets.push(set.clone());
        }
    }
    Tileset { terrains: own.terrains.clone(), ..tileset }
}
