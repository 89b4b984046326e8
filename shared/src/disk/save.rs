//! Saving a project, so that nothing of the user's is replaced unasked.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::Path;

use super::atomic::{Staged, remove_leftovers, write_together};
use super::read::leads_outside;
use crate::error::Error;
use crate::files::{Source, WorkingCopy, Write};
use crate::limits;
use crate::model::{Asset, Project};

/// Saves what differs between `copy` and `source`, and brings `source` up to date with each file written.
pub fn save(folder: &Path, source: &mut Source, copy: &WorkingCopy) -> Result<(), Error> {
    carry_out(folder, source.plan_save(copy)?, source, copy)
}

/// Does the steps of a save.
///
/// Every file is written out in full before the first takes its place, so a full disk changes nothing.
pub fn carry_out(folder: &Path, mut writes: Vec<Write>, source: &mut Source, copy: &WorkingCopy) -> Result<(), Error> {
    let root = super::canonical(folder)
        .map_err(|error| Error::system(format!("{} cannot be opened: {error}", folder.display())))?;
    // Where letter case does not count, removing `a.ron` would take a new `A.ron` along, so that is renamed first.
    let written = writes.iter().filter(|write| write.content.is_some());
    let by_lowercase: HashMap<_, _> =
        written.map(|write| (write.file.to_lowercase(), root.join(&write.file))).collect();
    let renamed_to = |write: &Write| match write.content {
        Some(_) => None,
        None => by_lowercase.get(&write.file.to_lowercase()),
    };
    writes.sort_by_key(|write| renamed_to(write).is_none());

    let mut staged_files = Vec::new();
    for write in &writes {
        let target = root.join(&write.file);
        require_inside(&root, &target, write)?;
        require_unchanged(&target, source, write)?;
        let staged = write.content.as_ref().map(|content| Staged::new(&target, content.bytes()));
        staged_files.push(staged.transpose().map_err(|error| not_saved(&write.file, &error))?);
    }

    let mut folders = BTreeSet::new();
    for (write, staged) in writes.into_iter().zip(staged_files) {
        let target = root.join(&write.file);
        let done = match (staged, renamed_to(&write)) {
            (Some(staged), _) => staged.put_in_place(),
            _ if !target.exists() => Ok(()),
            (None, Some(new_name)) => std::fs::rename(&target, new_name),
            (None, None) => std::fs::remove_file(&target),
        };
        done.map_err(|error| not_saved(&write.file, &error))?;
        folders.extend(target.parent().map(Path::to_owned));
        source.wrote(write, copy);
    }
    for folder in &folders {
        remove_leftovers(folder);
    }
    Ok(())
}

fn not_saved(file: &str, error: &io::Error) -> Error {
    Error::system(format!("{file} could not be saved: {error}"))
}

/// Loading would not find a file that was saved through a link out of the project.
fn require_inside(root: &Path, target: &Path, write: &Write) -> Result<(), Error> {
    match target.ancestors().find(|path| path.exists()) {
        Some(nearest) if leads_outside(root, nearest) => Err(Error::outside(format!(
            "{} could not be saved: a link leads from there out of the project.",
            write.file
        ))),
        _ => Ok(()),
    }
}

/// Refuses a file that holds anything but what was loaded, or what is to be written.
fn require_unchanged(target: &Path, source: &Source, write: &Write) -> Result<(), Error> {
    if !target.is_file() {
        return Ok(());
    }
    let bytes = super::read_file(target, limits::PROJECT_BYTES).map_err(|cause| cause.about(&write.file))?;
    let found = Some(Asset::new(bytes));
    // Where letter case does not count, a file that is being renamed is found under its new name.
    let is_known = |(file, known): (&String, &Result<Asset, _>)| {
        known.as_ref().ok() == found.as_ref() && file.to_lowercase() == write.file.to_lowercase()
    };
    if found == write.replaces || found == write.content || source.files().iter().any(is_known) {
        return Ok(());
    }
    Err(Error::taken(format!("{} has changed on disk, so it was not written over.", write.file)))
}

/// Writes a project into a folder that is new or empty.
pub fn create_project(folder: &Path, project: &Project) -> Result<(), Error> {
    create_project_while(folder, project, |_| Ok(()))
}

/// The same, with a `go_on` as for [`write_together`].
pub fn create_project_while(
    folder: &Path,
    project: &Project,
    go_on: impl Fn(f32) -> Result<(), Error>,
) -> Result<(), Error> {
    require_vacant(folder)?;
    let writes = Source::default().plan_save(&WorkingCopy::from(project.clone()))?;
    let files = writes.iter().filter_map(|write| Some((folder.join(&write.file), write.content.as_ref()?.bytes())));
    write_together(&files.collect::<Vec<_>>(), go_on)
}

/// Writes `copy` into a folder that is new or empty, by way of the files that it was loaded from.
pub fn copy_project(folder: &Path, source: &Source, copy: &WorkingCopy) -> Result<Source, Error> {
    require_vacant(folder)?;
    let files = source.files_for_copy(copy)?;
    let mut staged_files = Vec::new();
    for (file, bytes) in &files {
        let staged = Staged::new(&folder.join(file), bytes.clone()?.bytes());
        staged_files.push((file, staged.map_err(|error| not_saved(file, &error))?));
    }
    for (file, staged) in staged_files {
        staged.put_in_place().map_err(|error| not_saved(file, &error))?;
    }
    Ok(if source.is_pack() { Source::load(files) } else { source.reload(files) })
}

/// Hidden entries do not count, as in a fresh git repository. Nor do empty folders, which a failed save leaves.
pub fn require_vacant(folder: &Path) -> Result<(), Error> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_visible);
    let is_vacant = folder.is_dir() && entries.all(|entry| entry.is_ok_and(|entry| entry.file_type().is_dir()));
    if folder.symlink_metadata().is_ok() && !is_vacant {
        return Err(Error::taken(format!(
            "{} already exists and is not an empty folder. Choose another name.",
            folder.display()
        )));
    }
    Ok(())
}
