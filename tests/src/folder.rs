//! A temporary folder for a project, and the command line.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use curtain_shared::check::check_source;
use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::files::{Source, WorkingCopy};
use curtain_shared::model::Project;
use curtain_shared::problem::Problem;
use tempfile::TempDir;

/// Removed when it is dropped.
pub struct Scratch(TempDir);

impl Scratch {
    /// A project of these files, with plain settings unless they give others.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self::empty();
        scratch.write("project.ron", "(version: 1)");
        for (file, text) in files {
            scratch.write(file, text);
        }
        scratch
    }

    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn open(&self) -> Source {
        disk::open(self.root()).unwrap()
    }

    /// Opens the project, changes it and saves it. Returns what was saved.
    pub fn edit(&self, change: impl FnOnce(&mut Project)) -> Result<Project, Error> {
        let mut source = self.open();
        let copy = source.working_copy().edited(change);
        disk::save(self.root(), &mut source, &copy).map(|()| copy.project().clone())
    }

    /// Runs a command in which `@name` is a path in this folder.
    pub fn run(&self, command: &str) -> Output {
        let expand = |word: &str| word.strip_prefix('@').map_or_else(|| word.into(), |file| self.path(file));
        let args: Vec<PathBuf> = command.split(' ').map(expand).collect();
        curtain(&args.iter().map(|arg| arg as _).collect::<Vec<_>>())
    }

    /// Every file's content, hidden ones too, by its path.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let files =
            walkdir::WalkDir::new(self.root()).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        files
            .map(|file| (file.path().strip_prefix(self.root()).unwrap().into(), fs::read(file.path()).unwrap()))
            .collect()
    }
}

/// The source's working copy, edited to hold this project.
pub fn edited(source: &Source, project: &Project) -> WorkingCopy {
    source.working_copy().edited(|own| own.clone_from(project))
}

/// Saves a project over the files that it was loaded from.
pub fn save(folder: &Path, source: &mut Source, project: &Project) -> Result<(), Error> {
    disk::save(folder, source, &edited(source, project))
}

/// The problems of a project's files and values, with their places.
pub fn problems(source: &Source) -> Vec<Problem> {
    let mut problems = check_source(source, &source.project);
    source.locate(&mut problems);
    problems
}

/// What a run of the command line gave.
#[derive(Debug)]
pub struct Output {
    pub status: u8,
    pub out: String,
    /// Without the lines of progress, which a busy machine may add to any command's.
    pub err: String,
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

pub fn curtain(args: &[&dyn AsRef<OsStr>]) -> Output {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let args = std::iter::once(OsStr::new("curtain")).chain(args.iter().map(AsRef::as_ref));
    let status = curtain::cli::run(args, &mut out, &mut err, curtain::app::run);
    let err = String::from_utf8(err).unwrap();
    let is_progress = |line: &str| line.ends_with("ing…\n") || line.contains("ing: ") && line.ends_with("%\n");
    // On a terminal, each is written over by what follows it.
    let lines = err.split_inclusive('\n').filter_map(|line| line.rsplit('\r').next());
    let err = lines.filter(|line| !is_progress(line)).collect();
    Output { status, out: String::from_utf8(out).unwrap(), err }
}
