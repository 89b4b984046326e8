//! Whatever a save replaces or deletes is kept for a while, as a net under every other fault.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use curtain_shared::error::Error;
use curtain_shared::files::{Version, Write};
use curtain_shared::model::{Asset, random_id};
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_view::preferences::DataFolder;

use super::Document;
use super::bundle::{Bundle, KeptFile, Owner};

/// One bundle for each save, of all projects together. A bundle's name starts with the time of its save.
pub struct EarlierVersions {
    folder: PathBuf,
    failure: Option<String>,
}

/// What one save replaced or deleted.
pub struct EarlierSave {
    pub age: Duration,
    pub files: Vec<KeptFile>,
    bundle: Bundle,
}

impl EarlierVersions {
    pub const DAYS: u64 = 30;
    /// More than a whole project, so that any one save fits.
    pub const MEGABYTES: u64 = 500;
    pub const SAVES: usize = 2000;

    pub fn new(data: &DataFolder) -> Self {
        Self { folder: data.0.join("versions"), failure: None }
    }

    /// Why something could not be kept, if that has happened since the last call. It does not stop a save.
    pub fn failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    /// Keeps what these writes are about to replace.
    pub(super) fn keep(&mut self, document: &Document, writes: &[Write]) {
        let mut files = Vec::new();
        for write in writes.iter().filter(|write| write.replaces.is_some() && write.replaces != write.content) {
            let other = write.content.as_ref().map(Asset::hash);
            files.push((KeptFile { path: write.file.clone(), other, ..KeptFile::default() }, write.replaces.clone()));
        }
        if files.is_empty() {
            return;
        }
        let name = format!("{:016}-{}.ron", since_epoch().as_micros(), random_id());
        let bundle = Bundle { list_file: self.folder.join(name) };
        if let Err(cause) = bundle.write(Owner::of(document), files).and_then(|()| self.remove_oldest()) {
            self.failure = Some(format!("Earlier versions could not be kept: {cause}"));
        }
    }

    fn remove_oldest(&self) -> Result<(), Error> {
        let mut bytes = 0;
        for (newer_saves, bundle) in Bundle::all_in(&self.folder)?.iter().rev().enumerate() {
            bytes += bundle.bytes();
            let is_old = age(bundle) > Duration::from_hours(24 * Self::DAYS);
            if is_old || bytes > Self::MEGABYTES << 20 || newer_saves >= Self::SAVES {
                bundle.remove()?;
            }
        }
        Ok(())
    }

    /// The saves of this project, the latest first, and what is wrong with any list that cannot be read.
    pub fn of(&self, document: &Document) -> (Vec<EarlierSave>, Vec<String>) {
        let bundles = match Bundle::all_in(&self.folder) {
            Ok(bundles) => bundles,
            Err(cause) => return (Vec::new(), vec![cause.message]),
        };
        let open = Owner::of(document);
        let mut saves = Vec::new();
        let mut faults = Vec::new();
        for bundle in bundles.into_iter().rev() {
            match bundle.list() {
                Ok(list) if list.owner.is(&open) => {
                    saves.push(EarlierSave { age: age(&bundle), files: list.files, bundle });
                }
                Ok(_) => {}
                Err(problem) => faults.push(problem.to_string()),
            }
        }
        (saves, faults)
    }
}

impl EarlierSave {
    pub fn read(&self, file: &KeptFile) -> Result<(Part, Version), Problem> {
        self.bundle.read(file)
    }
}

fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn age(bundle: &Bundle) -> Duration {
    let micros = bundle.name().split('-').next().and_then(|digits| digits.parse().ok());
    micros.map_or(Duration::ZERO, |micros| since_epoch().saturating_sub(Duration::from_micros(micros)))
}
