//! Turns tile layers, image layers and tile objects into layers.
//!
//! A tile that is drawn as its sheet holds it keeps that sheet. One that is shifted, scaled or tinted is baked.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use curtain_shared::model::{Flips, Grid, Layer, Pair, Point, Tile, TileAnimation, TileFrame, Tileset, Value};
use curtain_shared::{disk, limits};
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::source::{Colour, SourceImage, SourceMap, SourceObject, SourceTile, SourceTileset, Style, WHITE};
use super::{name_of, stem, tinted};
use crate::import::assets::Picture;
use crate::import::draft::clean_name;
use crate::import::painter::{Backdrop, Painter};

/// How many of a stage's tilesets may be the map's own. The rest are for baked tiles.
const KEPT_SHEETS: usize = 18;
/// The layers that one of the map's may take, where its tiles and objects share cells.
const STACK: usize = 8;

pub struct Tiles<'m, 'd> {
    map: &'m SourceMap,
    pub painter: Painter<'d>,
    /// From the map's pixels to the project's.
    scale: (f64, f64),
    /// By the file and its transparent colour.
    pictures: HashMap<(PathBuf, Option<Colour>), Rc<Picture>>,
    /// From a kept sheet's index in the map to its index in the stage.
    kept: HashMap<u32, usize>,
    drawn: HashMap<(SourceTile, Look), Option<Tile>>,
}

/// How a picture is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    /// The size that it is stretched to.
    size: Option<Pair>,
    /// To the right of and above its cell's bottom left corner.
    shift: (i32, i32),
    tint: Colour,
}

impl<'m, 'd> Tiles<'m, 'd> {
    pub fn new(map: &'m SourceMap, painter: Painter<'d>) -> Self {
        let Pair(width, height) = painter.cell;
        let scale = (f64::from(width) / f64::from(map.cell.0), f64::from(height) / f64::from(map.cell.1));
        Self { map, painter, scale, pictures: HashMap::new(), kept: HashMap::new(), drawn: HashMap::new() }
    }

    pub fn add_tile_layer(&mut self, columns: u32, cells: &[Option<SourceTile>], style: &Style) {
        let mut grids = vec![self.painter.grid(|_, _, _| None)];
        let size = grids[0].size();
        for (row, tiles) in (0..size.1).zip(cells.chunks(columns.max(1) as usize)) {
            for (column, tile) in (0..size.0).zip(tiles) {
                let Some(tile) = *tile else { continue };
                let size = self.map.tileset_of(tile).fills_cells.then_some(self.painter.cell);
                let left = f64::from(column) * f64::from(self.map.cell.0) + style.offset.0;
                let bottom = f64::from(row + 1) * f64::from(self.map.cell.1) + style.offset.1;
                self.stamp(&mut grids, tile, Look { size, shift: (0, 0), tint: style.tint }, (left, bottom));
            }
        }
        self.add_layers(grids, style);
    }

    /// Draws tile objects.
    pub fn add_scenery(&mut self, objects: &[&SourceObject], style: &Style) {
        let mut grids = Vec::new();
        for object in objects {
            let Some(mut tile) = object.tile else { continue };
            if !object.visible {
                self.painter.draft.note("Hidden tile objects are left out.");
                continue;
            }
            if object.rotation != 0.0 || object.opacity != 1.0 {
                self.painter.draft.note("Tile objects are drawn without their own rotation and opacity.");
            }
            // An object turns by its rotation alone.
            tile.flips.diagonal = false;
            let (left, top) = self.map.corner_of(object);
            let (width, height) = object.size;
            let size = (width > 0.0 && height > 0.0).then(|| self.scaled(width, height));
            let at = (left + style.offset.0, top + height + style.offset.1);
            self.stamp(&mut grids, tile, Look { size, shift: (0, 0), tint: style.tint }, at);
        }
        self.add_layers(grids, style);
    }

    pub fn add_image_layer(&mut self, image: &SourceImage, repeats: (bool, bool), style: &Style) {
        let picture = self.picture(image, self.painter.cell);
        let look = Look { size: None, shift: (0, 0), tint: style.tint };
        let Some(pixels) = &self.styled(picture.pixels.clone(), look) else { return };
        let left = (style.offset.0 * self.scale.0) as i32;
        let top = (style.offset.1 * self.scale.1) as i32;
        let grid = self.painter.backdrop(Backdrop { pixels, at: (left.into(), top.into()), repeats });
        self.add_layers(vec![grid], style);
    }

    fn add_layers(&mut self, grids: Vec<Grid>, style: &Style) {
        for tiles in grids {
            self.painter.add_layer(Layer { tiles, ..style.empty_layer() });
        }
    }

    /// Puts a tile with its bottom left corner at a point of the map, on the first grid where that cell is free.
    fn stamp(&mut self, grids: &mut Vec<Grid>, source: SourceTile, mut look: Look, at: Point) {
        let cell = self.painter.cell;
        let size = self.painter.stage.size();
        let offset = self.map.tileset_of(source).offset;
        let x = ((at.0 + offset.0) * self.scale.0).round();
        let y = ((at.1 + offset.1) * self.scale.1).round();
        let column = ((x / f64::from(cell.0)) as u32).min(size.0 - 1);
        let row = ((y / f64::from(cell.1)).ceil() as u32).clamp(1, size.1) - 1;
        look.shift = ((x - f64::from(column * cell.0)) as i32, (f64::from((row + 1) * cell.1) - y) as i32);
        if look.shift.0 >= cell.0 as i32 || look.shift.1 >= cell.1 as i32 {
            return self.painter.draft.note("Tiles that lie outside the map are left out.");
        }
        let Some(tile) = self.tile_for(source, look) else { return };
        if let Some(free) = grids.iter_mut().find(|grid| grid.get(column, row).is_none()) {
            free.set(column, row, Some(tile));
        } else if grids.len() < STACK {
            grids.push(self.painter.grid(|_, x, y| (x == column && y == row).then_some(tile)));
        } else {
            self.painter.draft.note(format!("Where over {STACK} objects share a cell, the rest are left out."));
        }
    }

