//! A project while it is being imported, with its report.

use std::collections::BTreeMap;

use curtain_shared::builtin::builtin;
use curtain_shared::check::check_value;
use curtain_shared::error::Error;
use curtain_shared::model::{Class, Event, Pair, Project, Stage};
use curtain_shared::part::{Folder, Part};
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{Rearrange, Reflect, Shape, Step};
use curtain_shared::{limits, text, uses};

use super::{Imported, Note};

pub struct Draft {
    pub project: Project,
    /// The source file that notes are about.
    file: String,
    /// The event, class or layer in that file, if any.
    place: Option<String>,
    /// The places of each file and message, so that a fault in a thousand events is one line.
    notes: BTreeMap<(String, String), Vec<String>>,
    pixels: u64,
    cells: u64,
    /// The first limit that was passed. Nothing large is allocated after that.
    refusal: Option<Problem>,
}

impl Draft {
    pub fn new(project: Project) -> Self {
        let sizes = project.assets.values().filter_map(|asset| asset.image_size().ok());
        let layers = project.stages.values().flat_map(|stage| &stage.layers);
        let pixels = sizes.map(Pair::area).sum();
        let cells = layers.map(|layer| layer.tiles.size().area()).sum();
        Self { project, file: String::new(), place: None, notes: BTreeMap::new(), pixels, cells, refusal: None }
    }

    pub fn finish(mut self) -> Result<Imported, Problem> {
        let bytes: u64 = self.project.assets.values().map(|asset| asset.bytes().len() as u64).sum();
        if bytes > limits::PROJECT_BYTES {
            self.refuse(Error::limit(format!("A project's files hold at most {} MB.", limits::PROJECT_BYTES >> 20)));
        }
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        self.project.sort_by_name();
        let report = self.notes.into_iter().map(|((file, message), places)| Note { file, places, message }).collect();
        Ok(Imported { project: self.project, report })
    }

    /// The notes that follow are about this file as a whole.
    pub fn reading(&mut self, file: &str) {
        file.clone_into(&mut self.file);
        self.place = None;
    }

    /// The notes that follow are about this place in the file.
    pub fn at(&mut self, place: impl Into<String>) {
        self.place = Some(place.into());
    }

    pub fn note(&mut self, message: impl Into<String>) {
        let places = self.notes.entry((self.file.clone(), message.into())).or_default();
        if places.last() != self.place.as_ref() {
            places.extend(self.place.clone());
        }
    }

    pub fn note_about(&mut self, file: &str, message: String) {
        self.notes.entry((file.to_owned(), message)).or_default();
    }

    /// Makes the import fail when it finishes.
    pub fn refuse(&mut self, cause: Error) {
        self.refusal.get_or_insert_with(|| cause.in_file(&self.file));
    }

    /// Counts another image of this size, and says whether the project has room for it.
    pub fn afford_image(&mut self, size: Pair) -> bool {
        self.pixels = self.pixels.saturating_add(size.area());
        if self.pixels > limits::IMAGE_PIXELS {
            self.refuse(Error::limit(format!("A project's images hold at most {} pixels.", limits::IMAGE_PIXELS)));
        }
        self.refusal.is_none()
    }

    /// Counts another layer of this size, and says whether the project has room for it.
    pub fn afford_layer(&mut self, size: Pair) -> bool {
        self.cells += size.area();
        if self.cells > limits::MAP_CELLS as u64 {
            self.refuse(Error::limit(format!("A project's maps hold at most {} cells.", limits::MAP_CELLS)));
        }
        self.refusal.is_none()
    }

    /// Adds a class under a name that no other class has, not even a built-in one.
    pub fn add_class(&mut self, name: &str, class: Class) -> String {
        let name = clean_name(name);
        let name = if builtin().classes.contains_key(&name) { format!("{name}_imported") } else { name };
        let name = self.project.classes.unused_name(&name);
        self.project.classes.insert(name.clone(), class.into());
        name
    }

