//! Tile layers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use curtain_shared::limits;
use curtain_shared::model::{Pair, Project, Stage, Tile, Tileset};
use egui::Color32;

use super::{Quad, Scene};
use crate::art::{self, Image, Region};

/// The part of a map that shows. Its top left corner is at (0, 0) in the scene.
#[derive(Clone, Debug)]
pub struct MapView {
    /// The row at the top.
    pub top: f64,
    /// How many rows show.
    pub rows: f64,
    pub columns: Range<u32>,
    /// For animated tiles.
    pub tick: u32,
    /// In a game, the row that was at the top at the start: layers then have parallax, and can repeat.
    pub scrolled_from: Option<f64>,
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
        let overhang = sheets.overhang();
        let height = i64::from(stage.rows.max(1));
        let columns =
            view.columns.start.saturating_sub(overhang) as usize..view.columns.end.min(stage.columns) as usize;
        for layer in stage.layers.iter().take(limits::LAYERS).filter(|layer| layer.visible) {
            let top = view.scrolled_from.map_or(view.top, |start| start + (view.top - start) * layer.parallax);
            let repeats = view.scrolled_from.is_some() && (stage.looping || layer.parallax != 1.0);
            let tint = Color32::WHITE.gamma_multiply((layer.opacity as f32).clamp(0.0, 1.0).max(0.0));
            let first = top.floor().clamp(-1e15, 1e15) as i64;
            for row in first..=first + view.rows.ceil() as i64 + i64::from(overhang) {
                let source = if repeats { row.rem_euclid(height) } else { row };
                if !(0..height).contains(&source) || self.quads.len() > MOST_QUADS {
                    continue;
                }
                let cells = layer.tiles.row(source as u32).iter().enumerate().take(columns.end).skip(columns.start);
                for (column, tile) in cells.filter_map(|(column, tile)| Some((column, (*tile)?))) {
                    sheets.add(self, tile, [column as f32, (row as f64 - top) as f32], tint);
                }
            }
        }
    }

    /// A stage's tile layers alone, whole.
    pub fn of_map(project: &Project, stage: &Stage) -> Self {
        let mut scene = Self::default();
        let view =
            MapView { top: 0.0, rows: stage.rows.into(), columns: 0..stage.columns, tick: 0, scrolled_from: None };
        scene.add_map(project, stage, &view);
        scene
    }
}
