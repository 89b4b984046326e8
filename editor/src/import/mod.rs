//! Turns RPG Maker games, Tiled maps, LDtk projects and BulletML into projects.
//!
//! It only reads, and reports all that it leaves out or replaces.

mod assets;
mod bulletml;
mod draft;
mod files;
mod ldtk;
mod map;
mod painter;
mod rpgmaker;
mod tiled;
mod values;
mod xml;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use curtain_runtime::Progress;
use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::model::Project;
use curtain_shared::problem::Problem;

pub use bulletml::{add as add_bulletml, is_bulletml};
pub use map::{Choices, Kind, Survey, Treatment};

pub struct Imported {
    pub project: Project,
    pub report: Vec<Note>,
}

/// Something that was left out or replaced, or that plays differently in Curtain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The source file.
    pub file: String,
    /// The events, classes or layers in that file to which it applies.
    pub places: Vec<String>,
    pub message: String,
}

/// The part of a map's import that is left once its file has been read.
const AFTER_READING: Range<f32> = 0.3..1.0;

/// Imports an RPG Maker game, given by its folder or its `Game.rpgproject`, a map, or BulletML.
pub fn import(source: &Path) -> Result<Imported, Problem> {
    import_with(source, &Choices::default(), &Progress::default())
}

/// The same, with what a map's kinds of object become. Cancelling makes it fail.
pub fn import_with(source: &Path, choices: &Choices, progress: &Progress) -> Result<Imported, Problem> {
    let refuse = |cause: Error| Err(cause.in_file(&source.to_string_lossy()));
    match files::extension(source).as_str() {
        _ if !source.exists() => refuse(Error::system("There is no such file or folder.")),
        _ if is_map(source) => map::import(&read_maps(source)?, choices, &progress.begin(AFTER_READING)?),
        _ if !choices.kinds.is_empty() || choices.scrolls.is_some() => {
            refuse(Error::invalid("Only a map has kinds of object, or a way to scroll, to choose."))
        }
        _ if is_bulletml(source) => bulletml::import(source, progress),
        _ if source.is_dir() => rpgmaker::import(source, progress),
        "rpgproject" => rpgmaker::import(&source.with_file_name("."), progress),
        _ => refuse(Error::unsupported(
            "This is neither an RPG Maker game's folder, a Tiled map (.tmx, .tmj, .json), an LDtk project (.ldtk) nor BulletML (.xml).",
        )),
    }
}

/// Imports into a folder that is new or empty. Once cancelled, it writes nothing.
pub fn import_into(source: &Path, folder: &Path, choices: &Choices, progress: &Progress) -> Result<Imported, Problem> {
    disk::require_vacant(folder)?;
    let imported = import_with(source, choices, &progress.begin(0.0..0.8)?)?;
    imported.write(folder, &progress.begin(0.8..1.0)?)?;
    Ok(imported)
}

/// Whether this is a file to read as a Tiled map or an LDtk project.
pub fn is_map(source: &Path) -> bool {
    let has_extension = matches!(files::extension(source).as_str(), "tmx" | "tmj" | "json" | "xml" | "ldtk" | "ldtkl");
    has_extension && !source.is_dir() && !is_bulletml(source)
}

/// What there is to choose about a file's maps, with guesses for this project.
pub fn survey(file: &Path, project: &Project) -> Result<Survey, Problem> {
    Ok(map::survey(&read_maps(file)?, project))
}

/// The project with a file's maps added under unused names, or brought up to date, and their stages' names.
pub fn add_maps(
    project: &Project,
    file: &Path,
    choices: &Choices,
    progress: &Progress,
) -> Result<(Imported, Vec<String>), Problem> {
    map::add(project.clone(), &read_maps(file)?, choices, &progress.begin(AFTER_READING)?)
}

/// There is at least one.
fn read_maps(file: &Path) -> Result<Vec<map::source::SourceMap>, Problem> {
    if ldtk::is_ldtk(file) { ldtk::read(file) } else { Ok(vec![tiled::read(file)?]) }
}

impl Imported {
    /// Into a folder that is new or empty. Once cancelled, it leaves nothing there.
    pub fn write(&self, folder: &Path, progress: &Progress) -> Result<(), Error> {
        disk::create_project_while(folder, &self.project, |done| progress.reach(done))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 12;
        let Self { file, places, message } = self;
        match places.len() {
            0 => write!(f, "{file}: {message}"),
            1..=SHOWN => write!(f, "{file} ({}): {message}", places.join(", ")),
            count => write!(f, "{file} ({} and {} more): {message}", places[..SHOWN].join(", "), count - SHOWN),
        }
    }
}