    /// The class of this name in any letter case, or else a new stand-in.
    pub fn class_or_stand_in(&mut self, name: &str) -> String {
        const HELP: &str = "Stands in for a class that the import did not find.";
        let known = self.known_class(name).unwrap_or_else(|| {
            self.add_class(name, Class { extends: "smallfry".into(), help: HELP.into(), ..Class::default() })
        });
        if self.project.classes.get(&known).is_some_and(|class| class.help == HELP) {
            self.note(format!("There is no class {name:?}. The stand-in {known:?} acts as a smallfry."));
        }
        known
    }

    pub fn known_class(&self, name: &str) -> Option<String> {
        let clean = clean_name(name).to_lowercase();
        let exact = self.project.class_names().find(|known| *known == name);
        exact.or_else(|| self.project.class_names().find(|known| known.to_lowercase() == clean)).map(str::to_owned)
    }

    pub fn add_stage(&mut self, name: &str, mut stage: Stage) {
        /// A tile's text is never longer than this, so most stages need no measuring.
        const TILE_BYTES: u64 = 14;
        let most_bytes = stage.size().area() * stage.layers.len() as u64 * TILE_BYTES;
        if most_bytes > limits::RON_FILE_BYTES && text::to_ron(&stage).len() as u64 > limits::RON_FILE_BYTES {
            self.refuse(Error::limit(format!(
                "The stage's file would be over the limit of {} MB.",
                limits::RON_FILE_BYTES >> 20
            )));
        }
        if stage.size() != Pair(stage.columns, stage.rows) {
            self.refuse(Error::limit(format!(
                "A stage is at most {} cells across the way that it scrolls.",
                limits::MAP_WIDTH
            )));
        }
        if stage.events.iter().all(|event| event.generator().is_none()) {
            self.place = None;
            self.note("The map has no generators yet, so there is nothing to fight.");
        }
        stage.sort_events();
        self.project.stages.insert(name.to_owned(), stage.into());
        self.repair(&Part::Named(Folder::Stages, name.to_owned()));
    }

    /// Leaves out each value of a part that the project's own checks refuse, and notes why.
    pub fn repair(&mut self, part: &Part) {
        let mut faults = Vec::new();
        uses::walk_part(&self.project, part, &mut |site| {
            if let Err(cause) = check_value(&self.project, site) {
                faults.push((site.path(), cause));
            }
        });
        for (path, cause) in faults {
            let project: &mut dyn Reflect = &mut self.project;
            let event = path.get(..4).and_then(|event| project.at(event)?.downcast::<Event>());
            self.place = match part {
                Part::Named(Folder::Stages, _) => event.map(|event| event.id.clone()),
                Part::Named(_, name) => Some(name.clone()),
                _ => None,
            };
            let key = reset(project, &path).unwrap_or("value");
            self.note(format!("{key:?} is not applied: {cause}"));
        }
    }
}

/// Removes the map entry or resets the field that a path leads into, and returns its name.
fn reset<'p>(project: &mut dyn Reflect, path: &'p [Step]) -> Option<&'p str> {
    let depth = path.iter().rposition(|step| step.name().is_some())?;
    let owner = project.at_mut(&path[..depth])?;
    let index = (0..owner.child_count()).find(|index| owner.step(*index).as_ref() == Some(&path[depth]))?;
    match owner.shape() {
        Shape::Map(_) => owner.rearrange(Rearrange::Remove(index)),
        _ => owner.reset(index),
    }
    path[depth].name()
}

pub fn add_built_in_ship(project: &mut Project, name: &str) {
    Part::Named(Folder::Ships, name.to_owned()).copy(builtin(), project);
}

/// Says why a map of this size cannot be a stage.
pub fn check_map_size(Pair(columns, rows): Pair) -> Result<(), Error> {
    if (1..=limits::MAP_WIDTH).contains(&columns.min(rows)) && columns.max(rows) <= limits::MAP_LENGTH {
        return Ok(());
    }
    Err(Error::limit(format!(
        "The map is {columns}×{rows}. A stage is 1 to {} cells wide and 1 to {} long.",
        limits::MAP_WIDTH,
        limits::MAP_LENGTH
    )))
}

/// A short name of letters, digits, `-` and `_`, which no file system or field reads as anything else.
pub fn clean_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '-').filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join("_").chars().take(48).collect();
    if name.is_empty() { "unnamed".to_owned() } else { name }
}
