//! A layer's tiles, and their text: one numbered line a row, so that git can merge strokes in different rows.

use std::fmt::{self, Write};
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, Error as _, MapAccess, Visitor};

use super::Pair;
use crate::error::Error;
use crate::limits;
use crate::reflect::leaf;
use crate::text::budget;

/// A tile of one of the stage's tilesets, by its place in the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

/// How a tile is turned over. The diagonal flip, which swaps x and y, comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

impl Tile {
    const CELL_BITS: u32 = 12;
    const CELL_MASK: u32 = (1 << Self::CELL_BITS) - 1;
    const FLIP_SHIFT: u32 = 2 * Self::CELL_BITS;
    const TILESET_SHIFT: u32 = Self::FLIP_SHIFT + 3;

    /// `None` past the limits: 26 tilesets, 4,096 columns and rows.
    pub fn new(tileset: usize, cell: Pair) -> Option<Self> {
        if tileset >= limits::STAGE_TILESETS || cell.0.max(cell.1) > Self::CELL_MASK {
            return None;
        }
        NonZeroU32::new((tileset as u32 + 1) << Self::TILESET_SHIFT | cell.1 << Self::CELL_BITS | cell.0).map(Self)
    }

    /// Its index in the stage's list of tilesets.
    pub fn tileset(self) -> usize {
        (self.0.get() >> Self::TILESET_SHIFT) as usize - 1
    }

    pub fn cell(self) -> Pair {
        Pair(self.0.get() & Self::CELL_MASK, self.0.get() >> Self::CELL_BITS & Self::CELL_MASK)
    }

    pub fn flips(self) -> Flips {
        let bit = |index: u32| self.0.get() >> (Self::FLIP_SHIFT + index) & 1 == 1;
        Flips { horizontal: bit(0), vertical: bit(1), diagonal: bit(2) }
    }

    pub fn with_flips(self, flips: Flips) -> Self {
        let bits = u32::from(flips.horizontal) | u32::from(flips.vertical) << 1 | u32::from(flips.diagonal) << 2;
        NonZeroU32::new(self.0.get() & !(7 << Self::FLIP_SHIFT) | bits << Self::FLIP_SHIFT).map_or(self, Self)
    }
}

/// Rows are shared between undo steps in chunks of about this many cells, so that a stroke copies little at any width.
const CHUNK_CELLS: u32 = 1024;

/// The tiles of one layer. Row 0 is the top, and every cell outside is empty.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    size: Pair,
    /// A power of two, which spares each lookup a division.
    chunk_rows: u32,
    chunks: Arc<Vec<Arc<[Option<Tile>]>>>,
}

impl Grid {
    pub fn from_fn(size: Pair, mut tile_at: impl FnMut(u32, u32) -> Option<Tile>) -> Self {
        Self::filled(size, |row, cells| {
            for (column, cell) in (0..).zip(cells) {
                *cell = tile_at(column, row);
            }
        })
    }

