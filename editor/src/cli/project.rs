//! The commands that write a project or a pack.

use std::path::PathBuf;

use curtain_runtime::Game;
use curtain_shared::error::Error;
use curtain_shared::problem::did_you_mean;
use curtain_shared::{disk, pack};

use super::{Console, Done};
use crate::import::Treatment;
use crate::words::counted;
use crate::{import, problems, samples};

#[derive(clap::Args)]
pub struct New {
    /// A folder that is new or empty
    dir: PathBuf,
}

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder
    project: PathBuf,
    /// The pack to write. Only an earlier pack is replaced
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A stage to include; repeat it for more [default: all]
    #[arg(long, value_name = "NAME")]
    stage: Vec<String>,
    /// Add the testers' bench and notes, and have the player keep every run
    #[arg(long)]
    testers: bool,
}

#[derive(clap::Args)]
pub struct Import {
    /// An RPG Maker game's folder, a Tiled map, a BulletML .xml file or a folder of those. It is only read
    source: PathBuf,
    /// The project to make: a folder that is new or empty
    #[arg(short, long, value_name = "PROJECT")]
    output: PathBuf,
    /// What a map's objects of one kind become: enemy, ground, scenery or none; repeat it for more [default: a guess]
    #[arg(long, value_name = "NAME=CHOICE", value_parser = choice)]
    kind: Vec<(String, Treatment)>,
}

impl New {
    pub(super) fn run(self, console: &mut Console) -> Done {
        disk::create_project(&self.dir, &samples::starter_in(&self.dir))?;
        Ok(writeln!(console.out, "Made a project in {}.", self.dir.display())?)
    }
}

impl Export {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let source = disk::open(&self.project)?;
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
        console.report(&source, problems::in_game(&source, &Game::compile(&checked)))?;
        disk::export(&self.output, &source.project.for_testers(self.testers), &stages)?;
        Ok(writeln!(console.out, "Wrote {} with {}.", self.output.display(), counted(stages.len(), "stage"))?)
    }
}

impl Import {
    pub(super) fn run(self, console: &mut Console) -> Done {
        disk::require_vacant(&self.output)?;
        let imported = import::import_with(&self.source, &self.kind.into_iter().collect())?;
        disk::create_project(&self.output, &imported.project)?;
        for note in &imported.report {
            _ = writeln!(console.err, "{note}");
        }
        let stages = counted(imported.project.stages.len(), "stage");
        let notes = counted(imported.report.len(), "note");
        Ok(writeln!(console.out, "Imported {stages} into {}, with {notes}.", self.output.display())?)
    }
}

fn choice(text: &str) -> Result<(String, Treatment), &'static str> {
    const EXPECTED: &str = "expected a kind's name and enemy, ground, scenery or none, such as tank=ground";
    let (name, word) = text.rsplit_once('=').ok_or(EXPECTED)?;
    let treatment = Treatment::ALL.into_iter().find(|treatment| treatment.word() == word.trim()).ok_or(EXPECTED)?;
    Ok((name.trim().to_owned(), treatment))
}
