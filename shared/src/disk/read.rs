//! Reading within the limits, and never from outside the project.

use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use crate::files::{Files, Source};
use crate::limits;
use crate::model::Asset;
use crate::part::Part;
use crate::problem::Problem;

/// Opens a project's folder, its `project.ron`, or a pack.
pub fn open(path: &Path) -> Result<Source, Problem> {
    reopen(path, &Source::default())
}

/// Opens `path` again. Files that have not changed are not parsed, and broken ones keep their last good version.
pub fn reopen(path: &Path, before: &Source) -> Result<Source, Problem> {
    let name = path.to_string_lossy();
    let folder = match path.parent() {
        Some(parent) if path.ends_with("project.ron") => parent.join("."),
        _ if path.is_dir() => path.to_owned(),
        _ => {
            let bytes = read_file(path, limits::PROJECT_BYTES).map_err(|cause| Problem::in_file(&name, cause))?;
            return Source::from_pack(&name, Asset::new(bytes));
        }
    };
    if before.files().is_empty() && !folder.join("project.ron").exists() {
        return Err(Problem::in_file(&name, "This folder is not a Curtain project: it has no project.ron."));
    }
    let source = before.reload(read_folder(&folder).map_err(|cause| Problem::in_file(&name, cause))?);
    match source.too_new() {
        Some(problem) => Err(problem.clone()),
        None => Ok(source),
    }
}

/// The project's files in a folder. Hidden files and folders are passed over.
pub fn read_folder(folder: &Path) -> Result<Files, String> {
    let root = folder.canonicalize().map_err(|error| format!("The folder cannot be opened: {error}"))?;
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let is_inside = |path: &Path| path.canonicalize().is_ok_and(|real| real.starts_with(&root));
    // A folder of stages or classes is listed even where it leads outside, so that each file in it gets a problem.
    let holds_parts = |entry: &walkdir::DirEntry| {
        entry.depth() == 1 && Part::of_file(&format!("{}/a.ron", entry.file_name().display())).is_some()
    };
    let entries = WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|entry| {
        is_visible(entry) && (!entry.file_type().is_dir() || is_inside(entry.path()) || holds_parts(entry))
    });
    let (mut files, mut bytes) = (Files::new(), 0);
    // Folders count too, as links between a few of them can lead a very long way.
    for (seen, entry) in entries.flatten().enumerate() {
        let file = entry.path().strip_prefix(&root).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        if seen > limits::PROJECT_FILES {
            return Err(format!("A project's folder holds at most {} files.", limits::PROJECT_FILES));
        }
        let content = match Part::of_file(&file).filter(|_| !entry.file_type().is_dir()) {
            None => continue,
            Some(_) if !is_inside(entry.path()) => {
                Err("A link leads to this file outside the project. Copy the file in instead.".to_owned())
            }
            Some(Part::Asset(_)) => read_file(entry.path(), limits::ASSET_BYTES),
            Some(_) => read_file(entry.path(), limits::RON_FILE_BYTES),
        };
        bytes += content.as_ref().map_or(0, Vec::len) as u64;
        if bytes > limits::PROJECT_BYTES {
            return Err(format!("A project's files hold at most {} MB.", limits::PROJECT_BYTES >> 20));
        }
        files.insert(file, content.map(Asset::new));
    }
    Ok(files)
}

/// The bytes of an ordinary file of up to `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error: std::io::Error| format!("The file cannot be read: {error}");
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err("This is not an ordinary file.".to_owned());
    }
    if metadata.len() > limit {
        return Err(format!("The file is larger than the limit of {} MB.", limit >> 20));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}
