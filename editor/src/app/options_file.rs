//! Keeps the editor's options on disk. Writing waits for the disk, so it is done off the window's thread.

use std::sync::mpsc;
use std::thread::JoinHandle;

use curtain_shared::error::Error;
use curtain_view::preferences::DataFolder;

use crate::context::Options;

/// Dropping it waits for what is being written.
pub struct OptionsFile {
    data: DataFolder,
    /// What the file holds, or is about to.
    kept: Options,
    last_write: Option<JoinHandle<()>>,
    failed: mpsc::Sender<Error>,
    failures: mpsc::Receiver<Error>,
}

impl OptionsFile {
    pub fn holding(options: Options, data: DataFolder) -> Self {
        let (failed, failures) = mpsc::channel();
        Self { data, kept: options, last_write: None, failed, failures }
    }

    /// Writes them, if they have changed.
    pub fn keep(&mut self, ctx: &egui::Context, options: &Options) {
        if *options == self.kept {
            return;
        }
        self.kept = options.clone();
        let earlier_write = self.last_write.take();
        let (ctx, data, options, failed) = (ctx.clone(), self.data.clone(), options.clone(), self.failed.clone());
        self.last_write = Some(std::thread::spawn(move || {
            wait_for(earlier_write);
            if let Err(cause) = data.save(Options::FILE, &options) {
                _ = failed.send(cause);
                ctx.request_repaint();
            }
        }));
    }

    pub fn is_writing(&self) -> bool {
        self.last_write.as_ref().is_some_and(|write| !write.is_finished())
    }

    pub fn failure(&self) -> Option<Error> {
        self.failures.try_iter().last()
    }

    pub fn finish(&mut self) {
        wait_for(self.last_write.take());
    }
}

impl Drop for OptionsFile {
    fn drop(&mut self) {
        self.finish();
    }
}

fn wait_for(write: Option<JoinHandle<()>>) {
    if let Some(write) = write {
        // Its panic has been printed.
        _ = write.join();
    }
}
