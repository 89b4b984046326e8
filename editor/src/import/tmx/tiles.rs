//! Turns tile layers, image layers and tile objects into layers.
//!
//! A tile that is drawn as its sheet holds it keeps that sheet. One that is shifted, scaled or tinted is baked.

use std::collections::HashMap;
use std::rc::Rc;

use curtain_shared::model::{Flips, Grid, Layer, Pair, Tile, TileAnimation, TileFrame, Tileset};
use curtain_shared::{disk, limits};
use image::RgbaImage;
use image::imageops::{self, FilterType};
use tiled::{Image, ImageLayer, Object, PropertyValue, TileLayer, TileRenderSize};

use super::objects::bounds;
use super::{Style, stem, tinted};
use crate::import::assets::Picture;
use crate::import::draft::clean_name;
use crate::import::painter::{Backdrop, Painter};

/// How many of a stage's tilesets may be the map's own. The rest are for baked tiles.
const KEPT_SHEETS: usize = 18;
/// The layers that one of Tiled's may take, where its tiles and objects share cells.
const STACK: usize = 8;

pub struct Tiles<'m, 'd> {
    map: &'m tiled::Map,
    pub painter: Painter<'d>,
    /// From the map's pixels to the project's.
    scale: (f64, f64),
    pictures: HashMap<(std::path::PathBuf, Option<[u8; 4]>), Rc<Picture>>,
    /// Each kept sheet's index in the stage.
    kept: HashMap<*const tiled::Tileset, usize>,
    drawn: HashMap<(*const tiled::Tileset, Look), Option<Tile>>,
}

/// How a tile of a tileset is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    id: u32,
    /// Horizontal, vertical and diagonal.
    flips: [bool; 3],
    /// The size that it is stretched to.
    size: Option<Pair>,
    /// To the right of and above its cell's bottom left corner.
    shift: (i32, i32),
    tint: [u8; 4],
}

impl<'m, 'd> Tiles<'m, 'd> {
    pub fn new(map: &'m tiled::Map, painter: Painter<'d>) -> Self {
        let Pair(width, height) = painter.cell;
        let scale = (f64::from(width) / f64::from(map.tile_width), f64::from(height) / f64::from(map.tile_height));
        Self { map, painter, scale, pictures: HashMap::new(), kept: HashMap::new(), drawn: HashMap::new() }
    }

