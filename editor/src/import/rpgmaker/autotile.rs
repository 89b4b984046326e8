//! Autotiles. A tile's id gives a kind, which is a block of a sheet, and a shape, which picks four quarters from it.

use curtain_shared::model::Pair;
use image::{RgbaImage, imageops};

use super::CELL;
use crate::import::painter::Frames;

const FIRST_ID: u32 = 2048;
const SHAPES: u32 = 48;
const QUARTER: u32 = CELL / 2;
const FRAME_TICKS: u32 = 30;

const LEFT: u32 = 1;
const TOP: u32 = 2;
const RIGHT: u32 = 4;
const BOTTOM: u32 = 8;

#[derive(Clone, Copy)]
pub struct Autotile {
    kind: u32,
    shape: u32,
}

#[derive(Clone, Copy)]
enum Layout {
    /// 2×3 tiles: a sample and the inner corners, above a box.
    Floor,
    /// A box of 2×2 tiles.
    Wall,
    /// 2×1 tiles.
    Waterfall,
}

impl Autotile {
    pub fn from_id(id: u32) -> Option<Self> {
        let number = id.checked_sub(FIRST_ID).filter(|number| *number < 128 * SHAPES)?;
        Some(Self { kind: number / SHAPES, shape: number % SHAPES })
    }

    /// 0 to 3 for the sheets A1 to A4.
    pub fn sheet(self) -> usize {
        [16, 48, 80].into_iter().filter(|first_kind| self.kind >= *first_kind).count()
    }

    /// A table's front edge is drawn half a quarter lower, so that its legs reach into the cell below.
    pub fn frames(self, sheet: &RgbaImage, is_table: bool) -> Frames {
        let (layout, blocks) = self.blocks();
        let draw = |block: Pair| {
            let mut tile = RgbaImage::new(CELL, CELL);
            for at in [Pair(0, 0), Pair(1, 0), Pair(0, 1), Pair(1, 1)] {
                let from = self.quarter(layout, at);
                let (x, y) = (i64::from(at.0 * QUARTER), i64::from(at.1 * QUARTER));
                if is_table && at.1 == 1 && [1, 5].contains(&from.1) {
                    let top = Pair(if from.1 == 1 { (4 - from.0) % 4 } else { from.0 }, 3);
                    imageops::replace(&mut tile, &cut(sheet, block, top), x, y);
                    imageops::overlay(&mut tile, &cut(sheet, block, from), x, y + i64::from(QUARTER / 2));
                } else {
                    imageops::replace(&mut tile, &cut(sheet, block, from), x, y);
                }
            }
            (tile, FRAME_TICKS)
        };
        blocks.into_iter().map(draw).collect()
    }

    /// Draws what a table leaves in the cell below it.
    pub fn draw_legs(self, sheet: &RgbaImage, tile: &mut RgbaImage) {
        let (layout, blocks) = self.blocks();
        for side in 0..2 {
            let quarter = cut(sheet, blocks[0], self.quarter(layout, Pair(side, 1)));
            imageops::overlay(tile, &quarter, (side * QUARTER).into(), -i64::from(QUARTER / 2));
        }
    }

    /// The top left tile of the kind's block, in each frame of its animation.
    fn blocks(self) -> (Layout, Vec<Pair>) {
        let (column, row) = (self.kind % 8, self.kind / 8);
        let waves = |Pair(x, y)| (Layout::Floor, [0, 2, 4, 2].map(|step| Pair(x + step, y)).to_vec());
        let water = Pair(column / 4 * 8, row * 6 + column / 2 % 2 * 3);
        match self.kind {
            0 | 1 => waves(Pair(0, column * 3)),
            2 | 3 => (Layout::Floor, vec![Pair(6, (column - 2) * 3)]),
            4..16 if column % 2 == 0 => waves(water),
            4..16 => (Layout::Waterfall, (0..3).map(|step| Pair(water.0 + 6, water.1 + step)).collect()),
            16..48 => (Layout::Floor, vec![Pair(column * 2, (row - 2) * 3)]),
            48..80 => (Layout::Wall, vec![Pair(column * 2, (row - 6) * 2)]),
            _ if row % 2 == 0 => (Layout::Floor, vec![Pair(column * 2, (row - 10) / 2 * 5)]),
            _ => (Layout::Wall, vec![Pair(column * 2, (row - 10) / 2 * 5 + 3)]),
        }
    }

    /// Which quarter of the block shows in a quarter of the tile.
    fn quarter(self, layout: Layout, at: Pair) -> Pair {
        let (edges, notches) = match layout {
            Layout::Floor if self.shape == 47 => return at,
            Layout::Floor => floor_shape(self.shape),
            Layout::Wall => (self.shape, 0),
            Layout::Waterfall => ((self.shape & 1) * LEFT + (self.shape >> 1 & 1) * RIGHT, 0),
        };
        // In a box of 4×4 quarters, edges are the outer ones, and the middle is taken from the far half so that it tiles.
        let along = |half: u32, sides: [u32; 2]| if edges & sides[half as usize] == 0 { 2 - half } else { half * 3 };
        let (x, y) = (along(at.0, [LEFT, RIGHT]), along(at.1, [TOP, BOTTOM]));
        let corner = [[1, 2], [8, 4]][at.1 as usize][at.0 as usize];
        match layout {
            Layout::Floor if notches & corner != 0 => Pair(2 + at.0, at.1),
            Layout::Floor => Pair(x, y + 2),
            Layout::Wall => Pair(x, y),
            Layout::Waterfall => Pair(x, at.1),
        }
    }
}

/// A floor shape's edges, clockwise from the left, and its inner corners, clockwise from the top left, as bits.
fn floor_shape(shape: u32) -> (u32, u32) {
    let turned = |bits: u32, turns: u32| (bits << (turns % 4) | bits >> (4 - turns % 4)) & 15;
    match shape {
        0..16 => (0, shape),
        16..32 => (turned(LEFT, shape / 4), turned(shape % 4, shape / 4 + 1)),
        32 => (LEFT | RIGHT, 0),
        33 => (TOP | BOTTOM, 0),
        34..42 => (turned(LEFT | TOP, (shape - 34) / 2), turned(shape % 2, (shape - 34) / 2 + 2)),
        42..46 => (15 - (BOTTOM >> (shape - 42)), 0),
        _ => (15, 0),
    }
}

fn cut(sheet: &RgbaImage, block: Pair, quarter: Pair) -> RgbaImage {
    let (x, y) = (block.0 * CELL + quarter.0 * QUARTER, block.1 * CELL + quarter.1 * QUARTER);
    imageops::crop_imm(sheet, x, y, QUARTER, QUARTER).to_image()
}
