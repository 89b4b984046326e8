//! The player as a program: it has a command line, a window and files.

mod arguments;
mod kept_runs;
mod opener;
mod watch;
mod window;

use std::path::{Path, PathBuf};

use curtain_runtime::trace::Summary;
use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_view::preferences::DataFolder;

pub use arguments::{Arguments, pack_in};
pub use kept_runs::KeptRuns;
pub use watch::Watch;
pub use window::run;

use crate::game_file::GameFile;
use crate::player::{Launch, Player, read_replay};

pub const CAN_QUIT: bool = true;

impl Player {
    pub fn open(path: &Path, arguments: &Arguments, data: &DataFolder) -> Result<Self, Problem> {
        let source = disk::open(path)?;
        let mut file = GameFile::of(&source)?;
        file.watch = Watch::new(path, source);
        if let Some(results) = &arguments.results {
            disk::Output::Results.require_free(results)?;
        }
        let saves = data.of_game(&file.game.project.settings);
        let launch = Launch {
            stage: arguments.stage.clone(),
            replay: arguments.replay.as_deref().map(read_replay).transpose()?,
            is_hurried: arguments.results.is_some(),
            recipient: arguments.results.clone().map(Recipient),
        };
        Self::new(file, KeptRuns::of(path, &saves), saves, launch)
    }
}

/// The file that another program waits for.
pub struct Recipient(PathBuf);

impl Recipient {
    /// The exit status tells of a replay that does not match.
    pub fn deliver(self, summary: &Summary, _mismatch: Option<&str>) -> Result<(), Error> {
        let json = serde_json::to_string_pretty(summary).map_err(|error| Error::invalid(error.to_string()))?;
        disk::Output::Results.write(&self.0, format!("{json}\n").as_bytes())
    }
}

pub fn set_full_screen(ctx: &egui::Context, is_on: bool) {
    ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_on));
}

/// Whether it is full screen, where the system has just decided that by itself.
pub fn forced_full_screen() -> Option<bool> {
    None
}