    fn tile_for(&mut self, source: SourceTile, look: Look) -> Option<Tile> {
        if let Some(known) = self.drawn.get(&(source, look)) {
            return *known;
        }
        let tile = self.kept_tile(source, look).or_else(|| self.baked_tile(source, look));
        self.drawn.insert((source, look), tile);
        tile
    }

    fn kept_tile(&mut self, source: SourceTile, look: Look) -> Option<Tile> {
        let tileset = self.map.tileset_of(source);
        let size = tileset.tile;
        let keeps_size = look.size.map_or(self.scale == (1.0, 1.0), |stretched| stretched == size);
        if !keeps_size || look.shift != (0, 0) || look.tint != WHITE || source.flips.diagonal && size.0 != size.1 {
            return None;
        }
        let sheet = self.sheet(tileset)?;
        let cell = sheet.cell(source.id)?;
        if !self.kept.contains_key(&source.tileset) && self.kept.len() < KEPT_SHEETS {
            let name = self.keep(tileset, &sheet);
            self.kept.insert(source.tileset, self.painter.stage.tileset_index(&name)?);
        }
        Some(Tile::new(*self.kept.get(&source.tileset)?, cell)?.with_flips(source.flips))
    }

    /// Adds a tileset to the project, unless an earlier import has, and returns its name.
    fn keep(&mut self, source: &SourceTileset, sheet: &Sheet) -> String {
        let draft = &mut *self.painter.draft;
        let name = source.sheet.as_ref().map(|image| stem(&image.file)).unwrap_or_default();
        let mut tileset = Tileset { image: draft.add_image(&name, &sheet.picture.file), ..sheet.layout.clone() };
        for (&id, tile) in &source.details {
            let Some(cell) = sheet.cell(id) else { continue };
            if tile.has_collision || tile.properties.get("solid") == Some(&Some(Value::Flag(true))) {
                tileset.solid.push(cell);
            }
            let frames = frames(source, id).into_iter();
            let frames: Vec<_> =
                frames.filter_map(|(id, wait)| Some(TileFrame { tile: sheet.cell(id)?, wait })).collect();
            if frames.iter().any(|frame| frame.tile != cell) {
                tileset.animations.push(TileAnimation { tile: cell, frames });
            }
        }
        if source.has_terrains {
            draft.note_about(&name_of(&source.file), "The terrain brushes are left out. Their tiles stay.".into());
        }
        let tilesets = &mut draft.project.tilesets;
        let same = tilesets.iter().find(|(_, known)| ***known == tileset).map(|(name, _)| name.clone());
        let name = same.unwrap_or_else(|| tilesets.unused_name(&clean_name(&source.name)));
        tilesets.insert(name.clone(), tileset.into());
        name
    }

    fn baked_tile(&mut self, source: SourceTile, look: Look) -> Option<Tile> {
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
        self.painter.bake(pictures)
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

    /// The picture stretched, tinted and shifted.
    fn styled(&mut self, mut picture: RgbaImage, look: Look) -> Option<RgbaImage> {
        let size = look.size.unwrap_or_else(|| self.scaled(picture.width().into(), picture.height().into()));
        let whole = Pair(size.0.saturating_add_signed(look.shift.0), size.1.saturating_add_signed(look.shift.1));
        if size.0.max(size.1).max(whole.0).max(whole.1) > limits::IMAGE_SIDE {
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

struct Sheet {
    picture: Rc<Picture>,
    layout: Tileset,
    /// The columns and rows that the image holds.
    cells: Pair,
    columns: u32,
}

impl Sheet {
    fn cell(&self, id: u32) -> Option<Pair> {
        Some(Pair(id % self.columns, id / self.columns)).filter(|cell| cell.0 < self.cells.0 && cell.1 < self.cells.1)
    }
}

/// The ids that a tile shows in turn, each with its time in ticks.
fn frames(tileset: &SourceTileset, id: u32) -> Vec<(u32, u32)> {
    let ticks = |milliseconds: u32| ((f64::from(milliseconds) * 0.06).round() as u32).clamp(1, 36_000);
    match tileset.details.get(&id).map(|tile| tile.animation.as_slice()) {
        None | Some([]) => vec![(id, 1)],
        Some(frames) => frames.iter().map(|(id, milliseconds)| (*id, ticks(*milliseconds))).collect(),
    }
}

fn flipped(mut picture: RgbaImage, flips: Flips) -> RgbaImage {
    if flips.diagonal {
        picture = RgbaImage::from_fn(picture.height(), picture.width(), |x, y| *picture.get_pixel(y, x));
    }
    if flips.horizontal {
        imageops::flip_horizontal_in_place(&mut picture);
    }
    if flips.vertical {
        imageops::flip_vertical_in_place(&mut picture);
    }
    picture
}
