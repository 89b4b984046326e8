//! `curtain simulate`, and the options that choose a run.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use curtain_runtime::pilot::{self, PilotKind, Skill};
use curtain_runtime::replay::{Playback, Replay};
use curtain_runtime::trace::{Summary, TraceLine};
use curtain_runtime::{CardStart, Game, Input, Setup, World};
use curtain_shared::disk::Output;
use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::Ranks;

use super::{Console, Done, Failure};
use crate::replays::read_replay;

#[derive(clap::Args)]
pub struct Simulate {
    /// A project's folder or a pack
    game: PathBuf,
    #[command(flatten)]
    run: RunOptions,
    /// Stop after this many ticks, at 60 a second [default: 108000, or the replay's length]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(limits::RUN_TICKS)))]
    ticks: Option<u32>,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a line of JSON after each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct RunOptions {
    /// The stage [default: the first, or the replay's]
    #[arg(long, value_name = "NAME")]
    pub stage: Option<String>,
    /// Who plays [default: shoot]
    #[arg(long, value_enum)]
    pub pilot: Option<PilotName>,
    /// How well the bot plays [default: best]
    #[arg(long, value_enum, requires = "pilot")]
    skill: Option<SkillName>,
    /// The ship [default: the first that is unlocked]
    #[arg(long, value_name = "NAME")]
    ship: Option<String>,
    /// Speed, Rate, Power, Bombs and Autobombs, each D, C, B, A or S [default: the ship's]
    #[arg(long, value_name = "SBDCA")]
    ranks: Option<Ranks>,
    /// The difficulty [default: the first]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// Begin at the first boss card of this name
    #[arg(long, value_name = "NAME")]
    card: Option<String>,
    /// Let bullets and enemies pass through the ship
    #[arg(long)]
    pub invincible: bool,
    /// Vary the random draws [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a replay instead, and fail if the game no longer matches it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pilot", "ship", "ranks", "difficulty", "card", "invincible", "seed"])]
    pub replay: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum PilotName {
    /// Does nothing
    Idle,
    /// Follows targets and fires
    Shoot,
    /// Also dodges, collects and bombs
    Bot,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SkillName {
    Novice,
    Average,
    Expert,
    Best,
}

impl From<SkillName> for Skill {
    fn from(name: SkillName) -> Self {
        Self::ALL[name as usize]
    }
}

/// Half an hour.
const DEFAULT_TICKS: u32 = 108_000;

impl Simulate {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let game = console.compile(&self.game)?;
        if let Some(file) = &self.record {
            Output::Replay.require_free(file)?;
        }
        let mut trace = self.trace.as_deref().map(Trace::create).transpose()?;
        let mut inputs = Vec::new();
        let limit = self.ticks.unwrap_or(if self.run.replay.is_some() { limits::RUN_TICKS } else { DEFAULT_TICKS });
        let (setup, playback) = self.run.play(&game, limit, |input, world| {
            if self.record.is_some() {
                inputs.push(input);
            }
            if let Some(trace) = &mut trace {
                trace.add(&TraceLine::of(&game, world));
            }
        })?;
        trace.map(Trace::finish).transpose()?;
        if let Some(file) = &self.record {
            Output::Replay.write(file, Replay::record(&game, &setup, &inputs, 0)?.to_ron().as_bytes())?;
        }

        let summary = Summary::of(&game, &playback.world);
        console.warn_of(&summary.results.caps);
        if self.json {
            console.print_json(&summary)?;
        } else {
            writeln!(
                console.out,
                "{}: {} after {} ticks",
                summary.stage,
                summary.results.outcome.label(),
                summary.ticks
            )?;
            let more = [("Peak bullets", summary.results.peak_bullets.to_string()), ("Hash", summary.hash.clone())];
            for (label, value) in summary.rows().into_iter().chain(more) {
                writeln!(console.out, "  {label:<16} {value}")?;
            }
        }
        playback.complaint().map_or(Ok(()), |complaint| Err(Error::invalid(complaint).into()))
    }
}

impl RunOptions {
    /// Plays the replay or the pilot up to tick `limit`.
    pub(super) fn play(
        &self,
        game: &Game,
        limit: u32,
        watch: impl FnMut(Input, &World),
    ) -> Result<(Setup, Playback), Failure> {
        if let Some(file) = &self.replay {
            let mut replay = read_replay(file)?;
            replay.setup.stage = self.stage.clone().unwrap_or(replay.setup.stage);
            return Ok((replay.setup.clone(), replay.play(game, limit, watch)?));
        }
        let mut setup = Setup {
            stage: self.stage.clone().unwrap_or_default(),
            ship: self.ship.clone().unwrap_or_default(),
            ranks: self.ranks,
            difficulty: self.difficulty.clone().unwrap_or_default(),
            seed: self.seed.unwrap_or(0),
            invincible: self.invincible,
            ..Setup::default()
        };
        if let Some(name) = &self.card {
            let stage = World::new(game, &setup)?.stage(game);
            let card = game.cards(stage).find(|card| game.card_name(*card) == name);
            // Starting the world says what is wrong with one that is not there.
            let unknown = || CardStart { event: String::new(), card: name.clone() };
            setup.card = Some(card.map_or_else(unknown, |card| CardStart::of(game, stage, card)));
        }
        let kind = match self.pilot.unwrap_or(PilotName::Shoot) {
            PilotName::Idle => PilotKind::Idle,
            PilotName::Shoot => PilotKind::Shoot,
            PilotName::Bot => PilotKind::Bot(self.skill.map_or(Skill::Best, Skill::from)),
        };
        let mut world = World::new(game, &setup)?;
        pilot::fly(game, &mut world, &mut *kind.create(), limit, watch);
        Ok((setup, Playback { world, differs_at: None }))
    }
}

/// A file of JSON lines. The first failure to write is kept for the end.
struct Trace<'a> {
    path: &'a Path,
    file: std::io::Result<BufWriter<File>>,
}

impl<'a> Trace<'a> {
    fn create(path: &'a Path) -> Result<Self, Error> {
        Output::Trace.require_free(path)?;
        let file = File::create(path).map_err(|error| not_written(path, &error))?;
        Ok(Self { path, file: Ok(BufWriter::new(file)) })
    }

    fn add(&mut self, line: &TraceLine) {
        if let Ok(file) = &mut self.file
            && let Err(error) =
                serde_json::to_writer(&mut *file, line).map_err(Into::into).and_then(|()| writeln!(file))
        {
            self.file = Err(error);
        }
    }

    fn finish(self) -> Result<(), Error> {
        let flushed = self.file.and_then(|mut file| file.flush());
        flushed.map_err(|error| not_written(self.path, &error))
    }
}

fn not_written(path: &Path, error: &std::io::Error) -> Error {
    Error::system(format!("{} could not be written: {error}", path.display()))
}
