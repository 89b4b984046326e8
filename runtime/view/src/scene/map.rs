//! Tile layers.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use curtain_runtime::game::{self, Framing, as_rows};
use curtain_runtime::math::{Vec2, vec2};
use curtain_shared::limits;
use curtain_shared::model::{Layer, Pair, Point, Project, Stage, Tile, Tileset};
use egui::Color32;

use super::{Quad, Scene};
use crate::art::{self, Image, Region};

/// The part of a map that shows. Its top left corner is at (0, 0) in the scene.
#[derive(Clone, Copy, Debug)]
pub struct MapView {
    /// The column and the row at that corner.
    pub corner: Point,
    /// How many columns and rows show.
    pub size: Point,
    /// For animated tiles.
    pub tick: u32,
    /// In a game, where the corner was at the start, with no pan: layers then have parallax, and can repeat.
    pub scrolled_from: Option<Point>,
}

/// A stage's tilesets at one tick, ready to turn tiles into quads.
pub struct Sheets<'a> {
    sheets: Vec<Option<Sheet<'a>>>,
    cell: [f32; 2],
}

struct Sheet<'a> {
    tileset: &'a Tileset,
    image: Arc<Image>,
    /// What each animated tile shows now.
    showing: HashMap<Pair, Pair>,
}

/// More than any screen has room for. A view past it loses its front layers instead of all the memory.
const MOST_QUADS: usize = 4_000_000;

impl<'a> Sheets<'a> {
    pub fn new(project: &'a Project, tilesets: &[String], tick: u32) -> Self {
        let sheet = |name: &String| {
            let tileset = &**project.tilesets.get(name)?;
            let showing =
                tileset.animations.iter().map(|animation| (animation.tile, animation.tile_at(tick))).collect();
            Some(Sheet { tileset, image: art::image(project, &tileset.image)?, showing })
        };
        let cell = [project.settings.tile.0 as f32, project.settings.tile.1 as f32];
        Self { sheets: tilesets.iter().take(limits::STAGE_TILESETS).map(sheet).collect(), cell }
    }

    /// A tile's picture, which is a placeholder where its tileset is missing.
    pub fn picture(&self, tile: Tile) -> (&Arc<Image>, Region) {
        let Some(Some(sheet)) = self.sheets.get(tile.tileset()) else { return (art::shapes(), art::MISSING) };
        let cell = if sheet.showing.is_empty() {
            tile.cell()
        } else {
            *sheet.showing.get(&tile.cell()).unwrap_or(&tile.cell())
        };
        (&sheet.image, art::region(sheet.tileset.corner(cell), sheet.tileset.tile))
    }

    /// Adds a tile on the cell whose top left corner is at `corner`, in cells.
    pub fn add(&self, scene: &mut Scene, tile: Tile, corner: [f32; 2], tint: Color32) {
        let (image, region) = self.picture(tile);
        let own_size = [f32::from(region[2] - region[0]), f32::from(region[3] - region[1])];
        let [width, height] = if image.is_shapes() { self.cell } else { own_size };
        let flips = tile.flips();
        let right = if flips.horizontal { -0.5 } else { 0.5 };
        let down = if flips.vertical { -0.5 } else { 0.5 };
        let (x_axis, y_axis, size) = if flips.diagonal {
            ([0.0, width * down], [height * right, 0.0], [height, width])
        } else {
            ([width * right, 0.0], [0.0, height * down], [width, height])
        };
        let centre = [corner[0] * self.cell[0] + size[0] * 0.5, (corner[1] + 1.0) * self.cell[1] - size[1] * 0.5];
        scene.add(image, Quad { centre, x_axis, y_axis, region, tint: tint.to_array() });
    }

