//! Replays: a setup, the inputs, and enough of each tick's hash to tell where a changed game departs from them.

use base64::alphabet::STANDARD;
use curtain_shared::error::Error;
use curtain_shared::model::{Button, Point};
use curtain_shared::problem::Problem;
use curtain_shared::reflect::model;
use curtain_shared::{FORMAT_VERSION, limits, text};

use crate::arcade::ArcadeRun;
use crate::journal::{IncidentKind, Journal, Scribe, edition};
use crate::world::Outcome;
use crate::{Buttons, Game, Input, Setup, Switch, World};

/// A recorded run.
#[model]
pub struct Replay {
    /// The version of the file format.
    #[field(default = FORMAT_VERSION, always)]
    pub version: u32,
    /// What the run started from.
    pub setup: Setup,
    /// The tick from which it is worth watching, such as where a tester took the controls.
    pub start: u32,
    /// What happened, which a report reads without playing it.
    pub journal: Option<Journal>,
    /// The inputs, in order.
    pub inputs: Vec<Held>,
    /// The hash of the last tick.
    pub hash: String,
    /// Two characters of every tick's hash. A replay written by hand can leave both out.
    pub checks: Vec<String>,
    /// For an arcade run, the replays of the stages that followed, each with what was carried into it.
    pub then: Option<Vec<Replay>>,
}

/// An input that lasts some ticks.
#[model]
pub struct Held {
    /// How long it lasts.
    #[field(default = 1, always)]
    pub ticks: u32,
    /// The buttons that are held.
    pub buttons: Vec<Button>,
    /// The direction, from -100 to 100 each way.
    #[field(name = "move")]
    pub direction: Point,
    /// A point to fly to.
    pub click: Option<Point>,
    /// Nothing hurts the ship.
    pub shield: bool,
    /// A tester's switch.
    pub switch: Option<Switch>,
}

/// What a tester has written at a moment of a run.
#[derive(Clone, Debug)]
pub struct Note {
    pub tick: u32,
    pub text: String,
}

const TICKS_PER_LINE: usize = 60;
/// Earlier formats hashed other things, so their hashes say nothing about today's.
const HASHES_SINCE: u32 = 2;

/// How a replay went in a game that may have changed.
pub struct Playback {
    pub world: World,
    /// The first tick that is not as it was recorded.
    pub differs_at: Option<u32>,
}

impl Replay {
    /// Plays the inputs again to take their hashes, which keeps that work out of live play.
    pub fn record(game: &Game, setup: &Setup, inputs: &[Input], start: u32) -> Result<Self, Error> {
        let replay = Self::record_with_notes(game, setup, inputs, &[])?;
        Ok(Self { start, ..replay })
    }

    /// As [`Self::record`], with a tester's notes in its journal.
    pub fn record_with_notes(game: &Game, setup: &Setup, inputs: &[Input], notes: &[Note]) -> Result<Self, Error> {
        let mut world = World::new(game, setup)?;
        // Named in full, so that a new first stage or ship does not take their place.
        let setup = Setup {
            stage: world.stage(game).name.clone(),
            ship: world.player.ship.map(|kind| game.ships[kind].name.clone()).unwrap_or_default(),
            difficulty: game.project.settings.difficulties.get(world.difficulty).cloned().unwrap_or_default(),
            ..setup.clone()
        };
        let mut checks = Vec::new();
        let mut scribe = Scribe::default();
        let add_notes = |scribe: &mut Scribe, world: &World| {
            for note in notes.iter().filter(|note| note.tick.min(inputs.len() as u32) == world.tick) {
                scribe.add(game, world, IncidentKind::Note(note.text.clone()));
            }
        };
        add_notes(&mut scribe, &world);
        for input in inputs {
            if !world.takes(*input) {
                break;
            }
            world.step(game, *input);
            checks.push(check(&world));
            scribe.watch(game, *input, &world);
            add_notes(&mut scribe, &world);
        }
        let line = |ticks: &[[u8; 2]]| ticks.as_flattened().iter().map(|byte| char::from(*byte)).collect();
        Ok(Self {
            version: FORMAT_VERSION,
            journal: Some(Journal { edition: edition(game, &setup.stage), ..scribe.finish(&world) }),
            setup,
            start: 0,
            inputs: inputs[..checks.len()].chunk_by(|a, b| a == b).map(|run| Held::new(run[0], run.len())).collect(),
            hash: format!("{:016x}", world.hash()),
            checks: checks.chunks(TICKS_PER_LINE).map(line).collect(),
            then: None,
        })
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let mut replay: Self = text::read_versioned(file, bytes)?;
        let length = |stage: &Self| stage.inputs.iter().map(|held| u64::from(held.ticks)).sum::<u64>();
        if replay.stages().any(|stage| length(stage) > limits::RUN_TICKS.into()) {
            return Err(Error::limit(format!("A replay lasts at most {} ticks.", limits::RUN_TICKS)).in_file(file));
        }
        if replay.stages().map(length).sum::<u64>() > limits::REPLAY_TICKS.into() {
            let text = format!("All the stages of a run last at most {} ticks.", limits::REPLAY_TICKS);
            return Err(Error::limit(text).in_file(file));
        }
        if replay.stages().skip(1).any(|stage| stage.then.is_some()) {
            return Err(
                Error::invalid("Only a run's first stage can have `then`. List all the others there.").in_file(file)
            );
        }
        if replay.version < HASHES_SINCE {
            replay.hash.clear();
            replay.checks.clear();
        }
        Ok(replay)
    }

