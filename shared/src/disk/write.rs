//! Writing so that a file is always whole, old or new, and nothing of the user's is replaced unasked.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Read, Write as _};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use crate::files::{Source, Write};
use crate::model::{Asset, Project};
use crate::part::Part;
use crate::{limits, pack};

/// Hidden, so that loading passes over one that a killed save has left.
const TEMPORARY_PREFIX: &str = ".curtain-";

/// Saves what differs between `project` and `source`, and brings `source` up to date with each file written.
///
/// Every file is written out in full before the first takes its place, so a full disk changes nothing.
pub fn save(folder: &Path, source: &mut Source, project: &Project) -> Result<(), String> {
    let failed = |file: &str, error: io::Error| format!("{file} could not be saved: {error}");
    let mut staged = Vec::new();
    for write in source.plan_save(project)? {
        let target = folder.join(&write.file);
        require_unchanged(&target, source, &write)?;
        let temporary = write.content.as_ref().map(|content| stage(&target, content.bytes())).transpose();
        staged.push((temporary.map_err(|error| failed(&write.file, error))?, target, write));
    }

    // Where letter case does not count, removing `a.ron` would take a new `A.ron` along, so that is renamed first.
    let lowercase =
        |write: &Write| write.content.as_ref().map(|_| (write.file.to_lowercase(), folder.join(&write.file)));
    let written: HashMap<_, _> = staged.iter().filter_map(|(.., write)| lowercase(write)).collect();
    let renamed_to = |write: &Write| written.get(&write.file.to_lowercase()).filter(|_| write.content.is_none());
    staged.sort_by_key(|(.., write)| renamed_to(write).is_none());

    let mut folders = BTreeSet::new();
    for (temporary, target, write) in staged {
        let done = match (temporary, renamed_to(&write)) {
            (Some((temporary, real)), _) => temporary.persist(real).map_err(|failure| failure.error),
            _ if !target.exists() => Ok(()),
            (_, Some(new)) => std::fs::rename(&target, new),
            _ => std::fs::remove_file(&target),
        };
        done.map_err(|error| failed(&write.file, error))?;
        folders.extend(target.parent().map(Path::to_owned));
        source.wrote(write, project);
    }
    for folder in &folders {
        remove_leftovers(folder);
    }
    Ok(())
}

/// Refuses a file that holds anything but what was loaded, or what is to be written.
fn require_unchanged(target: &Path, source: &Source, write: &Write) -> Result<(), String> {
    let is_expected = |content: Asset| {
        // Where letter case does not count, a file that is being renamed is found under its new name.
        let is_known = |(file, known): (&String, &Result<Asset, _>)| {
            known.as_ref() == Ok(&content) && file.to_lowercase() == write.file.to_lowercase()
        };
        write.content.as_ref() == Some(&content) || source.files().iter().any(is_known)
    };
    if target.is_file() && !super::read_file(target, limits::PROJECT_BYTES).map(Asset::new).is_ok_and(is_expected) {
        return Err(format!("{} has changed on disk, so it was not written over.", write.file));
    }
    Ok(())
}

/// Writes a project into a folder that is new or empty.
pub fn create_project(folder: &Path, project: &Project) -> Result<Source, String> {
    require_vacant(folder)?;
    let mut source = Source::default();
    save(folder, &mut source, project)?;
    Ok(source)
}

/// Writes `project` into a folder that is new or empty, by way of the files that it was loaded from.
pub fn copy_project(folder: &Path, source: &Source, project: &Project) -> Result<Source, String> {
    if source.is_pack() {
        return create_project(folder, project);
    }
    require_vacant(folder)?;
    let readable = source.files().iter().filter_map(|(file, content)| Some((file, content.as_ref().ok()?)));
    for (file, content) in readable.clone() {
        write_atomically(&folder.join(file), content.bytes())?;
    }
    let mut copy = source.reload(readable.map(|(file, content)| (file.clone(), Ok(content.clone()))).collect());
    save(folder, &mut copy, project)?;
    Ok(copy)
}

pub fn require_vacant(folder: &Path) -> Result<(), String> {
    // A fresh git repository counts as empty.
    let is_vacant = |mut entries: std::fs::ReadDir| {
        entries.all(|entry| entry.is_ok_and(|entry| entry.file_name().to_string_lossy().starts_with('.')))
    };
    if folder.symlink_metadata().is_ok() && !folder.read_dir().is_ok_and(is_vacant) {
        return Err(format!("{} already exists and is not an empty folder. Choose another name.", folder.display()));
    }
    Ok(())
}

/// Writes a pack of these stages. The only file that it replaces is an earlier pack.
pub fn export(file: &Path, project: &Project, stages: &[&str]) -> Result<(), String> {
    let is_replaceable = |start: Vec<u8>| start.is_empty() || pack::looks_like_pack(&start);
    if file.symlink_metadata().is_ok() && !start_of(file).is_some_and(is_replaceable) {
        return Err(format!("{} already exists and is not a pack. Choose another name.", file.display()));
    }
    let text = pack::write(project, stages);
    if text.len() as u64 > limits::PROJECT_BYTES {
        return Err(format!("The pack would be larger than the limit of {} MB.", limits::PROJECT_BYTES >> 20));
    }
    write_atomically(file, text.as_bytes())
}

/// Writes a replay, a picture or a report. It may replace an earlier one, but no work of the user's.
pub fn write_output(file: &Path, bytes: &[u8]) -> Result<(), String> {
    require_not_a_source(file)?;
    write_atomically(file, bytes)
}

/// Refuses a pack or one of a project's RON files, which a slip of the hand would otherwise replace.
pub fn require_not_a_source(file: &Path) -> Result<(), String> {
    let real = file.canonicalize().unwrap_or_default();
    let in_project =
        real.ancestors().skip(1).take(2).filter(|folder| folder.join("project.ron").is_file()).any(|folder| {
            let relative = real.strip_prefix(folder).unwrap_or(&real).to_string_lossy().replace('\\', "/");
            Part::of_file(&relative).is_some_and(|part| !matches!(part, Part::Asset(_)))
        });
    if in_project || start_of(file).is_some_and(|start| pack::looks_like_pack(&start)) {
        return Err(format!("{} is part of a game, so it is not written over. Choose another name.", file.display()));
    }
    Ok(())
}

/// The first bytes of an ordinary file.
fn start_of(file: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    file.is_file().then(|| std::fs::File::open(file).ok()?.take(64).read_to_end(&mut start).ok())??;
    Some(start)
}

pub fn write_atomically(file: &Path, bytes: &[u8]) -> Result<(), String> {
    // A rename would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
    let written = if file.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        std::fs::write(file, bytes)
    } else {
        stage(file, bytes).and_then(|(temporary, real)| temporary.persist(real).map_err(|failure| failure.error))
    };
    written.map_err(|error| format!("{} could not be written: {error}", file.display()))
}

/// Writes the bytes beside their target. Returns that file, and the target or what that links to.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
    let linked = target.is_symlink().then(|| target.canonicalize().ok()).flatten();
    let real = linked.map_or_else(|| std::path::absolute(target), Ok)?;
    let folder = real.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Ok(existing) = real.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok((file.into_temp_path(), real))
}

/// Removes what killed saves have left. A young file may belong to a save that is still running.
fn remove_leftovers(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) && age() > Some(Duration::from_mins(10)) {
            _ = std::fs::remove_file(entry.path());
        }
    }
}
