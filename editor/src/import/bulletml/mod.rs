//! Imports a BulletML file, or a folder of them.

mod translate;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use curtain_runtime::Progress;
use curtain_shared::error::Error;
use curtain_shared::model::{Class, Event, EventKind, Generator, Pair, Project, Stage};
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits, text, weight};

use super::draft::{Draft, add_built_in_ship};
use super::files::{extension, stem};
use super::{Imported, rpgmaker};
use crate::folders::walk;
use translate::{INTENSITY, Names, intensity, root_name, translate};

const FILE_BYTES: u64 = 4 << 20;
const MOST_FILES: usize = 2000;
/// That of the programs that most BulletML was written for.
const PLAYFIELD: Pair = Pair(480, 640);

/// The class that shows a pattern. Its use of the pattern is filled in.
const EXHIBIT: &str = r#"(
    help: "Flies in, and runs its pattern again and again.",
    values: {"sprite": "gunner", "hp": 300, "boss": true, "warning": false},
    on_death: [ClearBullets],
    states: {
        "arrive": (move: ToPoint(x: "sw / 2", y: "sh / 4", speed: 8, ease: true), on: [(when: Arrived, go: "fire")]),
        "fire": (patterns: [(still: true)], on: [(when: PatternsEnded, go: "rest")]),
        "rest": (on: [(when: After(90), go: "fire")]),
    },
)"#;

/// Whether this is a file to read as BulletML, or a folder that holds such files and is no game.
pub fn is_bulletml(source: &Path) -> bool {
    if source.is_dir() {
        let is_game = disk::holds_project(source) || rpgmaker::is_game(source);
        return !is_game && walk(source).take(limits::PROJECT_FILES).flatten().any(|entry| is_xml(entry.path()));
    }
    // Tiled's maps can have this extension too. Whatever else has it gets BulletML's errors.
    is_xml(source) && !disk::read_file(source, limits::RON_FILE_BYTES).is_ok_and(|bytes| root_name(&bytes) == "map")
}

/// A new project with each file's pattern, and a class and a stage to try it in.
pub fn import(source: &Path, progress: &Progress) -> Result<Imported, Problem> {
    let mut project = Project::default();
    project.settings.title = if source.file_stem().is_some() { stem(source) } else { "BulletML".to_owned() };
    project.settings.playfield = PLAYFIELD;
    add_built_in_ship(&mut project, "fighter");
    let mut draft = Draft::new(project);
    let exhibit: Class = text::from_ron("exhibit", EXHIBIT)?;
    for name in add_patterns(&mut draft, &[source.to_owned()], Names::default(), progress)? {
        let mut class = exhibit.clone();
        class.states["fire"].patterns[0].pattern.clone_from(&name);
        draft.project.classes.insert(name.clone(), class.into());
        let stage = stage_for(&name, &draft.project);
        draft.project.stages.insert(name, stage.into());
    }
    draft.finish()
}

/// The project with the patterns added under unused names, and the first one's name.
pub fn add(project: &Project, sources: &[PathBuf], progress: &Progress) -> Result<(Imported, String), Problem> {
    let mut draft = Draft::new(project.clone());
    let mut names = add_patterns(&mut draft, sources, project.pattern_names().collect(), progress)?;
    Ok((draft.finish()?, names.swap_remove(0)))
}

/// Returns the name of each file's main pattern, of which there is at least one. A faulty file among others is noted.
fn add_patterns(
    draft: &mut Draft,
    sources: &[PathBuf],
    mut names: Names,
    progress: &Progress,
) -> Result<Vec<String>, Problem> {
    let mut files = Vec::new();
    // These come first, so that no file loses its name to another's helper.
    let mut main_names = Vec::new();
    for source in sources {
        let found = xml_files(source).map_err(|cause| cause.in_file(&source.to_string_lossy()))?;
        main_names.extend(wanted_names(source, &found).iter().map(|wanted| names.take(wanted)));
        files.extend(found);
    }
    let mut added = Vec::new();
    let mut first_fault = None;
    for (index, (file, name)) in files.iter().zip(main_names).enumerate() {
        progress.begin_nth(index, files.len())?;
        let shown = file.to_string_lossy();
        draft.reading(&shown);
        let bytes = disk::read_file(file, FILE_BYTES).map_err(|cause| cause.in_file(&shown));
        match bytes.and_then(|bytes| translate(file, &bytes, &name, &mut names)) {
            Ok(translation) => {
                draft.project.patterns.extend(translation.patterns);
                for (line, note) in translation.notes {
                    draft.at(format!("line {line}"));
                    draft.note(note);
                }
                added.push(name);
            }
            Err(fault) => {
                draft.at(format!("line {}", fault.location.as_ref().map_or(1, |location| location.line)));
                draft.note(format!("The file is left out. {}", fault.message));
                first_fault.get_or_insert(fault);
            }
        }
        if draft.project.patterns.len() + 2 * added.len() > limits::PROJECT_FILES / 2 {
            return Err(too_much().into());
        }
    }
    if added.is_empty() {
        return Err(first_fault.unwrap_or_else(|| Error::unsupported("There is no BulletML file here.").into()));
    }
    if weight::is_too_heavy(&draft.project) {
        return Err(too_much().into());
    }
    declare_intensity(draft);
    Ok(added)
}

fn too_much() -> Error {
    Error::limit("These files make more patterns than a project can hold. Import fewer at a time.")
}

fn declare_intensity(draft: &mut Draft) {
    let variables = &draft.project.settings.variables;
    if variables.contains_key(INTENSITY) {
        return;
    }
    if variables.len() >= limits::VARIABLES {
        draft.refuse(Error::limit(format!("The project has no room for another variable, {INTENSITY:?}.")));
    }
    draft.project.settings.variables.insert(INTENSITY.to_owned(), intensity());
}

fn stage_for(class: &str, project: &Project) -> Stage {
    let (columns, rows) = project.settings.screen_cells();
    let generator = Generator { class: class.to_owned(), sync: true, ..Generator::default() };
    let event = Event { id: "source".to_owned(), ..Event::new((columns / 2.0, rows), EventKind::Generator(generator)) };
    Stage { columns: columns as u32, rows: rows as u32 + 1, events: vec![event.into()].into(), ..Stage::default() }
}

/// The file itself, or those in a folder and below it, in the order of their paths.
fn xml_files(source: &Path) -> Result<Vec<PathBuf>, Error> {
    if !source.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in walk(source) {
        let entry = entry.map_err(|error| Error::system(error.to_string()))?;
        if is_xml(entry.path()) && !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
        if files.len() > MOST_FILES {
            return Err(Error::limit(format!("At most {MOST_FILES} BulletML files are imported at a time.")));
        }
    }
    Ok(files)
}

/// Each file's own name, after those of its folders where another file has it too.
fn wanted_names(source: &Path, files: &[PathBuf]) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for file in files {
        *counts.entry(stem(file).to_lowercase()).or_default() += 1;
    }
    let name = |file: &PathBuf| {
        if counts[&stem(file).to_lowercase()] == 1 {
            return stem(file);
        }
        let below = file.strip_prefix(source).unwrap_or(file).with_extension("");
        below.iter().map(|piece| piece.to_string_lossy()).collect::<Vec<_>>().join("_")
    };
    files.iter().map(name).collect()
}

fn is_xml(file: &Path) -> bool {
    extension(file) == "xml"
}
