//! A project as a set of files in memory: loading it, loading it again, and working out what a save writes.

use std::collections::{BTreeMap, HashMap};

use include_dir::Dir;

use crate::model::{Asset, Project};
use crate::part::Part;
use crate::problem::{Location, Problem, ProblemKind};
use crate::reflect::{Path, Refers, Reflect, Step};
use crate::text::{self, Locator, budget};
use crate::{pack, uses};

/// Contents by path in the project, with `/` between folders. An error says why a file could not be read.
pub type Files = BTreeMap<String, Result<Asset, String>>;

/// A project with the files that it came from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// What the files hold. A broken file's part is its last good version, or else missing.
    pub project: Project,
    /// Why each broken part did not load.
    pub broken: BTreeMap<Part, Problem>,
    files: Files,
    /// The file's name, where the source is a pack.
    pack: Option<String>,
}

/// One step of a save.
#[derive(Clone, Debug)]
pub struct Write {
    pub part: Part,
    pub file: String,
    /// `None` removes the file.
    pub content: Option<Asset>,
}

impl Source {
    /// Loads whatever can be loaded.
    pub fn load(files: Files) -> Self {
        Self::default().reload(files)
    }

    pub fn embedded(dir: &Dir) -> Self {
        fn collect(dir: &Dir, files: &mut Files) {
            let name = |file: &include_dir::File| file.path().to_string_lossy().replace('\\', "/");
            files.extend(dir.files().map(|file| (name(file), Ok(Asset::new(file.contents())))));
            dir.dirs().for_each(|inner| collect(inner, files));
        }
        let mut files = Files::new();
        collect(dir, &mut files);
        Self::load(files)
    }

