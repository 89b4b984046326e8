//! A project as a set of files in memory: loading it, loading it again, and working out what a save writes.

mod plan;
mod working_copy;

use std::collections::BTreeMap;

use include_dir::Dir;
use memchr::{memchr_iter, memmem};

pub use plan::Write;
pub use working_copy::{Text, Version, WorkingCopy, renames};

use crate::error::{Error, ErrorKind};
use crate::model::{Asset, Project};
use crate::part::Part;
use crate::problem::{Location, Problem};
use crate::reflect::{Path, Refers, Reflect, Step};
use crate::text::{self, Locator, budget};
use crate::{pack, uses};

/// Contents by path in the project, with `/` between folders. An error says why a file could not be read.
pub type Files = BTreeMap<String, Result<Asset, Error>>;

/// A project with the files that it came from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// What the files hold. A broken file's part is its last good version, or else missing.
    pub project: Project,
    /// Why each broken part did not load.
    pub broken: BTreeMap<Part, Problem>,
    files: Files,
    /// The text that each RON part of `project` was read from.
    texts: BTreeMap<Part, Text>,
    /// The file's name, where the source is a pack.
    pack: Option<String>,
    /// The folders that were not read, each with the reason.
    pub(crate) closed_folders: BTreeMap<String, Error>,
    #[cfg(feature = "disk")]
    pub(crate) stamps: crate::disk::Stamps,
}

impl Source {
    /// Loads whatever can be loaded.
    pub fn load(files: Files) -> Self {
        Self::default().reload(files)
    }

    pub fn embedded(dir: &'static Dir) -> Self {
        fn collect(dir: &'static Dir, files: &mut Files) {
            let name = |file: &include_dir::File| file.path().to_string_lossy().replace('\\', "/");
            files.extend(dir.files().map(|file| (name(file), Ok(Asset::embedded(file.contents())))));
            dir.dirs().for_each(|inner| collect(inner, files));
        }
        let mut files = Files::new();
        collect(dir, &mut files);
        Self::load(files)
    }

    pub fn from_pack(file: &str, content: Asset) -> Result<Self, Problem> {
        let project = pack::read(file, content.bytes())?;
        let files = [(file.to_owned(), Ok(content))].into();
        Ok(Self { project, files, pack: Some(file.to_owned()), ..Self::default() })
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn is_pack(&self) -> bool {
        self.pack.is_some()
    }

    /// The project as it is saved, to edit.
    pub fn working_copy(&self) -> WorkingCopy {
        WorkingCopy { project: self.project.clone(), texts: self.texts.clone().into() }
    }

    /// Whether a working copy has nothing unsaved.
    pub fn holds(&self, copy: &WorkingCopy) -> bool {
        self.project == copy.project && self.texts == *copy.texts
    }

    /// Whether both were read from a folder in the same state.
    pub fn has_files_of(&self, other: &Self) -> bool {
        self.files == other.files && self.closed_folders == other.closed_folders
    }

    /// The file that a part is in, even if it did not load.
    pub fn file_of(&self, part: &Part) -> Option<String> {
        if self.broken.contains_key(part) {
            return files_by_part(&self.files).get(part).map(|names| names[0].clone());
        }
        match part {
            Part::Asset(path) => self.files.contains_key(path).then(|| path.clone()),
            _ => self.texts.get(part).map(|text| text.file.clone()),
        }
    }

    /// The source after its files have changed to `files`. Only those that differ are parsed again.
    pub fn reload(&self, files: Files) -> Self {
        let mut next = Self { files, ..self.clone() };
        let files = next.files.clone();
        let known = files_by_part(&self.files);
        let found = files_by_part(&files);
        for part in known.keys().filter(|part| !found.contains_key(part)) {
            next.broken.remove(part);
            next.texts.remove(part);
            // Without its settings every position would shift, so they stay until the file is back.
            if *part != Part::Settings {
                part.remove(&mut next.project);
            }
        }
        let mut parsed = Vec::new();
        _ = budget::within(|| {
            for (part, names) in &found {
                let file = names[0];
                if known.get(part) == Some(names) && self.files[file] == files[file] {
                    continue;
                }
                next.broken.remove(part);
                if let Err(problem) = next.load_part(part, file) {
                    next.broken.insert(part.clone(), Problem { path: part.path(), ..problem });
                    continue;
                }
                parsed.push(part);
                if let Some(twin) = names.get(1) {
                    next.broken.insert(part.clone(), twin_problem(part, file, twin));
                }
            }
            Ok::<_, ()>(())
        });
        // Last, as it takes the classes to know which overrides are paths.
        for part in parsed {
            if let Some(text) = next.texts.get(part) {
                tidy_paths(part, &text.bytes, &mut next.project);
            }
        }
        next
    }

    fn load_part(&mut self, part: &Part, file: &str) -> Result<(), Problem> {
        let bytes = self.files[file].clone().map_err(|cause| cause.in_file(file))?;
        part.set(&mut self.project, part.read(file, &bytes)?);
        self.texts.extend(Text::of(part, file, &bytes).map(|text| (part.clone(), text)));
        Ok(())
    }

    /// Why the project cannot be opened at all: its files follow rules that this build does not know.
    pub fn too_new(&self) -> Option<&Problem> {
        self.broken.get(&Part::Settings).filter(|problem| problem.kind == ErrorKind::TooNew)
    }

    /// Why the file that the value at `path` names is not in the project, if it is on disk all the same.
    pub(crate) fn why_unread(&self, project: &Project, path: &Path) -> Option<Error> {
        let file = uses::text_of((project as &dyn Reflect).at(path)?)?;
        if project.asset(file).is_some() {
            return None;
        }
        let in_closed_folder = self.closed_folders.iter().find(|(folder, _)| file.starts_with(&format!("{folder}/")));
        let (kind, cause) = match in_closed_folder {
            Some((_, cause)) => (cause.kind, &cause.message),
            None => self.broken.get(&Part::Asset(file.to_owned())).map(|problem| (problem.kind, &problem.message))?,
        };
        Some(Error { kind, message: format!("{file} cannot be used. {cause}") })
    }

    /// Gives each problem its file, line and column.
    pub fn locate<'p>(&self, problems: impl IntoIterator<Item = &'p mut Problem>) {
        let mut by_file: BTreeMap<String, Vec<(&mut Problem, Path)>> = BTreeMap::new();
        for problem in problems.into_iter().filter(|problem| problem.location.is_none()) {
            let (part, rest) = Part::of_path(&problem.path).unwrap_or((Part::Settings, &[]));
            let (file, path) = match &self.pack {
                Some(pack) => (pack.clone(), [&[Step::from("project")], &problem.path[..]].concat()),
                None => (Text::file_for(&part, self.texts.get(&part)), rest.to_vec()),
            };
            by_file.entry(file).or_default().push((problem, path));
        }
        for (file, problems) in by_file {
            let places =
                Locator::new(self.whole_text(&file).unwrap_or("")).find(problems.iter().map(|(_, path)| &path[..]));
            for ((problem, _), (line, column)) in problems.into_iter().zip(places) {
                problem.location = Some(Location { file: file.clone(), line, column });
            }
        }
    }

