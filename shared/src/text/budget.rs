//! What one load may allocate. A few bytes can describe a huge value, and serde has no way to pass a budget down.

use std::cell::Cell;

use crate::error::Error;
use crate::limits;

#[derive(Clone, Copy)]
struct Left {
    bytes: usize,
    cells: usize,
}

thread_local! {
    static LEFT: Cell<Option<Left>> = const { Cell::new(None) };
}

/// Runs `load` with one budget for all that it reads. An inner call shares that, and spends nothing if it fails.
pub(crate) fn within<T, E>(load: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let before = LEFT.get();
    LEFT.set(before.or(Some(Left { bytes: limits::LOADED_BYTES, cells: limits::MAP_CELLS })));
    let loaded = load();
    if before.is_none() || loaded.is_err() {
        LEFT.set(before);
    }
    loaded
}

pub fn spend_bytes(bytes: usize) -> Result<(), Error> {
    spend(|left| Some(Left { bytes: left.bytes.checked_sub(bytes)?, ..left })).ok_or_else(|| {
        Error::limit(format!(
            "There are too many values: a project's take at most {} MB once loaded",
            limits::LOADED_BYTES >> 20
        ))
    })
}

pub(crate) fn spend_cells(cells: usize) -> Result<(), Error> {
    spend(|left| Some(Left { cells: left.cells.checked_sub(cells)?, ..left }))
        .ok_or_else(|| Error::limit(format!("A project's maps hold at most {} cells", limits::MAP_CELLS)))
}

fn spend(take: impl FnOnce(Left) -> Option<Left>) -> Option<()> {
    if let Some(left) = LEFT.get() {
        LEFT.set(Some(take(left)?));
    }
    Some(())
}
