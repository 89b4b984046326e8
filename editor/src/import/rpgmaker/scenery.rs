//! A map's picture: its parallax, its four planes of tiles and its shadows.

use std::collections::HashMap;

use curtain_shared::model::{Layer, Pair, Stage, Tile, Tileset};
use image::{Rgba, RgbaImage};

use super::autotile::Autotile;
use super::folder::Folder;
use super::media::{Image, Media};
use super::{CELL, Game, data};
use crate::import::draft::clean_name;
use crate::import::painter::{Backdrop, Painter};

const SHADOWS: usize = 4;
/// The tile's flag for ☆, which draws it above those without.
const ABOVE: u32 = 0x10;
const TABLE: u32 = 0x80;
/// The tiles in the sheets A1 to A5 and B to E.
const SHEET_CELLS: [Pair; 6] = [Pair(16, 12), Pair(16, 12), Pair(16, 8), Pair(16, 15), Pair(8, 16), Pair(16, 16)];

impl Game {
    pub(super) fn paint(&mut self, map: &data::Map, stage: Stage, name: &str) -> Stage {
        let none = data::Tileset::default();
        let tileset = self.tilesets.get(map.tileset_id as usize).and_then(Option::as_ref).unwrap_or(&none);
        if map.data.len() < 4 * map.width as usize * map.height as usize {
            self.draft.note("The map's data is cut short, so some of its cells are empty.");
        }
        let mut painter = Painter::new(&mut self.draft, stage);
        add_parallax(map, &self.folder, &mut painter);

        let mut scenery = Scenery { map, tileset, folder: &self.folder, media: &mut self.media };
        let mut tiles = HashMap::new();
        let mut shadows = HashMap::new();
        for plane in 0..4 {
            let grid = painter.grid(|painter, column, row| {
                let id = Some(scenery.id(plane, column, row)).filter(|id| *id > 0)?;
                *tiles.entry(id).or_insert_with(|| scenery.tile(id, painter))
            });
            painter.add_layer(Layer { name: format!("Layer {}", plane + 1), tiles: grid, ..Layer::default() });
            if plane == 1 {
                let grid = painter.grid(|painter, column, row| {
                    let key = (map.cell(SHADOWS, column, row) & 15, scenery.table_above(column, row));
                    *shadows.entry(key).or_insert_with(|| scenery.shadow(key.0, key.1, painter))
                });
                painter.add_layer(Layer { name: "Shadows".into(), tiles: grid, ..Layer::default() });
            }
        }
        painter.finish(name)
    }
}

fn add_parallax(map: &data::Map, folder: &Folder, painter: &mut Painter) {
    if map.parallax_name.is_empty() {
        return;
    }
    let image = Image { folder: "parallaxes", name: &map.parallax_name, cells: Pair(1, 1), side: CELL };
    let pixels = &image.load(folder, painter.draft).pixels;
    if map.parallax_loop_x && map.parallax_sx != 0.0 || map.parallax_loop_y && map.parallax_sy != 0.0 {
        painter.draft.note("The parallax moves only with the map. Its own drift is left out.");
    }
    // A name with "!" is fixed to the map. Otherwise it moves at half speed if it loops, or else stays on the screen.
    let first_screen = i64::from(map.height * CELL) - i64::from(painter.draft.project.settings.playfield.1);
    let (parallax, top) = match map.parallax_loop_y {
        _ if map.parallax_name.starts_with('!') => (1.0, 0),
        true => (0.5, first_screen.max(0) / 2),
        false => (0.0, first_screen.max(0)),
    };
    let tiles = painter.backdrop(Backdrop { pixels, at: (0, top), repeats: (true, true) });
    painter.add_layer(Layer { name: "Parallax".into(), parallax, tiles, ..Layer::default() });
}

struct Scenery<'g> {
    map: &'g data::Map,
    tileset: &'g data::Tileset,
    folder: &'g Folder,
    media: &'g mut Media,
}