    /// How many cells the largest tile reaches beyond its own.
    fn overhang(&self) -> u32 {
        let sides = self.sheets.iter().flatten().map(|sheet| sheet.tileset.tile.0.max(sheet.tileset.tile.1));
        ((sides.max().unwrap_or(0) as f32 / self.cell[0].min(self.cell[1])).ceil() as u32).clamp(1, 64) - 1
    }
}

impl Scene {
    pub fn add_map(&mut self, project: &Project, stage: &Stage, view: &MapView) {
        let sheets = Sheets::new(project, &stage.tilesets, view.tick);
        let overhang = i64::from(sheets.overhang());
        let size = stage.size();
        for layer in stage.layers.iter().take(limits::LAYERS).filter(|layer| layer.visible) {
            let (left, top) = view.corner_of(stage, layer);
            let repeats = view.scrolled_from.is_some() && (stage.looping || layer.parallax != 1.0);
            let (repeats_across, repeats_down) = stage.scrolls.swap((false, repeats));
            let tint = Color32::WHITE.gamma_multiply((layer.opacity as f32).clamp(0.0, 1.0).max(0.0));
            // A large tile reaches up and to the right.
            let columns = cells(left - overhang as f64, view.size.0 + overhang as f64, size.0, repeats_across);
            for row in cells(top, view.size.1 + overhang as f64, size.1, repeats_down) {
                if self.quads.len() > MOST_QUADS {
                    return;
                }
                let tiles = layer.tiles.row(wrapped(row, size.1));
                for column in columns.clone() {
                    if let Some(Some(tile)) = tiles.get(wrapped(column, size.0) as usize) {
                        sheets.add(self, *tile, [(column as f64 - left) as f32, (row as f64 - top) as f32], tint);
                    }
                }
            }
        }
    }

    /// A stage's tile layers alone, whole.
    pub fn of_map(project: &Project, stage: &Stage) -> Self {
        let mut scene = Self::default();
        let size = (stage.columns.into(), stage.rows.into());
        scene.add_map(project, stage, &MapView { corner: (0.0, 0.0), size, tick: 0, scrolled_from: None });
        scene
    }
}

impl MapView {
    /// What a screen of this size shows of a field that has this row at its top.
    pub fn of_field(stage: &game::Stage, top: f64, framing: Framing, screen: Vec2, tick: u32) -> Self {
        let tile = stage.field.tile;
        let cell_at = |top: f64, corner: Vec2| {
            stage.source.axes().as_seen(((corner.x / tile.x).into(), top + f64::from(corner.y / tile.y)))
        };
        let seen = framing.step_to_screen(tile).abs();
        Self {
            corner: cell_at(top, framing.corner),
            size: ((screen.x / seen.x).into(), (screen.y / seen.y).into()),
            tick,
            scrolled_from: Some(cell_at(as_rows(stage.first_top()), vec2(0.0, framing.corner.y))),
        }
    }

    /// Where a layer is scrolled to. Across the stage it does not repeat, so it never pans faster than the map.
    fn corner_of(&self, stage: &Stage, layer: &Layer) -> Point {
        let Some(start) = self.scrolled_from else { return self.corner };
        let rate = stage.scrolls.swap((layer.parallax.clamp(0.0, 1.0), layer.parallax));
        (start.0 + (self.corner.0 - start.0) * rate.0, start.1 + (self.corner.1 - start.1) * rate.1)
    }
}

/// The cells that a stretch covers, of a side that has `count` of them.
fn cells(from: f64, length: f64, count: u32, repeats: bool) -> RangeInclusive<i64> {
    let first = from.floor().clamp(-1e15, 1e15) as i64;
    let last = first + ((from.rem_euclid(1.0) + length).ceil() as i64 - 1).min(limits::MAP_LENGTH.into());
    if repeats { first..=last } else { first.max(0)..=last.min(i64::from(count) - 1) }
}

fn wrapped(cell: i64, count: u32) -> u32 {
    if (0..count.into()).contains(&cell) { cell as u32 } else { cell.rem_euclid(count.max(1).into()) as u32 }
}
