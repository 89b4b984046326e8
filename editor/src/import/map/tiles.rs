//! Turns tile layers, image layers and tile objects into layers.
//!
//! A tile that is drawn as its sheet holds it keeps that sheet. One that is shifted, scaled, turned or tinted is baked.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use curtain_shared::model::{Grid, Layer, Map, Orientation, Pair, Point, Stage, Tile, Tileset};
use curtain_shared::{disk, limits};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::pixels::{flipped, tinted, turned, turned_size};
use super::sheet::{Sheet, frames, key_of};
use super::source::{
    Colour, LooseTile, SourceImage, SourceMap, SourceObject, SourceTile, SourceTileset, Style, Swatch, WHITE,
};
use super::stack::{Area, Stack};
use crate::import::assets::Picture;
use crate::import::files::name_of;
use crate::import::painter::{Backdrop, Frames, Painter, largest};

/// How many of a stage's tilesets may be the map's own. The rest are for baked tiles.
const KEPT_SHEETS: usize = 18;
/// After this many object layers with scenery, neighbours that are drawn alike share their layers.
const SEPARATE_OBJECT_LAYERS: usize = 8;
const MOST_SPRITES: usize = 2000;

pub struct Tiles<'m, 'd> {
    map: &'m SourceMap,
    pub painter: Painter<'d>,
    /// The stages that this map's file gave before, where it is imported again.
    earlier: &'m [&'m Stage],
    /// A fingerprint of each kept sheet's image.
    pub sheets: Map<u64>,
    /// From the map's pixels to the project's.
    scale: (f64, f64),
    /// By the file and its transparent colour.
    pictures: HashMap<(PathBuf, Option<Colour>), Rc<Picture>>,
    /// From a kept sheet's index in the map to its index in the stage.
    kept: HashMap<u32, usize>,
    /// With the size of its picture, from its cell's bottom left corner. It hashes quickly, as every cell asks.
    drawn: foldhash::HashMap<(SourceTile, Look), Option<(Tile, Pair)>>,
    sprites: HashMap<(SourceTile, Look), Option<String>>,
    /// The scenery that has not become layers yet, and how many object layers have had any.
    scenery: Option<(Stack, Style)>,
    scenery_layers: usize,
}

/// How a picture is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    /// The size that it is stretched to.
    size: Option<Pair>,
    /// To the right of and above its cell's bottom left corner.
    shift: (i32, i32),
    tint: Colour,
    /// Clockwise, in hundredths of a degree.
    turn: u16,
}

impl Look {
    fn plain(size: Option<Pair>, tint: Colour) -> Self {
        Self { size, shift: (0, 0), tint, turn: 0 }
    }
}

