//! Builds a stage's picture. What no sheet of the source holds as it is, such as an autotile, is baked into new sheets.

use std::collections::HashMap;

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::{Grid, Layer, Pair, Stage, Tile, TileAnimation, TileFrame, Tileset};
use image::{RgbaImage, imageops};

use super::assets::Picture;
use super::draft::{Draft, clean_name};

pub struct Painter<'d> {
    pub draft: &'d mut Draft,
    pub stage: Stage,
    /// The size of the map's cells.
    pub cell: Pair,
    sheets: Vec<Sheet>,
    /// By its pictures, and whether it is solid.
    baked: HashMap<(Frames, bool), Tile>,
}

/// A tile's pictures, each with the ticks that it shows for. A still tile has one.
pub type Frames = Vec<(RgbaImage, u32)>;

/// A sheet of baked tiles.
struct Sheet {
    /// Its place among the stage's tilesets.
    index: usize,
    tile: Pair,
    pictures: Vec<RgbaImage>,
    animations: Vec<TileAnimation>,
    solid: Vec<Pair>,
}

/// A picture laid over a whole layer.
#[derive(Clone, Copy)]
pub struct Backdrop<'p> {
    pub pixels: &'p RgbaImage,
    /// Its top left corner on the map, in pixels.
    pub at: (i64, i64),
    /// Whether it repeats across and down.
    pub repeats: (bool, bool),
}

impl<'d> Painter<'d> {
    pub fn new(draft: &'d mut Draft, stage: Stage) -> Self {
        Self { cell: draft.project.settings.tile, draft, stage, sheets: Vec::new(), baked: HashMap::new() }
    }

    /// The stage, once its baked sheets have joined the project.
    pub fn finish(mut self, name: &str) -> Stage {
        for sheet in self.sheets {
            let rows = (sheet.pictures.len() as u32).div_ceil(sheet.columns());
            let columns = sheet.columns().min(sheet.pictures.len() as u32);
            let mut pixels = RgbaImage::new(columns * sheet.tile.0, rows * sheet.tile.1);
            for (number, picture) in sheet.pictures.iter().enumerate() {
                let Pair(column, row) = sheet.cell(number);
                let top = (row + 1) * sheet.tile.1 - picture.height();
                imageops::replace(&mut pixels, picture, (column * sheet.tile.0).into(), top.into());
            }
            let file = Picture::new(pixels).file;
            let project = &self.draft.project;
            let is_same = |known: &Tileset| known.tile == sheet.tile && project.assets.get(&known.image) == Some(&file);
            let mut same =
                project.tilesets.iter().filter(|(_, known)| is_same(known) && known.animations == sheet.animations);
            if let Some((known, _)) = same.find(|(_, known)| sheet.solid.iter().all(|cell| known.solid.contains(cell)))
            {
                self.stage.tilesets[sheet.index].clone_from(known);
                continue;
            }
            let name = project.tilesets.unused_name(&baked_name(name));
            let image = self.draft.add_image(&name, &file);
            let Sheet { tile, animations, solid, .. } = sheet;
            let tileset = Tileset { image, tile, animations, solid, ..Tileset::default() };
            self.draft.project.tilesets.insert(name.clone(), tileset.into());
            self.stage.tilesets[sheet.index] = name;
        }
        self.stage
    }

    /// Adds a layer in front of the others.
    pub fn add_layer(&mut self, layer: Layer) {
        if self.stage.layers.len() == limits::LAYERS {
            self.draft.refuse(Error::limit(format!("A stage has at most {} layers.", limits::LAYERS)));
        }
        self.stage.layers.push(layer.into());
    }

    /// A grid as large as the map.
    pub fn grid(&mut self, mut tile_at: impl FnMut(&mut Self, u32, u32) -> Option<Tile>) -> Grid {
        let size = if self.draft.afford_layer(self.stage.size()) { self.stage.size() } else { Pair(0, 0) };
        Grid::from_fn(size, |column, row| tile_at(self, column, row))
    }