    pub fn add_tile_layer(&mut self, layer: &TileLayer<'m>, style: &Style) {
        let mut grids = vec![self.painter.grid(|_, _, _| None)];
        let Pair(columns, rows) = grids[0].size();
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let Some(tile) = layer.get_tile(column as i32, row as i32) else { continue };
            let tileset = tile.get_tileset();
            let size = Some(self.painter.cell).filter(|_| tileset.tile_render_size == TileRenderSize::Grid);
            let flips = [tile.flip_h, tile.flip_v, tile.flip_d];
            let look = Look { id: tile.id(), flips, size, shift: (0, 0), tint: style.tint };
            let x = f64::from(column) * f64::from(self.map.tile_width) + style.offset.0;
            let y = f64::from(row + 1) * f64::from(self.map.tile_height) + style.offset.1;
            self.stamp(&mut grids, tileset, look, (x, y));
        }
        self.add_layers(grids, style);
    }

    /// Draws tile objects.
    pub fn add_scenery(&mut self, objects: &[Object<'m>], style: &Style) {
        let mut grids = Vec::new();
        for (object, tile) in objects.iter().filter_map(|object| Some((object, object.get_tile()?))) {
            if !object.visible {
                self.painter.draft.note("Hidden tile objects are left out.");
                continue;
            }
            if object.rotation != 0.0 || object.opacity != 1.0 {
                self.painter.draft.note("Tile objects are drawn without their own rotation and opacity.");
            }
            let [left, top, width, height] = bounds(object);
            let size = (width > 0.0 && height > 0.0).then(|| self.scaled(width, height));
            let flips = [tile.flip_h, tile.flip_v, false];
            let look = Look { id: tile.id(), flips, size, shift: (0, 0), tint: style.tint };
            self.stamp(&mut grids, tile.get_tileset(), look, (left + style.offset.0, top + height + style.offset.1));
        }
        self.add_layers(grids, style);
    }

    pub fn add_image_layer(&mut self, layer: &ImageLayer, style: &Style) {
        let Some(image) = &layer.image else { return };
        let picture = self.picture(image, self.painter.cell);
        let look = Look { id: 0, flips: [false; 3], size: None, shift: (0, 0), tint: style.tint };
        let Some(pixels) = &self.styled(picture.pixels.clone(), look) else { return };
        let at = ((style.offset.0 * self.scale.0) as i32, (style.offset.1 * self.scale.1) as i32);
        let backdrop = Backdrop { pixels, at: (at.0.into(), at.1.into()), repeats: (layer.repeat_x, layer.repeat_y) };
        let grid = self.painter.backdrop(backdrop);
        self.add_layers(vec![grid], style);
    }

    fn add_layers(&mut self, grids: Vec<Grid>, style: &Style) {
        for tiles in grids {
            self.painter.add_layer(Layer { tiles, ..style.layer.clone() });
        }
    }

    /// Puts a tile with its bottom left corner at a point of the map, on the first grid where that cell is free.
    fn stamp(&mut self, grids: &mut Vec<Grid>, tileset: &tiled::Tileset, mut look: Look, (x, y): (f64, f64)) {
        let (cell, size) = (self.painter.cell, self.painter.stage.size());
        let x = ((x + f64::from(tileset.offset_x)) * self.scale.0).round();
        let y = ((y + f64::from(tileset.offset_y)) * self.scale.1).round();
        let column = ((x / f64::from(cell.0)) as u32).min(size.0 - 1);
        let row = ((y / f64::from(cell.1)).ceil() as u32).clamp(1, size.1) - 1;
        look.shift = ((x - f64::from(column * cell.0)) as i32, (f64::from((row + 1) * cell.1) - y) as i32);
        if look.shift.0 >= cell.0 as i32 || look.shift.1 >= cell.1 as i32 {
            return self.painter.draft.note("Tiles that lie outside the map are left out.");
        }
        let key = (std::ptr::from_ref(tileset), look);
        let tile = self.drawn.get(&key).copied().unwrap_or_else(|| {
            let tile = self.kept_tile(tileset, look).or_else(|| self.baked_tile(tileset, look));
            *self.drawn.entry(key).or_insert(tile)
        });
        let free = grids.iter().position(|grid| grid.get(column, row).is_none());
        match free {
            _ if tile.is_none() => {}
            Some(free) => grids[free].set(column, row, tile),
            None if grids.len() < STACK => {
                grids.push(self.painter.grid(|_, x, y| tile.filter(|_| (x, y) == (column, row))));
            }
            None => self.painter.draft.note(format!("Where over {STACK} objects share a cell, the rest are left out.")),
        }
    }

    fn kept_tile(&mut self, source: &tiled::Tileset, look: Look) -> Option<Tile> {
        let ([horizontal, vertical, diagonal], size) = (look.flips, Pair(source.tile_width, source.tile_height));
        let keeps_size = look.size.map_or(self.scale == (1.0, 1.0), |stretched| stretched == size);
        if !keeps_size || look.shift != (0, 0) || look.tint != [255; 4] || diagonal && size.0 != size.1 {
            return None;
        }
        let sheet = self.sheet(source)?;
        let cell = sheet.cell(look.id)?;
        let key = std::ptr::from_ref(source);
        if !self.kept.contains_key(&key) && self.kept.len() < KEPT_SHEETS {
            let name = self.keep(source, &sheet);
            self.kept.insert(key, self.painter.stage.tileset_index(&name)?);
        }
        Some(Tile::new(*self.kept.get(&key)?, cell)?.with_flips(Flips { horizontal, vertical, diagonal }))
    }

    /// Adds a tileset to the project, unless an earlier import has, and returns its name.
    fn keep(&mut self, source: &tiled::Tileset, sheet: &Sheet) -> String {
        let draft = &mut *self.painter.draft;
        let name = source.image.as_ref().map(|image| stem(&image.source)).unwrap_or_default();
        let mut tileset = Tileset { image: draft.add_image(&name, &sheet.picture.file), ..sheet.layout.clone() };
        for (id, tile) in source.tiles().collect::<std::collections::BTreeMap<_, _>>() {
            let Some(cell) = sheet.cell(id) else { continue };
            if tile.collision.is_some() || tile.properties.get("solid") == Some(&PropertyValue::BoolValue(true)) {
                tileset.solid.push(cell);
            }
            let frames = frames(source, id).into_iter();
            let frames: Vec<_> =
                frames.filter_map(|(id, wait)| Some(TileFrame { tile: sheet.cell(id)?, wait })).collect();
            if frames.iter().any(|frame| frame.tile != cell) {
                tileset.animations.push(TileAnimation { tile: cell, frames });
            }
        }
        if !source.wang_sets.is_empty() {
            draft.note_about(&name_of(&source.source), "The terrain brushes are left out. Their tiles stay.".into());
        }
        let tilesets = &mut draft.project.tilesets;
        let same = tilesets.iter().find(|(_, known)| ***known == tileset).map(|(name, _)| name.clone());
        let name = same.unwrap_or_else(|| tilesets.unused_name(&clean_name(&source.name)));
        tilesets.insert(name.clone(), tileset.into());
        name
    }

    fn baked_tile(&mut self, tileset: &tiled::Tileset, look: Look) -> Option<Tile> {
        let mut pictures = Vec::new();
        for (id, wait) in frames(tileset, look.id) {
            let Some(picture) = self.cut(tileset, id) else {
                let name = &tileset.name;
                self.painter.draft.note(format!("Tiles that the tileset {name:?} does not have are left out."));
                return None;
            };
            pictures.push((self.styled(picture, look)?, wait));
        }
        self.painter.bake(pictures)
    }

    /// One tile's picture, from a sheet or from a collection of images.
    fn cut(&mut self, tileset: &tiled::Tileset, id: u32) -> Option<RgbaImage> {
        let (picture, corner, size) = if let Some(sheet) = self.sheet(tileset) {
            let corner = sheet.layout.corner(sheet.cell(id)?);
            (sheet.picture, corner, sheet.layout.tile)
        } else {
            let tile = tileset.get_tile(id)?;
            let picture = self.picture(tile.image.as_ref()?, self.painter.cell);
            let part = tile.image_rect.as_ref().filter(|part| part.width > 0 && part.height > 0);
            let corner = part.map_or(Pair(0, 0), |part| Pair(part.x as u32, part.y as u32));
            let size = part.map_or(picture.size(), |part| Pair(part.width as u32, part.height as u32));
            (picture, corner, size)
        };
        let piece = imageops::crop_imm(&picture.pixels, corner.0, corner.1, size.0, size.1).to_image();
        Some(piece).filter(|piece| !piece.is_empty())
    }

    /// The picture flipped, stretched, tinted and shifted.
    fn styled(&mut self, mut picture: RgbaImage, look: Look) -> Option<RgbaImage> {
        let [horizontal, vertical, diagonal] = look.flips;
        if diagonal {
            picture = RgbaImage::from_fn(picture.height(), picture.width(), |x, y| *picture.get_pixel(y, x));
        }
        if horizontal {
            imageops::flip_horizontal_in_place(&mut picture);
        }
        if vertical {
            imageops::flip_vertical_in_place(&mut picture);
        }
        let size = look.size.unwrap_or_else(|| self.scaled(picture.width().into(), picture.height().into()));
        let whole = Pair(size.0.saturating_add_signed(look.shift.0), size.1.saturating_add_signed(look.shift.1));
        if size.0.max(size.1).max(whole.0).max(whole.1) > limits::IMAGE_SIDE {
            self.painter.draft.note(format!("A picture of over {} px on a side is left out.", limits::IMAGE_SIDE));
            return None;
        }
        if picture.dimensions() != (size.0, size.1) {
            self.painter.draft.afford_image(size).then_some(())?;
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
    fn sheet(&mut self, source: &tiled::Tileset) -> Option<Sheet> {
        let (tile, margin) = (Pair(source.tile_width, source.tile_height), Pair(source.margin, source.margin));
        let picture = self.picture(source.image.as_ref()?, tile);
        let layout = Tileset { tile, margin, spacing: source.spacing.min(limits::IMAGE_SIDE), ..Tileset::default() };
        let cells = layout.tiles_in(picture.size());
        // Ids count by the columns that the sheet had when the tileset was saved.
        let columns = if source.columns > 0 { source.columns } else { cells.0.max(1) };
        Some(Sheet { picture, layout, cells, columns })
    }

    fn picture(&mut self, image: &Image, cell: Pair) -> Rc<Picture> {
        let transparent = image.transparent_colour.map(super::rgba);
        let picture = self.pictures.entry((image.source.clone(), transparent)).or_insert_with(|| {
            let content = disk::read_file(&image.source, limits::ASSET_BYTES);
            let side = |declared: i32| if declared > 0 { declared as u32 } else { 512 };
            let expected = Pair(side(image.width), side(image.height));
            let mut picture = self.painter.draft.picture(&name_of(&image.source), content, expected, cell);
            if let Some(colour) = transparent {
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
fn frames(tileset: &tiled::Tileset, id: u32) -> Vec<(u32, u32)> {
    let ticks = |milliseconds: u32| ((f64::from(milliseconds) * 0.06).round() as u32).clamp(1, 36_000);
    let animation = tileset.get_tile(id).and_then(|tile| tile.animation.clone()).filter(|frames| !frames.is_empty());
    animation.map_or(vec![(id, 1)], |frames| frames.iter().map(|it| (it.tile_id, ticks(it.duration))).collect())
}

fn name_of(file: &std::path::Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
