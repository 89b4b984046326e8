//! Keeps a copy of unsaved edits outside the project, so that they survive a kill or a panic.
//!
//! Each editor has a bundle of its own, which it keeps locked. One that nobody has locked was left by a crash.

mod claim;
mod unsaved;

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use curtain_shared::error::Error;
use curtain_shared::files::WorkingCopy;
use curtain_shared::model::{Asset, random_id};
use curtain_shared::part::Part;
use curtain_view::preferences::DataFolder;

use claim::Claim;
pub use unsaved::Unsaved;

use super::Document;
use super::bundle::{Bundle, KeptFile, Owner};

/// The copy is at most this much older than the edits, plus the time that writing takes.
const DELAY: Duration = Duration::from_secs(1);

/// Writes on a thread of its own. Dropping it writes what is pending, which a panic does too.
pub struct Recovery {
    updates: Option<mpsc::Sender<Update>>,
    thread: Option<JoinHandle<()>>,
    failures: mpsc::Receiver<String>,
}

struct Update {
    owner: Owner,
    saved: WorkingCopy,
    edited: WorkingCopy,
    conflicts: Vec<Part>,
    /// A crash's bundle whose edits are among these, so that it can go once these are written.
    replaces: Option<Claim>,
}

impl Recovery {
    pub fn start(data: &DataFolder, document: &Document) -> Self {
        let name = format!("{}-{}.ron", name_prefix(document), random_id());
        let mut writer = Writer { bundle: Bundle { list_file: folder(data).join(name) }, claim: None };
        let (updates, pending) = mpsc::channel();
        let (failed, failures) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while let Some(update) = next_to_write(&pending) {
                if let Err(cause) = writer.write(update) {
                    _ = failed.send(format!("Unsaved edits may not survive a crash: {cause}"));
                }
            }
        });
        Self { updates: Some(updates), thread: Some(thread), failures }
    }

    /// Call it whenever the document has changed.
    pub fn update(&self, document: &Document) {
        self.send(Update::of(document));
    }

    /// Removes the copy, as the user has chosen to lose the edits.
    pub fn discard(mut self, document: &Document) {
        self.send(Update { edited: document.source.working_copy(), ..Update::of(document) });
        self.finish();
    }

    /// Puts a crash's edits into the document, and looks after them from here on.
    pub fn restore(&self, unsaved: Unsaved, document: &mut Document) {
        let claim = unsaved.put_into(document);
        self.send(Update { replaces: Some(claim), ..Update::of(document) });
    }

    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }

    fn send(&self, update: Update) {
        if let Some(updates) = &self.updates {
            _ = updates.send(update);
        }
    }

    fn finish(&mut self) {
        self.updates = None;
        if let Some(thread) = self.thread.take() {
            // Its panic has been printed, and no window is left to show it.
            _ = thread.join();
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.finish();
    }
}

impl Update {
    fn of(document: &Document) -> Self {
        Self {
            owner: Owner::of(document),
            saved: document.source.working_copy(),
            edited: document.copy.clone(),
            conflicts: document.conflicts().cloned().collect(),
            replaces: None,
        }
    }

    /// After a save the copy goes at once, or a kill would offer back edits that are older than the files.
    fn is_urgent(&self) -> bool {
        self.saved == self.edited || self.replaces.is_some()
    }
}

/// Waits for an update, and then for any newer ones until it is due.
fn next_to_write(pending: &mpsc::Receiver<Update>) -> Option<Update> {
    let mut latest = pending.recv().ok()?;
    let due = Instant::now() + DELAY;
    while !latest.is_urgent() {
        let Some(left) = due.checked_duration_since(Instant::now()) else { break };
        let Ok(newer) = pending.recv_timeout(left) else { break };
        latest = newer;
    }
    Some(latest)
}

struct Writer {
    bundle: Bundle,
    /// Held while the bundle exists.
    claim: Option<Claim>,
}

impl Writer {
    fn write(&mut self, update: Update) -> Result<(), Error> {
        let mut files = Vec::new();
        // One part that cannot be written does not cost the others their copy.
        let mut fault = None;
        for part in update.saved.differing(&update.edited) {
            let holder = if part.is_in(update.edited.project()) { &update.edited } else { &update.saved };
            let file = KeptFile {
                path: holder.file_of(&part),
                other: update.saved.version(&part).file_hash(),
                in_conflict: update.conflicts.contains(&part),
                ..KeptFile::default()
            };
            match update.edited.version(&part).write() {
                Ok(content) => files.push((file, content)),
                Err(cause) => fault = Some(cause.about(format!("{} cannot be written", file.path))),
            }
        }
        if !files.is_empty() {
            if self.claim.is_none() {
                self.claim = Claim::try_new(&self.bundle)?;
            }
            self.bundle.write(update.owner, files)?;
        } else if let Some(claim) = self.claim.take() {
            claim.remove_bundle()?;
        }
        match (fault, update.replaces) {
            (Some(cause), _) => Err(cause),
            (None, Some(replaced)) => replaced.remove_bundle(),
            (None, None) => Ok(()),
        }
    }
}

fn folder(data: &DataFolder) -> PathBuf {
    data.0.join("recovery")
}

/// What the names of a project's bundles start with. It tells whose one is, even if it cannot be read.
fn name_prefix(document: &Document) -> String {
    let name = document.origin().path().map_or("the sample".into(), |path| path.to_string_lossy());
    format!("{:016x}", Asset::new(name.as_bytes()).hash())
}