    /// A row may be shorter than the grid is wide.
    fn from_rows<'a>(size: Pair, tiles_of: impl Fn(u32) -> &'a [Option<Tile>]) -> Self {
        Self::filled(size, |row, cells| {
            let tiles = tiles_of(row);
            cells[..tiles.len()].copy_from_slice(tiles);
        })
    }

    /// `fill` is given each row's number and its empty cells.
    fn filled(size: Pair, mut fill: impl FnMut(u32, &mut [Option<Tile>])) -> Self {
        if size.area() == 0 {
            return Self::default();
        }
        let chunk_rows = (CHUNK_CELLS / size.0).next_power_of_two();
        let chunk = |top: u32| {
            let mut cells = vec![None; (size.0 * chunk_rows.min(size.1 - top)) as usize];
            for (row, cells) in (top..).zip(cells.chunks_mut(size.0 as usize)) {
                fill(row, cells);
            }
            cells.into()
        };
        Self { size, chunk_rows, chunks: Arc::new((0..size.1).step_by(chunk_rows as usize).map(chunk).collect()) }
    }

    pub fn empty(size: Pair) -> Self {
        Self::filled(size, |_, _| {})
    }

    pub fn size(&self) -> Pair {
        self.size
    }

    pub fn row(&self, row: u32) -> &[Option<Tile>] {
        if row >= self.size.1 {
            return &[];
        }
        let (chunk, start) = self.place_of(row);
        &self.chunks[chunk][start..][..self.size.0 as usize]
    }

    /// The chunk that a row is in, and where it starts there.
    fn place_of(&self, row: u32) -> (usize, usize) {
        let chunk = row >> self.chunk_rows.trailing_zeros();
        (chunk as usize, ((row - chunk * self.chunk_rows) * self.size.0) as usize)
    }

    pub fn get(&self, column: u32, row: u32) -> Option<Tile> {
        self.row(row).get(column as usize).copied().flatten()
    }

    /// A quarter turn clockwise, with each tile turned too.
    pub fn turned(&self) -> Self {
        let Pair(width, height) = self.size;
        Self::from_fn(Pair(height, width), |column, row| {
            let tile = self.get(row, height - 1 - column)?;
            let Flips { horizontal, vertical, diagonal } = tile.flips();
            Some(tile.with_flips(Flips { horizontal: !vertical, vertical: horizontal, diagonal: !diagonal }))
        })
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, column: u32, row: u32, tile: Option<Tile>) {
        if column < self.size.0 && row < self.size.1 && self.get(column, row) != tile {
            let (chunk, start) = self.place_of(row);
            let chunks = Arc::make_mut(&mut self.chunks);
            Arc::make_mut(&mut chunks[chunk])[start + column as usize] = tile;
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.chunks.iter().zip(other.chunks.iter()).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
    }
}

/// Appends a row such as `3.1 b0.2h -*15`.
pub fn write_row(row: &[Option<Tile>], out: &mut String) {
    for (index, run) in row.chunk_by(|a, b| a == b).enumerate() {
        let (written, times) = if run.len() > 3 { (1, run.len()) } else { (run.len(), 1) };
        for repeat in 0..written {
            if index + repeat > 0 {
                out.push(' ');
            }
            write_tile(run[0], out);
        }
        if times > 1 {
            out.push('*');
            write_digits(times as u32, out);
        }
    }
}

fn write_tile(tile: Option<Tile>, out: &mut String) {
    let Some(tile) = tile else { return out.push('-') };
    if tile.tileset() > 0 {
        out.push(char::from(b'a' + tile.tileset() as u8));
    }
    write_digits(tile.cell().0, out);
    out.push('.');
    write_digits(tile.cell().1, out);
    let flips = tile.flips();
    for (letter, flipped) in [('h', flips.horizontal), ('v', flips.vertical), ('d', flips.diagonal)] {
        if flipped {
            out.push(letter);
        }
    }
}

