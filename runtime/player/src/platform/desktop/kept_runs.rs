//! Where a tester's runs go. They are only ever written on this machine.

use std::path::{Path, PathBuf};

use curtain_runtime::replay::Replay;
use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::part::file_name;
use curtain_view::preferences::DataFolder;

pub struct KeptRuns {
    /// Beside the game, where a tester finds it. Once a run could not be written there, it is `spare`.
    folder: PathBuf,
    spare: PathBuf,
}

const FOLDER: &str = "runs";

impl KeptRuns {
    pub fn of(game: &Path, saves: &DataFolder) -> Self {
        let spare = saves.0.join(FOLDER);
        let game = std::path::absolute(game).unwrap_or_else(|_| game.to_owned());
        let folder = game.parent().map_or_else(|| spare.clone(), |beside| beside.join(FOLDER));
        Self { folder, spare }
    }

    /// What to tell the tester.
    pub fn whereabouts(&self) -> String {
        format!("Every run is kept in {}. Nothing is sent anywhere.", self.folder.display())
    }

    /// Writes a run, and returns its name. Given the name from an earlier call, it replaces that version of the run.
    pub fn keep(&mut self, replay: &Replay, name: Option<String>) -> Result<String, Error> {
        let name = name.unwrap_or_else(|| self.free_name(replay));
        let text = replay.to_ron();
        if disk::write_atomically(&self.folder.join(&name), text.as_bytes()).is_err() {
            self.folder.clone_from(&self.spare);
            disk::write_atomically(&self.folder.join(&name), text.as_bytes())?;
        }
        Ok(name)
    }

    /// The run that was last kept is over, and its file is already as it should be.
    #[allow(clippy::unused_self, clippy::unnecessary_wraps, reason = "a browser has more to do")]
    pub fn hand_over(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// The hash in it lets the runs of many testers share a folder.
    fn free_name(&self, replay: &Replay) -> String {
        let stage = file_name(&replay.setup.stage);
        let mut number = self.folder.read_dir().map_or(0, Iterator::count);
        loop {
            number += 1;
            let name = format!("{number:04}-{stage}-{:.8}.ron", replay.hash);
            if !self.folder.join(&name).exists() {
                return name;
            }
        }
    }
}
