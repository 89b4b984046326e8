//! The commands that write a project or a pack.

use std::path::PathBuf;

use curtain_runtime::{Game, Progress};
use curtain_shared::error::Error;
use curtain_shared::model::Orientation;
use curtain_shared::part::Part;
use curtain_shared::problem::{Problem, did_you_mean};
use curtain_shared::{disk, pack};
use curtain_view::preferences::DataFolder;

use super::{Console, Done};
use crate::export::{Bundle, Players, Target};
use crate::import::{Choices, Imported, Treatment};
use crate::words::counted;
use crate::{import, problems, samples::Template};

#[derive(clap::Args)]
pub struct New {
    /// A folder that is new or empty
    dir: PathBuf,
    /// What it starts with: an arcade shooter, a duel of cards, or a side-scroller
    #[arg(long, value_enum, default_value_t)]
    template: Template,
}

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder
    project: PathBuf,
    /// The pack to write or, with --target, a folder or a .zip. Only an earlier export is replaced
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Write a whole game for this system, with its player
    #[arg(long, value_name = "SYSTEM")]
    target: Option<Target>,
    /// A folder that has the player in web, windows or linux [default: those that came with this program]
    #[arg(long, value_name = "FOLDER", requires = "target")]
    players: Option<PathBuf>,
    /// A stage to include; repeat it for more [default: all]
    #[arg(long, value_name = "NAME")]
    stage: Vec<String>,
    /// Add the testers' bench and notes, and have the player keep every run
    #[arg(long)]
    testers: bool,
}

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

impl New {
    pub(super) fn run(self, console: &mut Console) -> Done {
        disk::create_project(&self.dir, &self.template.project_in(&self.dir))?;
        Ok(writeln!(console.out, "Made a project in {}.", self.dir.display())?)
    }
}

impl Export {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let source = console.with_progress("Loading", |_| disk::open(&self.project))?;
        let all = source.project.stage_names();
        if let Some(unknown) = self.stage.iter().find(|name| !all.contains(&name.as_str())) {
            return Err(
                Error::unknown_name(format!("There is no stage {unknown:?}{}", did_you_mean(unknown, all))).into()
            );
        }
        let stages: Vec<_> =
            all.into_iter().filter(|name| self.stage.is_empty() || self.stage.iter().any(|s| s == name)).collect();
        // A stage that is left out may be unfinished.
        let checked =
            if self.stage.is_empty() { source.project.clone() } else { pack::only_used(&source.project, &stages) };
        let problems = console.with_progress("Checking", |progress| {
            let game = Game::compile(&checked);
            progress.set_fraction(0.3);
            problems::in_game(&source, &game)
        });
        console.report(&source, problems)?;
        let project = source.project.for_testers(self.testers);
        let wrote = format!("Wrote {} with {}.", self.output.display(), counted(stages.len(), "stage"));
        let Some(target) = self.target else {
            console.with_progress("Writing", |_| disk::export(&self.output, &project, &stages))?;
            return Ok(writeln!(console.out, "{wrote}")?);
        };
        let players = self.players.map_or_else(|| Players::installed(&DataFolder::of_user()), Players::only_in);
        let mut bundle = Bundle::new(&project, &stages, target, &players)?;
        console.with_progress("Writing", |progress| bundle.write(&self.output, progress))?;
        for warning in &bundle.warnings {
            _ = writeln!(console.err, "warning: {warning}");
        }
        Ok(writeln!(console.out, "{wrote} {}", bundle.directions(&self.output))?)
    }
}

impl Import {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let choices =
            Choices { kinds: self.kind.iter().cloned().collect(), scrolls: self.scrolls, updates: self.update };
        let (imported, count) = console.with_progress("Importing", |progress| {
            if self.update { self.update(&choices, progress) } else { self.create(&choices, progress) }
        })?;
        for note in &imported.report {
            _ = writeln!(console.err, "{note}");
        }
        let (verb, into) = if self.update { ("Updated", "in") } else { ("Imported", "into") };
        let notes = counted(imported.report.len(), "note");
        Ok(writeln!(console.out, "{verb} {} {into} {}, with {notes}.", counted(count, "stage"), self.output.display())?)
    }

    /// With the number of stages.
    fn create(&self, choices: &Choices, progress: &Progress) -> Result<(Imported, usize), Problem> {
        if import::is_map(&self.source) && disk::holds_project(&self.output) {
            let text = "It holds a project. Choose another name or, to import a map into that again, add --update.";
            return Err(Error::taken(text).in_file(&self.output.to_string_lossy()));
        }
        let imported = import::import_into(&self.source, &self.output, choices, progress)?;
        let count = imported.project.stages.len();
        Ok((imported, count))
    }

    fn update(&self, choices: &Choices, progress: &Progress) -> Result<(Imported, usize), Problem> {
        if !import::is_map(&self.source) {
            return Err(Error::unsupported("Only a map can be imported again.").in_file(&self.source.to_string_lossy()));
        }
        let mut source = disk::open(&self.output)?;
        // What a broken file holds would look deleted.
        if let Some((_, problem)) = source.broken.iter().find(|(part, _)| !matches!(part, Part::Asset(_))) {
            return Err(problem.clone());
        }
        if source.is_pack() {
            return Err(Error::unsupported("This is a pack. Give the project's folder.")
                .in_file(&self.output.to_string_lossy()));
        }
        let (imported, stages) = import::add_maps(&source.project, &self.source, choices, &progress.begin(0.2..0.8)?)?;
        progress.begin(0.8..1.0)?;
        let mut copy = source.working_copy();
        copy.edit(|project| project.clone_from(&imported.project));
        disk::save(&self.output, &mut source, &copy)?;
        Ok((imported, stages.len()))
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
