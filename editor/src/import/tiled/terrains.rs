//! A tileset's terrain sets.

use curtain_shared::problem::Problem;

use super::element::{Element, as_whole};
use crate::import::map::source::SourceTerrains;

/// Also says whether there are any of the kind that only Tiled 1.1 to 1.4 wrote.
pub fn terrain_sets(tileset: &Element) -> Result<(Vec<SourceTerrains>, bool), Problem> {
    let mut sets = Vec::new();
    let mut has_unread = false;
    for set in tileset.children_named("wangsets").flat_map(|sets| sets.children_named("wangset")) {
        let names = names(set, "wangcolor");
        if names.is_empty() {
            has_unread |= set.child("wangtile").is_some();
            continue;
        }
        let mut tiles = Vec::new();
        for tile in set.children_named("wangtile") {
            let marks = numbers(tile, "wangid")?.map(|mark| mark.unwrap_or(0));
            tiles.push((tile.required("tileid")?, marks));
        }
        sets.push(SourceTerrains { name: set.attribute("name").unwrap_or("").to_owned(), names, tiles });
    }
    sets.extend(old_terrains(tileset)?);
    Ok((sets, has_unread))
}

/// Before Tiled 1.5, a tile named the terrain at each corner, from 0 and row by row.
fn old_terrains(tileset: &Element) -> Result<Option<SourceTerrains>, Problem> {
    let Some(types) = tileset.child("terraintypes") else { return Ok(None) };
    let mut tiles = Vec::new();
    for tile in tileset.children_named("tile").filter(|tile| tile.attribute("terrain").is_some()) {
        let [top_left, top_right, bottom_left, bottom_right] =
            numbers(tile, "terrain")?.map(|corner| corner.map_or(0, |index| index.saturating_add(1)));
        tiles.push((tile.required("id")?, [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]));
    }
    Ok(Some(SourceTerrains { name: "Terrains".to_owned(), names: names(types, "terrain"), tiles }))
}

fn names(owner: &Element, child: &'static str) -> Vec<String> {
    let named = owner.children_named(child).map(|terrain| terrain.attribute("name").unwrap_or("").trim());
    let name =
        |(name, number): (&str, u32)| if name.is_empty() { format!("Terrain {number}") } else { name.to_owned() };
    named.zip(1..).map(name).collect()
}

/// A list with commas, in which nothing or -1 is no number.
fn numbers<const N: usize>(element: &Element, name: &str) -> Result<[Option<u32>; N], Problem> {
    let number = |text: &str| match text.trim() {
        "" | "-1" => Some(None),
        digits => as_whole(digits).map(Some),
    };
    let list: Option<Vec<_>> = element.attribute(name).unwrap_or("").split(',').map(number).collect();
    let list = list.and_then(|list| list.try_into().ok());
    list.ok_or_else(|| element.malformed(format!("{name} is not a list of {N} whole numbers.")))
}