    pub fn from_pack(file: &str, content: Asset) -> Result<Self, Problem> {
        let project = pack::read(file, content.bytes())?;
        let files = [(file.to_owned(), Ok(content))].into();
        Ok(Self { project, broken: BTreeMap::new(), files, pack: Some(file.to_owned()) })
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn is_pack(&self) -> bool {
        self.pack.is_some()
    }

    /// The source after its files have changed to `files`. Only those that differ are read again.
    pub fn reload(&self, files: Files) -> Self {
        let mut next = Self { files, ..self.clone() };
        for part in self.files.keys().filter(|file| !next.files.contains_key(*file)).filter_map(|f| Part::of_file(f)) {
            next.broken.remove(&part);
            // Without its settings every position would shift, so they stay until the file is back.
            if part != Part::Settings {
                part.remove(&mut next.project);
            }
        }
        let mut read = Vec::new();
        _ = budget::within(|| {
            for (file, content) in next.files.iter().filter(|(file, content)| self.files.get(*file) != Some(content)) {
                let Some(part) = Part::of_file(file) else { continue };
                let content = content.as_ref().map_err(|cause| Problem::in_file(file, cause));
                match content.and_then(|content| part.read(file, content, &mut next.project).map(|()| content)) {
                    Ok(content) => {
                        next.broken.remove(&part);
                        read.push((part, content));
                    }
                    Err(problem) => _ = next.broken.insert(part.clone(), Problem { path: part.path(), ..problem }),
                }
            }
            Ok::<_, ()>(())
        });
        // Last, as it takes the classes to know which overrides are paths.
        for (part, content) in read {
            tidy_paths(&part, content, &mut next.project);
        }
        next
    }

    /// Why the project cannot be opened at all: its files follow rules that this build does not know.
    pub fn too_new(&self) -> Option<&Problem> {
        self.broken.get(&Part::Settings).filter(|problem| problem.kind == ProblemKind::TooNew)
    }

    /// What saving `project` over this source has to write, with removals last.
    pub fn plan_save(&self, project: &Project) -> Result<Vec<Write>, String> {
        let known = self.files_by_part();
        let file_of = |part: &Part| known.get(part).map_or_else(|| part.file(), |file| (*file).clone());
        let mut by_lowercase = HashMap::new();
        let new_parts = Part::all(project).into_iter().filter(|part| !known.contains_key(part));
        let kept = known.keys().filter(|part| part.is_in(project) || self.broken.contains_key(part)).cloned();
        for part in kept.chain(new_parts) {
            let file = file_of(&part);
            if let Some(twin) = by_lowercase.insert(file.to_lowercase(), file.clone())
                && !known.contains_key(&part)
            {
                return Err(format!("{file} and {twin} differ only in letter case. Rename one of them."));
            }
        }

        let mut parts = Part::differing(&self.project, project);
        if !known.contains_key(&Part::Settings) && !parts.contains(&Part::Settings) {
            parts.push(Part::Settings);
        }
        let mut writes = Vec::new();
        for part in parts {
            let file = file_of(&part);
            if self.broken.contains_key(&part) {
                return Err(format!("{file} did not load, so it is not written over. Mend it or remove it first."));
            }
            if file.split('/').any(|piece| piece.is_empty() || piece.starts_with('.') || piece.contains([':', '\\'])) {
                return Err(format!("{file:?} is not a name that a file in the project can have."));
            }
            let content =
                part.is_in(project).then(|| part.write(content_of(&self.files, &file), &self.project, project));
            let content = content.transpose().map_err(|cause| format!("{file} cannot be written: {cause}"))?;
            writes.push(Write { part, file, content });
        }
        writes.sort_by_key(|write| write.content.is_none());
        Ok(writes)
    }

    /// Takes note that one step of saving `project` is done.
    pub fn wrote(&mut self, write: Write, project: &Project) {
        write.part.copy(project, &mut self.project);
        match write.content {
            Some(content) => self.files.insert(write.file, Ok(content)),
            None => self.files.remove(&write.file),
        };
    }

    /// Gives each problem its file, line and column.
    pub fn locate<'p>(&self, problems: impl IntoIterator<Item = &'p mut Problem>) {
        let known = self.files_by_part();
        let mut by_file: BTreeMap<String, Vec<(&mut Problem, Path)>> = BTreeMap::new();
        for problem in problems.into_iter().filter(|problem| problem.location.is_none()) {
            let (part, rest) = Part::of_path(&problem.path).unwrap_or((Part::Settings, &[]));
            let (file, path) = match &self.pack {
                Some(pack) => (pack.clone(), [&[Step::from("project")], &problem.path[..]].concat()),
                None => (known.get(&part).map_or_else(|| part.file(), |file| (*file).clone()), rest.to_vec()),
            };
            by_file.entry(file).or_default().push((problem, path));
        }
        for (file, problems) in by_file {
            // A broken file no longer says where its last good version had things.
            let is_whole = Part::of_file(&file).is_none_or(|part| !self.broken.contains_key(&part));
            let content = content_of(&self.files, &file).filter(|_| is_whole);
            let text = content.and_then(|content| text::decode("", content.bytes()).ok()).unwrap_or("");
            let places = Locator::new(text).find(problems.iter().map(|(_, path)| &path[..]));
            for ((problem, _), (line, column)) in problems.into_iter().zip(places) {
                problem.location = Some(Location { file: file.clone(), line, column });
            }
        }
    }

    /// A file that a person named may not have the name that Curtain would give it.
    fn files_by_part(&self) -> HashMap<Part, &String> {
        self.files.keys().filter_map(|file| Some((Part::of_file(file)?, file))).collect()
    }
}

fn content_of<'a>(files: &'a Files, file: &str) -> Option<&'a Asset> {
    files.get(file)?.as_ref().ok()
}

/// Turns `art\a.png` and `./art/a.png` into `art/a.png`, so that a path means the same on every system.
fn tidy_paths(part: &Part, content: &Asset, project: &mut Project) {
    let text = str::from_utf8(content.bytes()).unwrap_or("");
    if matches!(part, Part::Asset(_)) || !(text.contains('\\') || text.contains("\"./")) {
        return;
    }
    let mut changes = Vec::new();
    uses::walk_part(project, part, &mut |site| {
        if let (Some(Refers::Image | Refers::Sound), Some(name)) = (site.refers, site.text()) {
            // In `"art\tiles.png"`, RON has seen a tab.
            let tidy =
                name.replace('\\', "/").replace('\t', "/t").replace('\n', "/n").replace('\r', "/r").replace('\0', "/0");
            let tidy = tidy.trim_start_matches("./");
            changes.extend((tidy != name).then(|| (site.path(), tidy.to_owned())));
        }
    });
    for (path, name) in changes {
        if let Some(text) = (project as &mut dyn Reflect).at_mut(&path).and_then(uses::text_mut) {
            *text = name;
        }
    }
}