    /// One replay of a whole arcade run, from those of its stages.
    pub fn of_run(stages: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut stages = stages.into_iter();
        let first = stages.next()?;
        Some(Self { then: Some(stages.collect()), ..first })
    }

    /// Itself, and the stages that follow it in a run.
    pub fn stages(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.then.iter().flatten())
    }

    /// That stage of a run, alone. Where it has none of the name, it is its first inputs in that other stage.
    pub fn in_stage(&self, name: &str) -> Self {
        let mut replay = self.stages().find(|stage| stage.setup.stage == name).unwrap_or(self).clone();
        name.clone_into(&mut replay.setup.stage);
        Self { then: None, ..replay }
    }

    /// Plays its stages in turn, for as long as they are won, and for at most `limit` ticks in all.
    ///
    /// `watch` sees each tick's result, with the setup of its stage. The text says where a changed game first differs.
    pub fn play_run(
        &self,
        game: &Game,
        mut limit: u32,
        mut watch: impl FnMut(&Setup, Input, &World),
    ) -> Result<(ArcadeRun, Option<String>), Error> {
        let mut run = ArcadeRun::default();
        let mut complaint = None;
        for stage in self.stages() {
            let playback = stage.play(game, limit, |input, world| watch(&stage.setup, input, world))?;
            let name = &playback.world.stage(game).name;
            complaint = complaint.or(playback.complaint().map(|text| format!("{name}: {text}")));
            run.add_stage(game, &playback.world);
            limit -= playback.world.tick;
            if playback.world.results.outcome != Outcome::Won || limit == 0 {
                break;
            }
        }
        Ok((run, complaint))
    }

    pub fn to_ron(&self) -> String {
        text::to_ron(self)
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.iter().flat_map(|held| std::iter::repeat_n(held.input(), held.ticks as usize))
    }

    /// Plays its first stage up to tick `limit`. `watch` sees each tick's result.
    pub fn play(&self, game: &Game, limit: u32, mut watch: impl FnMut(Input, &World)) -> Result<Playback, Error> {
        let mut world = World::new(game, &self.setup)?;
        let mut differs_at = None;
        let mut checks = self.checks.iter().flat_map(|line| line.as_bytes().as_chunks::<2>().0);
        for input in self.inputs() {
            if world.tick >= limit {
                return Ok(Playback { world, differs_at });
            }
            if !world.takes(input) {
                differs_at = differs_at.or(checks.next().map(|_| world.tick + 1));
                break;
            }
            world.step(game, input);
            watch(input, &world);
            if differs_at.is_none() && checks.next().is_some_and(|recorded| *recorded != check(&world)) {
                differs_at = Some(world.tick);
            }
        }
        let ends_otherwise = !self.hash.is_empty() && self.hash != format!("{:016x}", world.hash());
        Ok(Playback { differs_at: differs_at.or(ends_otherwise.then_some(world.tick)), world })
    }
}

impl Playback {
    /// What to tell the user, if the game has changed.
    pub fn complaint(&self) -> Option<String> {
        self.differs_at.map(|tick| {
            format!("The game has changed since this replay was recorded: tick {tick} is the first that differs.")
        })
    }
}

fn check(world: &World) -> [u8; 2] {
    let digits = STANDARD.as_str().as_bytes();
    let hash = world.hash() as usize;
    [digits[hash % 64], digits[hash / 64 % 64]]
}

impl Held {
    fn new(input: Input, ticks: usize) -> Self {
        Self {
            ticks: ticks as u32,
            buttons: Buttons::ALL.into_iter().filter(|button| input.buttons.has(*button)).collect(),
            direction: (input.direction.0.into(), input.direction.1.into()),
            click: input.click.map(|(x, y)| (x.into(), y.into())),
            shield: input.shield,
            switch: input.switch,
        }
    }

    fn input(&self) -> Input {
        Input {
            buttons: self.buttons.iter().copied().collect(),
            direction: (self.direction.0 as i8, self.direction.1 as i8),
            click: self.click.map(|(x, y)| (x as i16, y as i16)),
            shield: self.shield,
            switch: self.switch,
        }
    }
}
