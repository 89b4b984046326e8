//! The options that choose a run, which several commands share.

use std::path::PathBuf;

use curtain_runtime::pilot::{self, PilotKind, Skill};
use curtain_runtime::replay::{Playback, Replay};
use curtain_runtime::{CardStart, Game, Input, Setup, World};
use curtain_shared::error::Error;
use curtain_shared::model::{Map, Ranks};
use curtain_shared::problem::did_you_mean;

use super::Failure;
use super::values::{SkillName, setting, value_for};
use crate::replays::read_replay;

#[derive(clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub start: StartOptions,
    /// Who plays [default: shoot]
    #[arg(long, value_enum)]
    pub pilot: Option<PilotName>,
    /// How well the bot plays [default: best]
    #[arg(long, value_enum, requires = "pilot")]
    skill: Option<SkillName>,
    /// Let bullets and enemies pass through the ship
    #[arg(long)]
    pub invincible: bool,
    /// Vary the random draws, and which player the bot is [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a replay instead, and fail if the game no longer matches it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pilot", "ship", "ranks", "difficulty", "card", "invincible", "seed", "set"])]
    pub replay: Option<PathBuf>,
}

// Where a run starts, and with what. A doc comment would replace each command's own help.
#[derive(clap::Args)]
pub struct StartOptions {
    /// The stage [default: the first, or a replay's own]
    #[arg(long, value_name = "NAME")]
    pub stage: Option<String>,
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
    /// Start a game variable at this value; repeat it for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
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

impl RunOptions {
    /// With `--stage`, it is of that stage alone.
    pub(super) fn read_replay(&self) -> Result<Option<Replay>, Failure> {
        let Some(file) = &self.replay else { return Ok(None) };
        let replay = read_replay(file)?;
        Ok(Some(match &self.start.stage {
            Some(stage) => replay.in_stage(stage),
            None => replay,
        }))
    }

    /// The replay's own, or without one, what the options say.
    pub(super) fn setup(&self, game: &Game, replay: Option<&Replay>) -> Result<Setup, Error> {
        if let Some(replay) = replay {
            return Ok(replay.setup.clone());
        }
        Ok(Setup { seed: self.seed.unwrap_or(0), invincible: self.invincible, ..self.start.setup(game)? })
    }

    /// Plays a stage with the inputs of the replay's first, or without one with the pilot, up to tick `limit`.
    pub(super) fn play_stage(
        &self,
        game: &Game,
        setup: &Setup,
        replay: Option<&Replay>,
        limit: u32,
        watch: impl FnMut(Input, &World),
    ) -> Result<Playback, Error> {
        if let Some(replay) = replay {
            return Replay { setup: setup.clone(), ..replay.clone() }.play(game, limit, watch);
        }
        let mut world = World::new(game, setup)?;
        pilot::fly(game, &mut world, &mut *self.pilot_kind().create(), limit, watch);
        Ok(Playback { world, differs_at: None })
    }

    pub(super) fn pilot_kind(&self) -> PilotKind {
        match self.pilot.unwrap_or(PilotName::Shoot) {
            PilotName::Idle => PilotKind::Idle,
            PilotName::Shoot => PilotKind::Shoot,
            PilotName::Bot => PilotKind::Bot(self.skill.map_or(Skill::Best, Skill::from)),
        }
    }
}

impl StartOptions {
    pub(super) fn setup(&self, game: &Game) -> Result<Setup, Error> {
        let mut variables = Map::default();
        for (name, text) in &self.set {
            let declared = &game.project.settings.variables;
            let Some(variable) = declared.get(name) else {
                let hint = did_you_mean(name, declared.keys().map(String::as_str));
                return Err(Error::unknown_name(format!("There is no game variable {name:?}{hint}")));
            };
            variables.insert(name.clone(), value_for(name, variable, text)?);
        }
        let mut setup = Setup {
            stage: self.stage.clone().unwrap_or_default(),
            ship: self.ship.clone().unwrap_or_default(),
            ranks: self.ranks,
            difficulty: self.difficulty.clone().unwrap_or_default(),
            variables,
            ..Setup::default()
        };
        if let Some(name) = &self.card {
            let stage = World::new(game, &setup)?.stage(game);
            let card = game.cards(stage).find(|card| game.card_name(*card) == name);
            // Starting the world says what is wrong with one that is not there.
            let unknown = || CardStart { event: String::new(), card: name.clone() };
            setup.card = Some(card.map_or_else(unknown, |card| CardStart::of(game, stage, card)));
        }
        Ok(setup)
    }
}
