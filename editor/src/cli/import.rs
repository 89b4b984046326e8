//! `curtain import`.

use std::path::PathBuf;

use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::model::Orientation;
use curtain_shared::part::Part;

use super::{Console, Done, Failure};
use crate::import::{self, Choices, Imported, Treatment};
use crate::words::{counted, one_line};

#[derive(clap::Args)]
pub struct Import {
    /// An RPG Maker game's folder, a Tiled map, an LDtk project, a BulletML .xml file or a folder of those. It is only read
    source: PathBuf,
    /// The project to make: a folder that is new or empty
    #[arg(short, long, value_name = "PROJECT")]
    output: PathBuf,
    /// What a map's objects of one kind become: enemy, ground, scenery or none; repeat it for more [default: a guess]
    #[arg(long, value_name = "NAME=CHOICE", value_parser = choice)]
    kind: Vec<(String, Treatment)>,
    /// The way that a map scrolls: up or right [default: right, if it is 1.5 times as wide as it is high]
    #[arg(long, value_name = "WAY", value_parser = orientation)]
    scrolls: Option<Orientation>,
    /// Bring PROJECT's stages from this map up to date, and keep what was done to them in Curtain
    #[arg(long, conflicts_with = "scrolls")]
    update: bool,
}

impl Import {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let choices =
            Choices { kinds: self.kind.iter().cloned().collect(), scrolls: self.scrolls, updates: self.update };
        let (imported, done) =
            if self.update { self.update(console, &choices)? } else { self.create(console, &choices)? };
        for note in &imported.report {
            _ = writeln!(console.err, "{}", one_line(&note.to_string()));
        }
        Ok(writeln!(console.out, "{done} {}, with {}.", self.output.display(), counted(imported.report.len(), "note"))?)
    }

    /// With the words for what it has done.
    fn create(&self, console: &mut Console, choices: &Choices) -> Result<(Imported, String), Failure> {
        if import::is_map(&self.source) && disk::holds_project(&self.output) {
            let text = "It holds a project. Choose another name or, to import a map into that again, add --update.";
            return Err(Error::taken(text).in_file(&self.output.to_string_lossy()).into());
        }
        disk::require_vacant(&self.output)?;
        let imported =
            console.with_progress("Importing", |progress| import::import_with(&self.source, choices, progress))?;
        console.while_writing("Writing", |progress| imported.write(&self.output, progress))?;
        let done = format!("Imported {} into", counted(imported.project.stages.len(), "stage"));
        Ok((imported, done))
    }

    fn update(&self, console: &mut Console, choices: &Choices) -> Result<(Imported, String), Failure> {
        if !import::is_map(&self.source) {
            let cause = Error::unsupported("Only a map can be imported again.");
            return Err(cause.in_file(&self.source.to_string_lossy()).into());
        }
        let mut source = console.with_progress("Loading", |_| disk::open(&self.output))?;
        // What a broken file holds would look deleted.
        if let Some((_, problem)) = source.broken.iter().find(|(part, _)| !matches!(part, Part::Asset(_))) {
            return Err(problem.clone().into());
        }
        if source.is_pack() {
            let cause = Error::unsupported("This is a pack. Give the project's folder.");
            return Err(cause.in_file(&self.output.to_string_lossy()).into());
        }
        let (imported, stages) = console.with_progress("Importing", |progress| {
            import::add_maps(&source.project, &self.source, choices, progress)
        })?;
        let copy = source.working_copy().edited(|project| project.clone_from(&imported.project));
        console.while_writing("Writing", |_| disk::save(&self.output, &mut source, &copy))?;
        Ok((imported, format!("Updated {} in", counted(stages.len(), "stage"))))
    }
}

fn orientation(word: &str) -> Result<Orientation, &'static str> {
    match word {
        "up" => Ok(Orientation::Up),
        "right" => Ok(Orientation::Right),
        _ => Err("expected up or right"),
    }
}

fn choice(text: &str) -> Result<(String, Treatment), &'static str> {
    const EXPECTED: &str = "expected a kind's name and enemy, ground, scenery or none, such as tank=ground";
    let (name, word) = text.rsplit_once('=').ok_or(EXPECTED)?;
    let treatment = Treatment::from_word(word.trim()).ok_or(EXPECTED)?;
    Ok((name.trim().to_owned(), treatment))
}
