//! `curtain export`.

use std::path::PathBuf;

use curtain_runtime::Game;
use curtain_shared::disk::Output;
use curtain_shared::error::Error;
use curtain_shared::{disk, pack};
use curtain_view::preferences::DataFolder;

use super::{Console, Done};
use crate::export::{Bundle, Players, Target};
use crate::problems;
use crate::words::counted;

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

impl Export {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let source = console.with_progress("Loading", |_| disk::open(&self.project))?;
        let all = source.project.stage_names();
        if let Some(unknown) = self.stage.iter().find(|name| !all.contains(&name.as_str())) {
            return Err(Error::no_such("stage", unknown, all).into());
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
            let pack = console.with_progress("Packing", |_| disk::pack_text(&project, &stages))?;
            console.while_writing("Writing", |_| Output::Pack.write(&self.output, pack.as_bytes()))?;
            return Ok(writeln!(console.out, "{wrote}")?);
        };
        let players = self.players.map_or_else(|| Players::installed(&DataFolder::of_user()), Players::only_in);
        let mut bundle = console.with_progress("Packing", |_| Bundle::new(&project, &stages, target, &players))?;
        console.while_writing("Writing", |progress| bundle.write(&self.output, progress))?;
        for warning in &bundle.warnings {
            _ = writeln!(console.err, "warning: {warning}");
        }
        Ok(writeln!(console.out, "{wrote} {}", bundle.directions(&self.output))?)
    }
}