    /// Cuts a picture into tiles.
    pub fn backdrop(&mut self, Backdrop { pixels, at, repeats }: Backdrop) -> Grid {
        let cell = self.cell;
        let (width, height) = (i64::from(pixels.width()), i64::from(pixels.height()));
        let wrap = move |x: i64, y: i64| {
            (if repeats.0 { x.rem_euclid(width) } else { x }, if repeats.1 { y.rem_euclid(height) } else { y })
        };
        let mut cut = HashMap::new();
        self.grid(|painter, column, row| {
            let (left, top) = wrap(i64::from(column * cell.0) - at.0, i64::from(row * cell.1) - at.1);
            if left >= width || top >= height || left + i64::from(cell.0) <= 0 || top + i64::from(cell.1) <= 0 {
                return None;
            }
            *cut.entry((left, top)).or_insert_with(|| {
                let pixel = |x: u32, y: u32| {
                    let (x, y) = wrap(left + i64::from(x), top + i64::from(y));
                    pixels.get_pixel_checked(x.try_into().ok()?, y.try_into().ok()?).copied()
                };
                let piece = RgbaImage::from_fn(cell.0, cell.1, |x, y| pixel(x, y).unwrap_or([0; 4].into()));
                painter.bake(vec![(piece, 1)])
            })
        })
    }

    /// A tile that shows these pictures, standing on its cell's bottom left. There is none for blank ones.
    pub fn bake(&mut self, frames: Frames) -> Option<Tile> {
        self.bake_solid(frames, false)
    }

    /// The same, for a tile that may be solid.
    pub fn bake_solid(&mut self, frames: Frames, is_solid: bool) -> Option<Tile> {
        if frames.iter().all(|(picture, _)| picture.pixels().all(|pixel| pixel[3] == 0)) {
            return None;
        }
        let key = (frames, is_solid);
        if let Some(tile) = self.baked.get(&key) {
            return Some(*tile);
        }
        let frames = &key.0;
        // Sizes are rounded up, so that a few sheets serve pictures of any size.
        let side = |cell: u32, longest: u32| {
            (longest.div_ceil(cell).next_power_of_two() * cell).min(limits::IMAGE_SIDE).max(longest)
        };
        let Pair(width, height) = largest(frames);
        let size = Pair(side(self.cell.0, width), side(self.cell.1, height));
        for _ in frames {
            if !self.draft.afford_image(size) {
                return None;
            }
        }
        let Some(sheet) = self.sheet_with_room(size, frames.len()) else {
            self.draft.note("Some tiles are left out, as the stage has no room for another sheet.");
            return None;
        };
        let first = sheet.pictures.len();
        if frames.len() > 1 {
            let steps =
                frames.iter().zip(first..).map(|((_, wait), at)| TileFrame { tile: sheet.cell(at), wait: *wait });
            sheet.animations.push(TileAnimation { tile: sheet.cell(first), frames: steps.collect() });
        }
        sheet.pictures.extend(frames.iter().map(|(picture, _)| picture.clone()));
        let tile = Tile::new(sheet.index, sheet.cell(first))?;
        if is_solid {
            sheet.solid.push(tile.cell());
        }
        self.baked.insert(key, tile);
        Some(tile)
    }

    fn sheet_with_room(&mut self, tile: Pair, count: usize) -> Option<&mut Sheet> {
        let fits = |sheet: &Sheet| {
            let rows = sheet.cell(sheet.pictures.len() + count - 1).1 + 1;
            sheet.tile == tile && (rows * tile.1).max(tile.0) <= limits::IMAGE_SIDE
        };
        if !self.sheets.iter().any(fits) {
            let sheet = Sheet {
                index: self.stage.tilesets.len(),
                tile,
                pictures: Vec::new(),
                animations: Vec::new(),
                solid: Vec::new(),
            };
            if sheet.index < limits::STAGE_TILESETS && fits(&sheet) {
                // `finish` names it.
                self.stage.tilesets.push(String::new());
                self.sheets.push(sheet);
            }
        }
        self.sheets.iter_mut().find(|sheet| fits(sheet))
    }
}

/// What the names of a stage's baked sheets start with.
pub fn baked_name(stage: &str) -> String {
    format!("{}_baked", clean_name(stage))
}

/// The size that holds each of the pictures.
pub fn largest(frames: &Frames) -> Pair {
    frames.iter().fold(Pair(1, 1), |size, (picture, _)| Pair(size.0.max(picture.width()), size.1.max(picture.height())))
}

impl Sheet {
    fn columns(&self) -> u32 {
        (2048 / self.tile.0).clamp(1, 16)
    }

    fn cell(&self, number: usize) -> Pair {
        Pair(number as u32 % self.columns(), number as u32 / self.columns())
    }
}
