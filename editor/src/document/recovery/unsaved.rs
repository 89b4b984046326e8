//! The edits that a crash has left behind.

use std::path::Path;
use std::time::SystemTime;

use curtain_shared::error::Error;
use curtain_shared::files::Version;
use curtain_shared::model::Project;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits, text};
use curtain_view::preferences::DataFolder;

use super::claim::Claim;
use super::{folder, name_prefix};
use crate::document::Document;
use crate::document::bundle::{Bundle, KeptFile, Owner};

/// The unsaved edits of one editor that has crashed. No other editor is offered them while this lives.
pub struct Unsaved {
    claim: Claim,
    edits: Vec<Edit>,
}

struct Edit {
    file: KeptFile,
    part: Part,
    version: Version,
}

impl Unsaved {
    /// What crashes have left in this document, the oldest first. An error says why one cannot be read.
    pub fn find(data: &DataFolder, document: &Document) -> Vec<Result<Self, Error>> {
        let mut bundles = match Bundle::all_in(&folder(data)) {
            Ok(bundles) => bundles,
            Err(cause) => return vec![Err(cause)],
        };

        bundles.retain(|bundle| belongs_to(bundle, document));
        bundles.sort_by_key(|bundle| modified(&bundle.list_file));
        bundles.iter().filter_map(|bundle| Self::claim(bundle, document).transpose()).collect()
    }

    /// There is none if its editor still runs, or if the files have all that it holds.
    fn claim(bundle: &Bundle, document: &Document) -> Result<Option<Self>, Error> {
        let Some(claim) = Claim::try_new(bundle)? else { return Ok(None) };
        let read = if is_version_1(bundle) { read_version_1(bundle, document) } else { read(bundle) };
        let mut edits =
            read.map_err(|problem| Error { kind: problem.kind, message: format!("{problem}\n{}", set_aside(bundle)) })?;
        edits.retain(|edit| !edit.version.is_like(&document.copy.version(&edit.part)));
        if edits.is_empty() {
            claim.remove_bundle()?;
            return Ok(None);
        }
        Ok(Some(Self { claim, edits }))
    }

    pub fn files(&self) -> Vec<String> {
        self.edits.iter().map(|edit| edit.file.path.clone()).collect()
    }

    pub fn discard(self) -> Result<(), Error> {
        self.claim.remove_bundle()
    }

    /// Makes one undo step. A file that has changed on disk since the edits began becomes a conflict.
    pub(super) fn put_into(self, document: &mut Document) -> Claim {
        let saved = document.source.working_copy();
        for Edit { file, part, version } in &self.edits {
            let on_disk = saved.version(part);
            if (file.in_conflict || file.other != on_disk.file_hash()) && !version.is_like(&on_disk) {
                // The version that the edits began from was not kept.
                document.conflicts.insert(part.clone(), Version::default());
            }
        }
        document.put("Restore unsaved edits", self.edits.into_iter().map(|edit| (edit.part, edit.version)));
        self.claim
    }
}

fn belongs_to(bundle: &Bundle, document: &Document) -> bool {
    if !is_version_1(bundle)
        && let Ok(list) = bundle.list()
    {
        return list.owner.is(&Owner::of(document));
    }
    bundle.name().starts_with(&name_prefix(document))
}

fn read(bundle: &Bundle) -> Result<Vec<Edit>, Problem> {
    let mut edits = Vec::new();
    for file in bundle.list()?.files {
        let (part, version) = bundle.read(&file)?;
        edits.push(Edit { file, part, version });
    }
    Ok(edits)
}

/// Has a bundle that cannot be read offered no more, and says where it is.
fn set_aside(bundle: &Bundle) -> String {
    let aside = bundle.list_file.with_extension("damaged");
    match std::fs::rename(&bundle.list_file, &aside) {
        Ok(()) => format!("It is kept as {}.", aside.display()),
        Err(error) => format!("{} could not be renamed: {error}", bundle.list_file.display()),
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// Version 1 kept one file for each project, and its name has no editor's id in it.
fn is_version_1(bundle: &Bundle) -> bool {
    !bundle.name().contains('-')
}

fn read_version_1(bundle: &Bundle, document: &Document) -> Result<Vec<Edit>, Problem> {
    #[derive(serde::Deserialize)]
    struct Unsaved {
        files: Vec<String>,
        #[serde(default)]
        project: Project,
    }
    let name = bundle.list_file.to_string_lossy();
    // Its images and sounds are in Base64.
    let bytes = disk::read_file(&bundle.list_file, limits::PROJECT_BYTES * 2);
    let unsaved: Unsaved = text::read(&name, &bytes.map_err(|cause| cause.in_file(&name))?)?;
    let mut edits = Vec::new();
    for part in unsaved.files.iter().filter_map(|file| Part::of_file(file)) {
        let path = document.file_of(&part);
        let on_disk = document.copy.version(&part);
        let in_conflict =
            document.folder().and_then(|folder| modified(&folder.join(&path))) > modified(&bundle.list_file);
        let file = KeptFile { path, other: on_disk.file_hash(), in_conflict, ..KeptFile::default() };
        let version = match part.get(&unsaved.project) {
            Some(content) => Version { content: Some(content), text: on_disk.text },
            None => Version::default(),
        };
        edits.push(Edit { file, part, version });
    }
    Ok(edits)
}