/// Several times quicker than `write!`, which counts on a map of a million cells.
#[inline]
fn write_digits(number: u32, out: &mut String) {
    if number >= 10 {
        write_leading_digits(number / 10, out);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// Apart, since a function that calls itself is not inlined.
#[inline(never)]
fn write_leading_digits(number: u32, out: &mut String) {
    write_digits(number, out);
}

/// Reads what [`write_row`] writes.
pub fn parse_row(text: &str) -> Result<Vec<Option<Tile>>, Error> {
    let mut row = Vec::new();
    append_row(text, &mut row)?;
    Ok(row)
}

fn append_row(text: &str, tiles: &mut Vec<Option<Tile>>) -> Result<(), Error> {
    let most = tiles.len() + limits::MAP_LENGTH as usize;
    let mut rest = text.as_bytes().trim_ascii_start();
    while !rest.is_empty() {
        let Some((tile, times, after)) = parse_run(rest) else {
            return Err(not_a_tile(&text[text.len() - rest.len()..]));
        };
        if times > most - tiles.len() {
            return Err(Error::limit(format!("A row holds at most {} tiles", limits::MAP_LENGTH)));
        }
        if times == 1 {
            tiles.push(tile);
        } else {
            tiles.resize(tiles.len() + times, tile);
        }
        rest = after.trim_ascii_start();
    }
    Ok(())
}

fn not_a_tile(rest: &str) -> Error {
    let word: String = rest.chars().take_while(|letter| !letter.is_ascii_whitespace()).take(24).collect();
    Error::malformed(format!("{word:?} is not a tile. Write column.row, such as 3.1, or - for none"))
}

/// The tile that a text starts with, how often it is repeated, and what follows.
fn parse_run(mut rest: &[u8]) -> Option<(Option<Tile>, usize, &[u8])> {
    let tile = if let [b'-', after @ ..] = rest {
        rest = after;
        None
    } else {
        let mut tileset = 0;
        if let [letter @ b'a'..=b'z', after @ ..] = rest {
            tileset = letter - b'a';
            rest = after;
        }
        let column = take_digits(&mut rest)?;
        rest = rest.strip_prefix(b".")?;
        let row = take_digits(&mut rest)?;
        let mut flips = Flips::default();
        while let [letter @ (b'h' | b'v' | b'd'), after @ ..] = rest {
            flips.horizontal |= *letter == b'h';
            flips.vertical |= *letter == b'v';
            flips.diagonal |= *letter == b'd';
            rest = after;
        }
        Some(Tile::new(tileset.into(), Pair(column, row))?.with_flips(flips))
    };
    let mut times = 1;
    if let [b'*', after @ ..] = rest {
        rest = after;
        times = take_digits(&mut rest)?;
    }
    rest.first().is_none_or(u8::is_ascii_whitespace).then_some((tile, times as usize, rest))
}

fn take_digits(rest: &mut &[u8]) -> Option<u32> {
    let mut number = None;
    while let [digit @ b'0'..=b'9', after @ ..] = *rest {
        number = Some(number.unwrap_or(0_u32).checked_mul(10)?.checked_add(u32::from(digit - b'0'))?);
        *rest = after;
    }
    number
}

leaf!(Grid, "numbered rows of tiles", |grid, out, indent| {
    let margin = "    ".repeat(indent);
    out.push_str("{\n");
    for row in 0..grid.size.1 {
        out.extend([&margin, "    "]);
        write_digits(row, out);
        out.push_str(": \"");
        write_row(grid.row(row), out);
        out.push_str("\",\n");
    }
    write!(out, "{margin}}}")
});

#[derive(serde::Deserialize)]
#[serde(transparent)]
struct RowText<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

struct Rows;

impl<'de> Visitor<'de> for Rows {
    type Value = Grid;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("numbered rows, such as {0: \"3.1 3.1 -\"}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Grid, A::Error> {
        let mut tiles = Vec::new();
        // Where in those each row is, as a file can give them in any order.
        let mut rows: Vec<Option<Range<usize>>> = Vec::new();
        let mut columns = 1;
        while let Some(number) = entries.next_key::<usize>()? {
            if number >= limits::MAP_LENGTH as usize {
                return Err(A::Error::custom(format!("A map has at most {} rows", limits::MAP_LENGTH)));
            }
            if rows.get(number).is_some_and(Option::is_some) {
                return Err(A::Error::custom(format!("Row {number} is given twice")));
            }
            let start = tiles.len();
            append_row(&entries.next_value::<RowText>()?.0, &mut tiles).map_err(A::Error::custom)?;
            let row = start..tiles.len();
            let cells = rows.len() * columns;
            columns = columns.max(row.len());
            rows.resize(rows.len().max(number + 1), None);
            budget::spend_cells(rows.len() * columns - cells).map_err(A::Error::custom)?;
            rows[number] = Some(row);
        }
        let tiles_of = |row: u32| &tiles[rows[row as usize].clone().unwrap_or_default()];
        Ok(Grid::from_rows(Pair(columns as u32, rows.len() as u32), tiles_of))
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        budget::within(|| deserializer.deserialize_map(Rows))
    }
}