    /// A file's text, unless it is broken: then it no longer says where its last good version had things.
    fn whole_text(&self, file: &str) -> Option<&str> {
        if Part::of_file(file).is_some_and(|part| self.broken.contains_key(&part)) {
            return None;
        }
        text::decode(file, self.files.get(file)?.as_ref().ok()?.bytes()).ok()
    }
}

/// The files that claim to be each part. Where there are several, the one in the fewest subfolders is first.
fn files_by_part(files: &Files) -> BTreeMap<Part, Vec<&String>> {
    let mut by_part: BTreeMap<Part, Vec<&String>> = BTreeMap::new();
    for file in files.keys() {
        if let Some(part) = Part::of_file(file) {
            by_part.entry(part).or_default().push(file);
        }
    }
    by_part.values_mut().for_each(|names| names.sort_by_key(|name| name.matches('/').count()));
    by_part
}

/// For a second file that claims to be a part.
fn twin_problem(part: &Part, file: &str, twin: &str) -> Problem {
    let message = match part {
        Part::Named(folder, name) => {
            format!("{file} is the {} {name:?} already. Rename one of the two.", folder.noun())
        }
        _ => format!("{file} differs from this only in letter case. Remove one of the two."),
    };
    Problem { path: part.path(), ..Error::taken(message).in_file(twin) }
}

/// Turns `art\a.png` and `./art/a.png` into `art/a.png`, so that a path means the same on every system.
fn tidy_paths(part: &Part, bytes: &Asset, project: &mut Project) {
    // Most files have neither, and are spared the walk.
    let text = bytes.bytes();
    let has_backslash = memchr_iter(b'\\', text).any(|at| text.get(at + 1) != Some(&b'"'));
    if !has_backslash && memmem::find(text, b"\"./").is_none() {
        return;
    }
    let mut changes = Vec::new();
    uses::walk_part(project, part, &mut |site| {
        if site.refers.and_then(Refers::asset_kind).is_some()
            && let Some(name) = site.text()
        {
            // In `"art\tiles.png"`, RON has seen a tab.
            let tidy =
                name.replace('\\', "/").replace('\t', "/t").replace('\n', "/n").replace('\r', "/r").replace('\0', "/0");
            let tidy = tidy.trim_start_matches("./");
            if tidy != name {
                changes.push((site.path(), tidy.to_owned()));
            }
        }
    });
    for (path, name) in changes {
        if let Some(text) = (project as &mut dyn Reflect).at_mut(&path).and_then(uses::text_mut) {
            *text = name;
        }
    }
}
