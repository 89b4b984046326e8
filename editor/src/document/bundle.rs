//! Some of a project's files, kept in the data folder: the list of them in `NAME.ron`, and the files in `NAME/`.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::files::Version;
use curtain_shared::model::Asset;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::model;
use curtain_shared::{FORMAT_VERSION, disk, limits, text};

use super::Document;

#[derive(Clone, Debug)]
pub struct Bundle {
    pub list_file: PathBuf,
}

/// What a bundle holds.
#[model]
pub struct List {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// The project that the files belong to.
    pub owner: Owner,
    /// The files.
    pub files: Vec<KeptFile>,
}

/// A project, as the data folder knows it.
#[model]
pub struct Owner {
    /// Its folder or its pack. The sample has none.
    pub path: String,
    /// Its save id, by which it is known again after a move.
    pub id: String,
}

/// One file of a bundle.
#[model]
pub struct KeptFile {
    /// Its path in the project.
    pub path: String,
    /// The hash of the kept content. Without one, the edits have deleted the file.
    pub content: Option<u64>,
    /// The hash of the other version: the one that the edits began from, or that the save wrote.
    pub other: Option<u64>,
    /// It had changed on disk, and the user had yet to choose a version.
    pub in_conflict: bool,
}

impl Owner {
    pub fn of(document: &Document) -> Self {
        let path = document.origin().path().map(|path| path.to_string_lossy().into_owned());
        Self { path: path.unwrap_or_default(), id: document.source().project.settings.id.clone() }
    }

    /// Whether this is the open project, perhaps at the place that it was moved from.
    pub fn is(&self, open: &Self) -> bool {
        let has_same_id = !self.id.is_empty() && self.id == open.id;
        let both_have_paths = !self.path.is_empty() && !open.path.is_empty();
        self.path == open.path || has_same_id && both_have_paths && !Path::new(&self.path).exists()
    }
}

impl Bundle {
    /// The bundles in a folder, sorted by name.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>, Error> {
        let entries = match folder.read_dir() {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(Error::system(format!("{} cannot be read: {error}", folder.display()))),
        };
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "ron"));
        files.sort();
        Ok(files.into_iter().map(|list_file| Self { list_file }).collect())
    }

    pub fn name(&self) -> String {
        self.list_file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn folder(&self) -> PathBuf {
        self.list_file.with_extension("")
    }

    fn content_file(&self, path: &str, hash: u64) -> PathBuf {
        self.folder().join(format!("{hash:016x}")).with_extension(Path::new(path).extension().unwrap_or_default())
    }

    fn content_files(&self) -> impl Iterator<Item = std::fs::DirEntry> {
        self.folder().read_dir().into_iter().flatten().flatten()
    }

    /// Replaces what it holds. Content that it has already is not written again, and a kill leaves it whole.
    pub fn write(&self, owner: Owner, files: Vec<(KeptFile, Option<Asset>)>) -> Result<(), Error> {
        let mut wanted = HashSet::new();
        let mut list = List { owner, ..List::default() };
        for (file, content) in files {
            if let Some(content) = &content {
                let target = self.content_file(&file.path, content.hash());
                if !target.exists() {
                    disk::write_atomically(&target, content.bytes())?;
                }
                wanted.insert(target);
            }
            list.files.push(KeptFile { content: content.as_ref().map(Asset::hash), ..file });
        }
        disk::write_atomically(&self.list_file, text::to_ron(&list).as_bytes())?;
        for stale in self.content_files().map(|entry| entry.path()).filter(|file| !wanted.contains(file)) {
            removed(&stale, std::fs::remove_file(&stale))?;
        }
        Ok(())
    }

    pub fn list(&self) -> Result<List, Problem> {
        let name = self.list_file.to_string_lossy();
        let bytes = disk::read_file(&self.list_file, limits::RON_FILE_BYTES);
        text::read_versioned(&name, &bytes.map_err(|cause| cause.in_file(&name))?)
    }

    /// The part that a kept file is, and its version there.
    pub fn read(&self, file: &KeptFile) -> Result<(Part, Version), Problem> {
        let failed = |cause: Error| cause.in_file(&file.path);
        let part =
            Part::of_file(&file.path).ok_or_else(|| failed(Error::unsupported("A project has no such file.")))?;
        let Some(hash) = file.content else { return Ok((part, Version::default())) };
        let bytes = disk::read_file(&self.content_file(&file.path, hash), limits::PROJECT_BYTES);
        let bytes = Asset::new(bytes.map_err(failed)?);
        if bytes.hash() != hash {
            return Err(failed(Error::malformed("The copy that was kept is damaged.")));
        }
        let version = Version::read(&part, &file.path, &bytes)?;
        Ok((part, version))
    }

    /// The room that its files take.
    pub fn bytes(&self) -> u64 {
        self.content_files().filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
    }

    pub fn remove(&self) -> Result<(), Error> {
        removed(&self.list_file, std::fs::remove_file(&self.list_file))?;
        removed(&self.folder(), std::fs::remove_dir_all(self.folder()))
    }
}

/// What is gone already counts as removed.
pub fn removed(path: &Path, result: std::io::Result<()>) -> Result<(), Error> {
    match result {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Error::system(format!("{} could not be removed: {error}", path.display())))
        }
        _ => Ok(()),
    }
}