impl<'g> Scenery<'g> {
    /// The tile in a plane, where a ☆ tile in the third changes places with a plain one in the fourth.
    fn id(&self, plane: usize, column: u32, row: u32) -> u32 {
        let id = |plane| self.map.cell(plane, column, row);
        let swapped = plane >= 2 && id(2) > 0 && id(3) > 0 && self.has(id(2), ABOVE) && !self.has(id(3), ABOVE);
        id(if swapped { 5 - plane } else { plane })
    }

    fn has(&self, id: u32, flag: u32) -> bool {
        self.tileset.flags.get(id as usize).copied().flatten().is_some_and(|flags| flags as u32 & flag != 0)
    }

    fn is_table(&self, id: u32) -> bool {
        self.has(id, TABLE) && Autotile::from_id(id).is_some_and(|autotile| autotile.sheet() == 1)
    }

    /// The table whose legs reach into this cell.
    fn table_above(&self, column: u32, row: u32) -> Option<u32> {
        let above = Some(self.map.cell(1, column, row.checked_sub(1)?)).filter(|id| self.is_table(*id))?;
        let is_wall = Autotile::from_id(self.map.cell(0, column, row)).is_some_and(|autotile| autotile.sheet() >= 2);
        (!is_wall && !self.is_table(self.map.cell(1, column, row))).then_some(above)
    }

    fn tile(&mut self, id: u32, painter: &mut Painter) -> Option<Tile> {
        if let Some(autotile) = Autotile::from_id(id) {
            let is_table = self.is_table(id);
            let frames = autotile.frames(self.autotile_sheet(autotile, painter)?, is_table);
            return painter.bake(frames);
        }
        let image = self.image(if id >= 1536 { 4 } else { 5 + id as usize / 256 }, painter)?;
        let (path, size) = self.media.sheet(self.folder, painter.draft, image);
        // A sheet is two strips of eight columns.
        let cell = Pair(id / 128 % 2 * 8 + id % 8, id / 8 % 16);
        if cell.0 >= size.0 / CELL || cell.1 >= size.1 / CELL {
            painter.draft.note(format!("Tiles that lie outside the sheet {:?} are left out.", image.name));
            return None;
        }
        let tilesets = &mut painter.draft.project.tilesets;
        let known = tilesets.iter().find(|(_, known)| known.image == path).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| tilesets.unused_name(&clean_name(image.name).to_lowercase()));
        tilesets.insert(name.clone(), Tileset { image: path, tile: Pair(CELL, CELL), ..Tileset::default() }.into());
        Tile::new(painter.stage.tileset_index(&name)?, cell)
    }

    /// Each of the four bits shades a quarter of the cell.
    fn shadow(&mut self, bits: u32, table: Option<u32>, painter: &mut Painter) -> Option<Tile> {
        let is_shaded = |x: u32, y: u32| bits >> (y * 2 / CELL * 2 + x * 2 / CELL) & 1 == 1;
        let mut tile = RgbaImage::from_fn(CELL, CELL, |x, y| Rgba([0, 0, 0, if is_shaded(x, y) { 128 } else { 0 }]));
        if let Some(table) = table.and_then(Autotile::from_id) {
            table.draw_legs(self.autotile_sheet(table, painter)?, &mut tile);
        }
        painter.bake(vec![(tile, 1)])
    }

    fn autotile_sheet(&mut self, autotile: Autotile, painter: &mut Painter) -> Option<&RgbaImage> {
        let image = self.image(autotile.sheet(), painter)?;
        let sheet = self.media.autotiles.entry(image.name.to_owned());
        Some(&sheet.or_insert_with(|| image.load(self.folder, painter.draft)).pixels)
    }

    fn image(&self, sheet: usize, painter: &mut Painter) -> Option<Image<'g>> {
        let name = self.tileset.tileset_names.get(sheet).filter(|name| !name.is_empty());
        if name.is_none() {
            painter.draft.note("Tiles from a sheet that the map's tileset does not have are left out.");
        }
        Some(Image { folder: "tilesets", name: name?, cells: SHEET_CELLS[sheet.min(5)], side: CELL })
    }
}
