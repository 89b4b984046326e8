//! Keeps a copy of unsaved edits outside the project, so that they survive a kill or a panic.

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use curtain_shared::FORMAT_VERSION;
use curtain_shared::files::Source;
use curtain_shared::model::{Asset, Project};
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::model;
use curtain_view::preferences::DataFolder;

use super::{Document, Origin};

/// The copy is at most this much older than the edits, plus the time that writing takes.
const DELAY: Duration = Duration::from_secs(1);

/// Edits that were never saved.
#[model]
pub struct Unsaved {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// The project that they belong to, for whoever finds this file.
    pub origin: String,
    /// The files that were changed, added or removed.
    pub files: Vec<String>,
    /// Holds the new version of each of them.
    pub project: Project,
}

/// Writes on a thread of its own. Dropping it writes what is pending, which a panic does too.
pub struct Recovery {
    updates: Option<mpsc::Sender<(Arc<Source>, Project)>>,
    thread: Option<JoinHandle<()>>,
    failures: mpsc::Receiver<String>,
}

impl Recovery {
    pub fn start(data: &DataFolder, origin: &Origin) -> Self {
        let ((updates, pending), (failed, failures)) = (mpsc::channel::<(Arc<Source>, Project)>(), mpsc::channel());
        let (data, file, origin) = (data.clone(), file_of(origin), name_of(origin));
        let thread = std::thread::spawn(move || {
            while let Ok(mut latest) = pending.recv() {
                let due = Instant::now() + DELAY;
                // After a save the copy goes at once, or a kill would offer back edits that are older than the files.
                while latest.0.project != latest.1
                    && let Some(Ok(newer)) =
                        due.checked_duration_since(Instant::now()).map(|left| pending.recv_timeout(left))
                {
                    latest = newer;
                }
                let unsaved = Unsaved::between(&latest.0.project, &latest.1, &origin);
                if unsaved.files.is_empty() {
                    _ = std::fs::remove_file(data.0.join(&file));
                } else if let Err(cause) = data.save(&file, &unsaved) {
                    _ = failed.send(format!("Unsaved edits would not survive a crash: {cause}"));
                }
            }
        });
        Self { updates: Some(updates), thread: Some(thread), failures }
    }

    /// What an earlier run left unsaved in this document, if it still differs from the files.
    pub fn find(data: &DataFolder, document: &Document) -> Result<Option<Unsaved>, Problem> {
        let unsaved: Unsaved = data.load(&file_of(document.origin()))?;
        let differs = unsaved.parts().iter().any(|part| part.differs(&unsaved.project, document.project()));
        Ok(differs.then_some(unsaved))
    }

    /// Moves a copy that cannot be read out of the way of new ones, and says where it is.
    pub fn set_aside(data: &DataFolder, document: &Document) -> String {
        let file = data.0.join(file_of(document.origin()));
        let aside = file.with_extension(format!("{}.ron", curtain_shared::model::random_id()));
        format!("The file is kept as {}.", std::fs::rename(&file, &aside).map_or(file, |()| aside).display())
    }

    /// Call it whenever the document has changed.
    pub fn update(&self, document: &Document) {
        self.send(document, document.project());
    }

    /// Removes the copy, as the user has chosen to lose the edits.
    pub fn discard(&self, document: &Document) {
        self.send(document, &document.source().project);
    }

    pub fn failure(&self) -> Option<String> {
        self.failures.try_iter().last()
    }

    fn send(&self, document: &Document, project: &Project) {
        if let Some(updates) = &self.updates {
            _ = updates.send((document.source().clone(), project.clone()));
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.updates = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Unsaved {
    fn between(saved: &Project, edited: &Project, origin: &str) -> Self {
        let mut unsaved = Self { origin: origin.to_owned(), ..Self::default() };
        for part in Part::differing(saved, edited) {
            part.copy(edited, &mut unsaved.project);
            unsaved.files.push(part.file());
        }
        unsaved
    }

    pub fn parts(&self) -> Vec<Part> {
        self.files.iter().filter_map(|file| Part::of_file(file)).collect()
    }
}

fn name_of(origin: &Origin) -> String {
    origin.path().map_or("the sample".into(), |path| path.to_string_lossy()).into_owned()
}

fn file_of(origin: &Origin) -> String {
    format!("recovery/{:016x}.ron", Asset::new(name_of(origin)).hash())
}
