//! Tilesets, and the numbers by which a map or a template names their tiles.

use std::collections::HashMap;
use std::path::PathBuf;

use curtain_shared::model::{Flips, Point};
use curtain_shared::problem::Problem;

use super::element::Element;
use super::terrains::terrain_sets;
use super::{class_of, image, properties};
use crate::import::map::source::{SourceTile, SourceTileset, TileDetails};

/// Those of a map and of its templates.
#[derive(Default)]
pub struct Tilesets {
    pub all: Vec<SourceTileset>,
    /// The index of each one that has a file of its own, which is read once.
    by_file: HashMap<PathBuf, u32>,
}

/// One file's first number for each tileset, in rising order, with that tileset's index.
pub struct Numbering(Vec<(u32, u32)>);

impl Tilesets {
    /// Adds those that a map or a template lists.
    pub fn add_from(&mut self, owner: &Element) -> Result<Numbering, Problem> {
        let mut starts = Vec::new();
        for element in owner.children_named("tileset") {
            starts.push((element.required("firstgid")?, self.add(element)?));
        }
        starts.sort_unstable();
        Ok(Numbering(starts))
    }

    fn add(&mut self, element: &Element) -> Result<u32, Problem> {
        let next = self.all.len() as u32;
        let Some(file) = element.path("source") else {
            self.all.push(tileset(element)?);
            return Ok(next);
        };
        let real = curtain_shared::disk::canonical(&file).unwrap_or_else(|_| file.clone());
        let index = *self.by_file.entry(real).or_insert(next);
        if index == next {
            self.all.push(tileset(&Element::read(&file, "tileset")?)?);
        }
        Ok(index)
    }
}

impl Numbering {
    /// The top four bits of a number flip the tile. The fourth is only for hexagonal maps. 0 is no tile.
    pub fn tile(&self, number: u32) -> Option<SourceTile> {
        let has_bit = |bit: u32| number >> bit & 1 == 1;
        let flips = Flips { horizontal: has_bit(31), vertical: has_bit(30), diagonal: has_bit(29) };
        let number = number & 0x0FFF_FFFF;
        if number == 0 {
            return None;
        }
        let (first, tileset) = self.0[self.0.partition_point(|(first, _)| *first <= number).checked_sub(1)?];
        Some(SourceTile { tileset, id: number - first, flips })
    }
}

fn tileset(element: &Element) -> Result<SourceTileset, Problem> {
    let tile = element.required_pair("tilewidth", "tileheight")?;
    let sheet = image(element)?;
    if sheet.is_some() && tile.area() == 0 {
        return Err(element.malformed("The tileset's tiles have no size."));
    }
    let details = element.children_named("tile").map(|tile| Ok((tile.required("id")?, details(tile)?)));
    let (terrain_sets, has_unread_terrains) = terrain_sets(element)?;
    Ok(SourceTileset {
        name: element.attribute("name").unwrap_or("").to_owned(),
        file: element.file().to_owned(),
        tile,
        margin: element.whole("margin")?.unwrap_or(0),
        spacing: element.whole("spacing")?.unwrap_or(0),
        columns: element.whole("columns")?.unwrap_or(0),
        sheet,
        offset: element.child("tileoffset").map_or(Ok((0.0, 0.0)), |offset| offset.point("x", "y", (0.0, 0.0)))?,
        fills_cells: element.attribute("tilerendersize") == Some("grid"),
        anchor: anchor(element.attribute("objectalignment").unwrap_or("")),
        terrain_sets,
        has_unread_terrains,
        details: details.collect::<Result<_, Problem>>()?,
    })
}

fn details(tile: &Element) -> Result<TileDetails, Problem> {
    let frames = tile.children_named("animation").flat_map(|animation| animation.children_named("frame"));
    let animation = frames.map(|frame| Ok((frame.required("tileid")?, frame.required("duration")?)));
    let size = tile.pair("width", "height")?;
    Ok(TileDetails {
        class: class_of(tile).unwrap_or("").to_owned(),
        properties: properties(tile)?,
        has_collision: tile.child("objectgroup").is_some_and(|shapes| shapes.child("object").is_some()),
        probability: tile.number("probability")?,
        animation: animation.collect::<Result<_, Problem>>()?,
        image: image(tile)?,
        part: if size.area() > 0 { Some((tile.pair("x", "y")?, size)) } else { None },
    })
}

fn anchor(alignment: &str) -> Point {
    match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}
