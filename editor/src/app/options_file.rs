//! Keeps the editor's options on disk. Writing waits for the disk, so it is done off the window's thread.

use std::time::Duration;

use curtain_view::preferences::DataFolder;

use crate::background::{Job, Outbox, Worker};
use crate::context::Options;

/// Dropping it waits for what is being written.
pub struct OptionsFile {
    data: DataFolder,
    /// What the file holds, or is about to.
    kept: Options,
    worker: Worker<WriteOptions>,
}

impl OptionsFile {
    pub fn holding(options: Options, data: DataFolder) -> Self {
        Self { data, kept: options, worker: Worker::default() }
    }

    /// Writes them, if they have changed.
    pub fn keep(&mut self, ctx: &egui::Context, options: &Options) {
        if *options != self.kept {
            self.kept = options.clone();
            self.worker.submit(ctx, WriteOptions { data: self.data.clone(), options: options.clone() });
        }
    }

    pub fn is_writing(&self) -> bool {
        self.worker.is_busy()
    }

    /// Why a write has failed since this was last asked.
    pub fn failure(&mut self) -> Option<String> {
        let mut latest = None;
        while let Some((_, update)) = self.worker.receive() {
            latest = Some(update.unwrap_or_else(|panicked| panicked.to_string()));
        }
        latest
    }

    pub fn finish(&self) {
        while self.worker.is_working() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for OptionsFile {
    fn drop(&mut self) {
        self.finish();
    }
}

struct WriteOptions {
    data: DataFolder,
    options: Options,
}

impl Job for WriteOptions {
    /// Why it has failed.
    type Update = String;

    fn run(self, outbox: &Outbox<String>) {
        if let Err(cause) = self.data.save(Options::FILE, &self.options) {
            outbox.send(cause.message);
        }
    }
}
