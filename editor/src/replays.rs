//! Replays on disk.

use std::path::Path;

use curtain_runtime::replay::Replay;
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits};

pub fn read_replay(file: &Path) -> Result<Replay, Problem> {
    let name = file.to_string_lossy();
    Replay::read(&name, &disk::read_file(file, limits::RON_FILE_BYTES).map_err(|cause| cause.in_file(&name))?)
}
