//! The command line.

use std::path::{Path, PathBuf};

use curtain_shared::{disk, pack};

/// Plays a game made with Curtain.
#[derive(Clone, Debug, Default, clap::Parser)]
#[command(name = "curtain-player", version, after_help = AFTER_HELP)]
pub struct Arguments {
    /// A pack, or a project's folder [default: the pack beside this program]
    pub game: Option<PathBuf>,
    /// Go straight into this stage, even if it is locked
    #[arg(long, value_name = "NAME")]
    pub stage: Option<String>,
    /// Show a recorded run instead of playing
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// When the stage ends, write its results as JSON and exit. Closing the window gives up
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// Print the licences of the libraries and fonts in this program
    #[arg(long)]
    pub licences: bool,
}

const AFTER_HELP: &str = "Arrows move, Z shoots, X bombs, C focuses, V is the special, B slows time, Escape pauses.
Saves go in the user's data folder, or in the one that CURTAIN_DATA names.
Exit status: 0 when done, 1 if the input has errors or a replay no longer matches, 2 for wrong usage.";

/// The first pack in a folder, by name.
pub fn pack_in(folder: &Path) -> Option<PathBuf> {
    let is_pack = |path: &PathBuf| disk::read_start(path, 64).is_ok_and(|start| pack::looks_like_pack(&start));
    // An export that is under way has a hidden name.
    let visible =
        folder.read_dir().ok()?.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    visible.map(|entry| entry.path()).filter(is_pack).min()
}
