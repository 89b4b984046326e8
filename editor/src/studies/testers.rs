//! A folder of testers' runs, read for what happened in them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use curtain_runtime::journal::{Cause, Incident, IncidentKind, Journal, Scribe, edition};
use curtain_runtime::replay::{Playback, Replay};
use curtain_runtime::{Game, Progress};
use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits};
use rayon::prelude::*;

use crate::folders::walk;
use crate::replays::read_replay;
use crate::words::counted;

#[derive(Default)]
pub struct TestersRuns {
    pub folder: PathBuf,
    /// How many files were read. That of an arcade run has several stages.
    pub files: usize,
    /// By file, and then in the order of play.
    pub stages: Vec<PlayedStage>,
    /// One for each file that could not be read.
    pub problems: Vec<Problem>,
}

pub struct PlayedStage {
    /// From the folder.
    pub file: PathBuf,
    /// Its place among the stages of that file.
    pub place: usize,
    pub stage: String,
    pub journal: Journal,
}

impl TestersRuns {
    /// Reads every replay in a folder and below it. A damaged one does not stop the others.
    pub fn read(game: &Game, folder: &Path, progress: &Progress) -> Result<Self, Error> {
        if !folder.is_dir() {
            return Err(Error::invalid(format!("{} is not a folder.", folder.display())));
        }
        let mut runs = Self { folder: folder.to_owned(), ..Self::default() };
        let mut files = Vec::new();
        for (seen, found) in walk(folder).enumerate() {
            if seen >= limits::PROJECT_FILES {
                return Err(Error::limit(format!("A folder of runs has at most {} files.", limits::PROJECT_FILES)));
            }
            match found {
                Ok(entry) if may_be_run(entry.path()) => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => runs.problems.push(Error::system(error.to_string()).into()),
            }
        }
        progress.start(files.len());
        let reader = Reader { game, folder, editions: game.stages.iter().map(|_| OnceLock::new()).collect() };
        let read = |file: &PathBuf| {
            let stages = if progress.is_cancelled() { Ok(Vec::new()) } else { reader.stages_in(file) };
            progress.advance();
            stages
        };
        for stages in files.par_iter().map(read).collect::<Vec<_>>() {
            match stages {
                Ok(stages) => {
                    runs.files += usize::from(!stages.is_empty());
                    runs.stages.extend(stages);
                }
                Err(problem) => runs.problems.push(problem),
            }
        }
        Ok(runs)
    }

    /// The present edition of each stage that was played and that the game still has.
    pub fn editions(&self, game: &Game) -> Editions {
        let played = game.stages.iter().filter(|stage| self.stages.iter().any(|played| played.stage == stage.name));
        Editions(played.map(|stage| (stage.name.clone(), edition(game, &stage.name))).collect())
    }
}

pub struct Editions(BTreeMap<String, String>);

impl Editions {
    /// Whether it was played in another version of its stage.
    pub fn is_old(&self, played: &PlayedStage) -> bool {
        self.0.get(&played.stage) != Some(&played.journal.edition)
    }
}

/// What the runs of one stage come to. Those with a switch on are left out of its counts.
pub struct Overview {
    runs: usize,
    won: usize,
    deaths: usize,
    bombs: usize,
    quits: usize,
    pub with_switches: usize,
    /// The deadliest first.
    pub causes: Vec<Cause>,
}

impl Overview {
    pub fn of(played: &[&PlayedStage]) -> Self {
        let fair: Vec<_> = played.iter().map(|played| &played.journal).filter(|journal| !journal.switches).collect();
        let incidents = || fair.iter().flat_map(|journal| &journal.incidents);
        let count = |kind: IncidentKind| incidents().filter(|incident| incident.kind == kind).count();
        Self {
            runs: fair.len(),
            won: fair.iter().filter(|journal| journal.won).count(),
            deaths: incidents().filter_map(Incident::blame).count(),
            bombs: count(IncidentKind::Bomb),
            quits: count(IncidentKind::Quit),
            with_switches: played.len() - fair.len(),
            causes: Cause::ranked(incidents().filter_map(Incident::blame)),
        }
    }
}

/// As in "3 runs, 1 won, 4 deaths, 2 bombs, 0 quits".
impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {} won, ", counted(self.runs, "run"), self.won)?;
        write!(f, "{}, {}, {}", counted(self.deaths, "death"), counted(self.bombs, "bomb"), counted(self.quits, "quit"))
    }
}

/// Whether it is a folder with a replay among its first files, and no project.
pub fn holds_runs(folder: &Path) -> bool {
    if !folder.is_dir() || disk::holds_project(folder) {
        return false;
    }
    let mut first = walk(folder).take(999).flatten().filter(|entry| may_be_run(entry.path())).take(20);
    first.any(|entry| read_replay(entry.path()).is_ok_and(|replay| !replay.inputs.is_empty()))
}

/// A tester may send the whole game's folder, with its pack.
fn may_be_run(file: &Path) -> bool {
    let is_ron = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    is_ron && !file.to_string_lossy().ends_with(".pack.ron") && file.is_file()
}

struct Reader<'a> {
    game: &'a Game,
    folder: &'a Path,
    /// Of each of the game's stages, once it is needed.
    editions: Vec<OnceLock<String>>,
}

impl Reader<'_> {
    fn stages_in(&self, file: &Path) -> Result<Vec<PlayedStage>, Problem> {
        let in_file = |cause: Error| cause.in_file(&file.to_string_lossy());
        let replay = read_replay(file)?;
        if replay.inputs.is_empty() && replay.journal.is_none() {
            return Err(in_file(Error::invalid("It holds no run.")));
        }
        let mut stages = Vec::new();
        for (place, stage) in replay.stages().enumerate() {
            let journal = match &stage.journal {
                Some(journal) => journal.clone(),
                None => self.by_playing(stage).map_err(in_file)?,
            };
            let name = match self.game.stages.first() {
                Some(first) if stage.setup.stage.is_empty() => &first.name,
                _ => &stage.setup.stage,
            };
            let file = file.strip_prefix(self.folder).unwrap_or(file).to_owned();
            stages.push(PlayedStage { file, place, stage: name.clone(), journal });
        }
        Ok(stages)
    }

    /// For a replay without a journal. What follows a difference never happened to its player, and is left out.
    fn by_playing(&self, replay: &Replay) -> Result<Journal, Error> {
        let game = self.game;
        let mut scribe = Scribe::default();
        let Playback { world, differs_at } =
            replay.play(game, limits::RUN_TICKS, |input, world| scribe.watch(game, input, world))?;
        let mut journal = scribe.finish(&world);
        if let Some(tick) = differs_at {
            journal.incidents.retain(|incident| incident.tick < tick);
            journal.won = false;
        } else {
            let present = self.editions[world.stage.index()].get_or_init(|| edition(game, &world.stage(game).name));
            journal.edition.clone_from(present);
        }
        Ok(journal)
    }
}