impl<'m, 'd> Tiles<'m, 'd> {
    pub fn new(map: &'m SourceMap, earlier: &'m [&'m Stage], painter: Painter<'d>) -> Self {
        let Pair(width, height) = painter.cell;
        let scale = (f64::from(width) / f64::from(map.cell.0), f64::from(height) / f64::from(map.cell.1));
        Self {
            map,
            painter,
            earlier,
            sheets: Map::default(),
            scale,
            pictures: HashMap::new(),
            kept: HashMap::new(),
            drawn: foldhash::HashMap::default(),
            sprites: HashMap::new(),
            scenery: None,
            scenery_layers: 0,
        }
    }

    pub fn add_tile_layer(&mut self, cells: &[Option<SourceTile>], style: &Style) {
        self.finish_scenery();
        let map = self.map;
        let Pair(columns, rows) = map.size;
        let can_overlap = |tileset: &SourceTileset| {
            tileset.tile != map.cell || tileset.offset != (0.0, 0.0) || tileset.sheet.is_none()
        };
        let minds_order = (map.order.leftwards || map.order.upwards) && map.tilesets.iter().any(can_overlap);
        let mut stack = Stack::default();
        stack.grids.push(self.painter.grid(|_, _, _| None));
        for turn in 0..rows {
            let row = if map.order.upwards { rows - 1 - turn } else { turn };
            for turn in 0..columns {
                let column = if map.order.leftwards { columns - 1 - turn } else { turn };
                let Some(tile) = cells[(row * columns + column) as usize] else { continue };
                let fills_cell = map.tileset_of(tile).fills_cells;
                let offset = self.offset_of(tile, fills_cell.then_some((map.cell.0.into(), map.cell.1.into())));
                let left = f64::from(column) * f64::from(map.cell.0) + style.offset.0 + offset.0;
                let bottom = f64::from(row + 1) * f64::from(map.cell.1) + style.offset.1 + offset.1;
                let look = Look::plain(fills_cell.then_some(self.painter.cell), style.tint);
                if let Some((tile, cell, area)) = self.place(tile, look, (left, bottom)) {
                    stack.put(&mut self.painter, tile, cell, minds_order.then_some(area));
                }
            }
        }
        self.add_layers(stack.grids, style);
    }

    pub fn add_loose_tiles(&mut self, tiles: &[LooseTile], style: &Style) {
        self.finish_scenery();
        let mut stack = Stack::default();
        for &LooseTile { tile, at, opacity } in tiles {
            let look = Look::plain(None, tinted(style.tint, [255, 255, 255, (opacity * 255.0).round() as u8]));
            let bottom = at.1 + f64::from(self.map.tileset_of(tile).tile.1);
            if let Some((tile, cell, area)) = self.place(tile, look, (at.0 + style.offset.0, bottom + style.offset.1)) {
                stack.put(&mut self.painter, tile, cell, Some(area));
            }
        }
        self.add_layers(stack.grids, style);
    }

    /// Each colours the cells whose middles it covers.
    pub fn add_swatches(&mut self, swatches: &[Swatch], style: &Style) {
        self.finish_scenery();
        let mut grid = self.painter.grid(|_, _, _| None);
        let Pair(width, height) = self.painter.cell;
        let mut tiles = HashMap::new();
        for &Swatch { at, side, colour, is_solid } in swatches {
            let tile = *tiles.entry((colour, is_solid)).or_insert_with(|| {
                self.painter.bake_solid(vec![(RgbaImage::from_pixel(width, height, colour.into()), 1)], is_solid)
            });
            let cells = |from: f64, cell: u32| {
                (from / f64::from(cell)).round() as u32..((from + side) / f64::from(cell)).round() as u32
            };
            for row in cells(at.1 + style.offset.1, self.map.cell.1) {
                cells(at.0 + style.offset.0, self.map.cell.0).for_each(|column| grid.set(column, row, tile));
            }
        }
        self.add_layers(vec![grid], style);
    }

    /// Draws tile objects, each in front of those before it.
    pub fn add_scenery(&mut self, objects: &[&SourceObject], style: &Style) {
        if objects.is_empty() {
            return;
        }
        self.scenery_layers += 1;
        let is_alike = |(_, other): &(Stack, Style)| {
            (other.visible, other.opacity, other.parallax) == (style.visible, style.opacity, style.parallax)
        };
        if self.scenery_layers <= SEPARATE_OBJECT_LAYERS || !self.scenery.as_ref().is_some_and(is_alike) {
            self.finish_scenery();
        }
        let (mut stack, first_style) = self.scenery.take().unwrap_or_else(|| (Stack::default(), style.clone()));
        for object in objects {
            if !object.visible {
                self.painter.draft.note("Hidden tile objects are left out.");
            } else if let Some((tile, cell, area)) = self.place_object(object, style) {
                stack.put(&mut self.painter, tile, cell, Some(area));
            }
        }
        self.scenery = Some((stack, first_style));
    }

    pub fn finish_scenery(&mut self) {
        if let Some((stack, style)) = self.scenery.take() {
            self.add_layers(stack.grids, &style);
        }
    }

    fn place_object(&mut self, object: &SourceObject, style: &Style) -> Option<(Tile, Pair, Area)> {
        let (tile, mut look) = self.look_of(object)?;
        look.tint = tinted(style.tint, [255, 255, 255, (object.opacity * 255.0).round() as u8]);
        look.turn = (object.rotation.rem_euclid(360.0) * 100.0).round() as u16 % 36_000;
        let (x, y) = self.map.centre_of(object);
        let offset = object.turned(self.offset_of(tile, look.size.map(|_| object.size)));
        let (width, height) = turned_size(object.size, look.turn);
        let left = x - width / 2.0 + offset.0 + style.offset.0;
        let bottom = y + height / 2.0 + offset.1 + style.offset.1;
        self.place(tile, look, (left, bottom))
    }

    /// An object's tile at the object's size.
    fn look_of(&self, object: &SourceObject) -> Option<(SourceTile, Look)> {
        let mut tile = object.tile?;
        // An object turns by its rotation alone.
        tile.flips.diagonal = false;
        let (width, height) = object.size;
        Some((tile, Look::plain((width > 0.0 && height > 0.0).then(|| self.scaled(width, height)), WHITE)))
    }

    /// Its tileset's offset, which is stretched with it.
    fn offset_of(&mut self, tile: SourceTile, stretched_to: Option<Point>) -> Point {
        let tileset = self.map.tileset_of(tile);
        let (x, y) = tileset.offset;
        if (x, y) == (0.0, 0.0) {
            return (x, y);
        }
        let Some((width, height)) = stretched_to else { return (x, y) };
        let Some(own) = self.cut(tileset, tile.id) else { return (x, y) };
        (x * width / f64::from(own.width()), y * height / f64::from(own.height()))
    }

    /// Adds a tile object's picture to the project as a sprite, unless it has been, and returns its name.
    pub fn sprite_of(&mut self, object: &SourceObject, name: &str) -> Option<String> {
        let (tile, look) = self.look_of(object)?;
        if let Some(known) = self.sprites.get(&(tile, look)) {
            return known.clone();
        }
        if self.sprites.len() == MOST_SPRITES {
            self.painter.draft.note(format!("After {MOST_SPRITES} different pictures, enemies keep their class's."));
            return None;
        }
        let side_on = self.painter.stage.scrolls == Orientation::Right;
        let sprite =
            self.pictures_of(tile, look).and_then(|frames| self.painter.draft.add_sprite(name, &frames, side_on));
        self.sprites.insert((tile, look), sprite.clone());
        sprite
    }

    pub fn add_image_layer(
        &mut self,
        image: &SourceImage,
        repeats: (bool, bool),
        stretched: Option<((Pair, Pair), Point)>,
        style: &Style,
    ) {
        self.finish_scenery();
        let picture = self.picture(image, self.painter.cell);
        let (corner, size) = stretched.map_or((Pair(0, 0), picture.size()), |(part, _)| part);
        let part = imageops::crop_imm(&picture.pixels, corner.0, corner.1, size.0, size.1).to_image();
        let look = Look::plain(stretched.map(|(_, size)| self.scaled(size.0, size.1)), style.tint);
        if part.is_empty() {
            return;
        }
        let Some(pixels) = &self.styled(part, look) else { return };
        let left = (style.offset.0 * self.scale.0) as i32;
        let top = (style.offset.1 * self.scale.1) as i32;
        let grid = self.painter.backdrop(Backdrop { pixels, at: (left.into(), top.into()), repeats });
        self.add_layers(vec![grid], style);
    }

    fn add_layers(&mut self, grids: Vec<Grid>, style: &Style) {
        for tiles in grids {
            self.painter.add_layer(Layer { tiles, ..style.empty_layer(self.painter.stage.scrolls) });
        }
    }

    /// The tile and the cell that put a picture's bottom left corner at a point of the map, and what it covers.
    fn place(&mut self, source: SourceTile, mut look: Look, at: Point) -> Option<(Tile, Pair, Area)> {
        let cell = self.painter.cell;
        let size = self.painter.stage.size();
        let x = (at.0 * self.scale.0).round();
        let y = (at.1 * self.scale.1).round();
        let column = ((x / f64::from(cell.0)) as u32).min(size.0 - 1);
        let row = ((y / f64::from(cell.1)).ceil() as u32).clamp(1, size.1) - 1;
        look.shift = ((x - f64::from(column * cell.0)) as i32, (f64::from((row + 1) * cell.1) - y) as i32);
        if look.shift.0 >= cell.0 as i32 || look.shift.1 >= cell.1 as i32 {
            self.painter.draft.note("Tiles that lie outside the map are left out.");
            return None;
        }
        let (tile, reach) = self.tile_for(source, look)?;
        let left = i64::from(column * cell.0);
        let bottom = i64::from((row + 1) * cell.1);
        let area = Area {
            left: left + i64::from(look.shift.0.max(0)),
            top: bottom - i64::from(reach.1),
            right: left + i64::from(reach.0),
            bottom: bottom - i64::from(look.shift.1.max(0)),
        };
        Some((tile, Pair(column, row), area))
    }

    fn tile_for(&mut self, source: SourceTile, look: Look) -> Option<(Tile, Pair)> {
        if let Some(known) = self.drawn.get(&(source, look)) {
            return *known;
        }
        let tile = match self.kept_tile(source, look) {
            Some(tile) => Some((tile, self.map.tileset_of(source).tile)),
            None => self.pictures_of(source, look).and_then(|frames| {
                let size = largest(&frames);
                let is_solid = self.map.details_of(source).is_some_and(super::source::TileDetails::is_solid);
                Some((self.painter.bake_solid(frames, is_solid)?, size))
            }),
        };
        self.drawn.insert((source, look), tile);
        tile
    }

    fn kept_tile(&mut self, source: SourceTile, look: Look) -> Option<Tile> {
        let tileset = self.map.tileset_of(source);
        let size = tileset.tile;
        let keeps_size = look.size.map_or(self.scale == (1.0, 1.0), |stretched| stretched == size);
        if !keeps_size || look != Look::plain(look.size, WHITE) || source.flips.diagonal && size.0 != size.1 {
            return None;
        }
        let sheet = self.sheet(tileset)?;
        let cell = sheet.cell(source.id)?;
        if !self.kept.contains_key(&source.tileset) && self.kept.len() < KEPT_SHEETS {
            let name = sheet.keep(tileset, self.earlier, self.painter.draft);
            self.sheets.insert(key_of(tileset), sheet.picture.file.hash());
            self.kept.insert(source.tileset, self.painter.stage.tileset_index(&name)?);
        }
        Some(Tile::new(*self.kept.get(&source.tileset)?, cell)?.with_flips(source.flips))
    }

    fn pictures_of(&mut self, source: SourceTile, look: Look) -> Option<Frames> {
        let tileset = self.map.tileset_of(source);
        let mut pictures = Vec::new();
        for (id, wait) in frames(tileset, source.id) {
            let Some(picture) = self.cut(tileset, id) else {
                let name = &tileset.name;
                self.painter.draft.note(format!("Tiles that the tileset {name:?} does not have are left out."));
                return None;
            };
            pictures.push((self.styled(flipped(picture, source.flips), look)?, wait));
        }
        Some(pictures)
    }

    /// One tile's picture, from a sheet or from a collection of images.
    fn cut(&mut self, tileset: &SourceTileset, id: u32) -> Option<RgbaImage> {
        let (picture, corner, size) = if let Some(sheet) = self.sheet(tileset) {
            let corner = sheet.layout.corner(sheet.cell(id)?);
            (sheet.picture, corner, sheet.layout.tile)
        } else {
            let tile = tileset.details.get(&id)?;
            let picture = self.picture(tile.image.as_ref()?, self.painter.cell);
            let (corner, size) = tile.part.unwrap_or((Pair(0, 0), picture.size()));
            (picture, corner, size)
        };
        let piece = imageops::crop_imm(&picture.pixels, corner.0, corner.1, size.0, size.1).to_image();
        Some(piece).filter(|piece| !piece.is_empty())
    }

    /// The picture stretched, tinted, turned and shifted.
    fn styled(&mut self, mut picture: RgbaImage, look: Look) -> Option<RgbaImage> {
        let size = look.size.unwrap_or_else(|| self.scaled(picture.width().into(), picture.height().into()));
        let (width, height) = turned_size((size.0.into(), size.1.into()), look.turn);
        let outer = Pair(width.round() as u32, height.round() as u32);
        let whole = Pair(outer.0.saturating_add_signed(look.shift.0), outer.1.saturating_add_signed(look.shift.1));
        if [size, outer, whole].iter().any(|size| size.0.max(size.1) > limits::IMAGE_SIDE) {
            self.painter.draft.note(format!("A picture of over {} px on a side is left out.", limits::IMAGE_SIDE));
            return None;
        }
        if picture.dimensions() != (size.0, size.1) {
            if !self.painter.draft.afford_image(size) {
                return None;
            }
            picture = imageops::resize(&picture, size.0, size.1, FilterType::Nearest);
        }
        picture.pixels_mut().for_each(|pixel| pixel.0 = tinted(pixel.0, look.tint));
        if look.turn != 0 {
            if !self.painter.draft.afford_image(outer) {
                return None;
            }
            picture = turned(&picture, look.turn, outer);
        }
        let mut shifted = RgbaImage::new(whole.0, whole.1);
        imageops::replace(&mut shifted, &picture, look.shift.0.into(), 0);
        Some(shifted).filter(|shifted| !shifted.is_empty())
    }

    fn scaled(&self, width: f64, height: f64) -> Pair {
        Pair(((width * self.scale.0).round() as u32).max(1), ((height * self.scale.1).round() as u32).max(1))
    }

    /// A tileset's image, unless it is a collection of images.
    fn sheet(&mut self, source: &SourceTileset) -> Option<Sheet> {
        let tile = source.tile;
        let margin = Pair(source.margin, source.margin);
        let picture = self.picture(source.sheet.as_ref()?, tile);
        let layout = Tileset { tile, margin, spacing: source.spacing.min(limits::IMAGE_SIDE), ..Tileset::default() };
        let cells = layout.tiles_in(picture.size());
        // Ids count by the columns that the sheet had when the tileset was saved.
        let columns = if source.columns > 0 { source.columns } else { cells.0.max(1) };
        Some(Sheet { picture, layout, cells, columns })
    }

    fn picture(&mut self, image: &SourceImage, cell: Pair) -> Rc<Picture> {
        let picture = self.pictures.entry((image.file.clone(), image.transparent)).or_insert_with(|| {
            let content = disk::read_file(&image.file, limits::ASSET_BYTES);
            let side = |declared: u32| if declared > 0 { declared } else { 512 };
            let expected = Pair(side(image.size.0), side(image.size.1));
            let mut picture = self.painter.draft.picture(&name_of(&image.file), content, expected, cell);
            if let Some(colour) = image.transparent {
                picture.pixels.pixels_mut().filter(|pixel| pixel.0 == colour).for_each(|pixel| pixel.0 = [0; 4]);
                picture = Picture::new(picture.pixels);
            }
            Rc::new(picture)
        });
        Rc::clone(picture)
    }
}
