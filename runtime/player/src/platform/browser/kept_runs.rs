//! A tester's runs, as downloads. One that is under way waits in the browser's storage, so that it downloads only once.

use std::path::PathBuf;

use curtain_runtime::replay::Replay;
use curtain_shared::error::Error;
use curtain_shared::part::file_name;
use curtain_view::platform::store;
use curtain_view::preferences::DataFolder;

pub struct KeptRuns {
    /// Holds the run's name on its first line, and then its text.
    waiting_file: PathBuf,
    /// The same, as the storage may be full or forbidden.
    waiting: Option<String>,
}

impl KeptRuns {
    /// Downloads the run that was under way when the page was last closed.
    pub fn of(saves: &DataFolder) -> Self {
        let waiting_file = saves.0.join("run-under-way.txt");
        let waiting = store::read(&waiting_file).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let mut runs = Self { waiting_file, waiting };
        runs.hand_over().unwrap_or_else(|cause| curtain_view::platform::warn(&cause.message));
        runs
    }

    /// What to tell the tester.
    #[allow(clippy::unused_self, reason = "a desktop's names its folder")]
    pub fn whereabouts(&self) -> String {
        "Every run goes to your downloads as it ends. Nothing is sent anywhere.".to_owned()
    }

    /// Holds a run until [`Self::hand_over`], in place of any earlier version, and returns its name.
    #[allow(clippy::unnecessary_wraps, reason = "a desktop's can fail")]
    pub fn keep(&mut self, replay: &Replay, name: Option<String>) -> Result<String, Error> {
        let name = name.unwrap_or_else(|| format!("{}-{:.8}.ron", file_name(&replay.setup.stage), replay.hash));
        let waiting = self.waiting.insert(format!("{name}\n{}", replay.to_ron()));
        // The download does not depend on this.
        store::write(&self.waiting_file, waiting.as_bytes())
            .unwrap_or_else(|cause| curtain_view::platform::warn(&cause.message));
        Ok(name)
    }

    /// The run that was last kept is over.
    pub fn hand_over(&mut self) -> Result<(), Error> {
        let Some(waiting) = self.waiting.take() else { return Ok(()) };
        let is_downloaded = waiting.split_once('\n').is_some_and(|(name, text)| super::download(name, text));
        if is_downloaded && store::exists(&self.waiting_file) { store::remove(&self.waiting_file) } else { Ok(()) }
    }
}
