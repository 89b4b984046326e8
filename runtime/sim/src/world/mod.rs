//! The state of a running stage, and the order of one tick.

mod actor;
mod boss;
pub mod bullets;
mod charge;
mod contact;
mod cue;
mod emit;
mod hash;
mod items;
mod lasers;
mod machine;
mod movers;
mod results;
mod scroll;
mod ship;
mod targets;

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::problem::did_you_mean;

pub use actor::{Actor, Side};
pub use boss::BossBar;
pub use cue::{Cap, Cue, Effect, EffectKind, Sound};
pub use items::{Item, ItemKind};
pub use lasers::Laser;
pub use results::{Outcome, Results};
pub use scroll::{ActiveGenerator, Scroll, StageState};
pub use ship::{Phase, Ship};

use crate::game::{Game, Stage};
use crate::math::{Millis, Rng, TICK, millis};
use crate::{Input, Setup};
use bullets::Bullets;

/// One moment of a stage. Cloning it is cheap, which gives rewinding, scrubbing and the bot's look-ahead.
///
/// A world belongs to the [`Game`] that it was made from: every method must be given that one.
#[derive(Clone)]
pub struct World {
    /// The ticks so far.
    pub tick: u32,
    pub stage: usize,
    pub difficulty: usize,
    pub scroll: Scroll,
    pub ship: Ship,
    /// The ship, then everything else that runs a class, in the order of their ids.
    pub actors: Vec<Actor>,
    pub enemy_bullets: Bullets,
    pub ship_bullets: Bullets,
    pub lasers: Vec<Laser>,
    pub items: Vec<Item>,
    pub results: Results,
    /// The real ticks of slow time that are left.
    pub slow_time: u32,
    /// How much time the last tick took for the world, and for the ship.
    pub pace: Pace,
    pub music: Option<usize>,
    /// What happened in the last tick.
    pub cues: Vec<Cue>,
    /// Recent explosions and sparks. They are only for the eye, and change nothing.
    pub effects: Vec<Effect>,
    seed: Rng,
    next_id: u32,
    /// Counts up to [`limits::WORK_PER_TICK`].
    work: u32,
    scratch: Scratch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub world: Millis,
    pub ship: Millis,
}

/// Memory that ticks reuse. It holds nothing between them, so a clone starts without it.
#[derive(Default)]
struct Scratch {
    spare_values: Vec<std::sync::Arc<crate::game::Values>>,
    flagged: Vec<bullets::Flagged>,
    targets: targets::Targets,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// The world before the first tick. An error names what the setup asks for and the game lacks.
    pub fn new(game: &Game, setup: &Setup) -> Result<Self, Error> {
        let stage = choose("stage", &setup.stage, game.stages.iter().map(|stage| &stage.name))?;
        let stage =
            stage.or((!game.stages.is_empty()).then_some(0)).ok_or_else(|| Error::invalid("The game has no stage."))?;
        let ship = choose("ship", &setup.ship, game.ships.iter().map(|ship| &ship.name))?;
        let ship = ship.or_else(|| game.ships.iter().position(|ship| ship.unlocked));
        let difficulty =
            choose("difficulty", &setup.difficulty, game.project.settings.difficulties.iter())?.unwrap_or(0);

        let mut world = Self {
            tick: 0,
            stage,
            difficulty,
            scroll: Scroll::new(game, &game.stages[stage], difficulty),
            ship: Ship::new(game, ship, setup),
            actors: Vec::new(),
            enemy_bullets: Bullets::default(),
            ship_bullets: Bullets::default(),
            lasers: Vec::new(),
            items: Vec::new(),
            results: Results::at_start(setup),
            slow_time: 0,
            pace: Pace { world: TICK, ship: TICK },
            music: game.stages[stage].music,
            cues: Vec::new(),
            effects: Vec::new(),
            seed: Rng(setup.seed),
            next_id: 0,
            work: 0,
            scratch: Scratch::default(),
        };
        world.launch_ship(game);
        Ok(world)
    }

    /// Advances one tick, unless the stage is over.
    pub fn step(&mut self, game: &Game, input: Input) {
        self.cues.clear();
        if self.is_over() {
            return;
        }
        self.tick += 1;
        self.work = 0;
        self.take_input(game, input);
        self.set_pace(game);
        self.advance_stage(game, input.switch == Some(crate::Switch::SkipWait));
        self.move_ship(game, input);
        self.move_enemy_bullets(game);
        self.move_ship_bullets(game);
        self.gain_charge(game);
        self.run_actors(game);
        self.retain_charge(game);
        self.move_lasers(game);
        self.move_items(game);
        self.crash(game);
        self.remove_gone_actors();
        self.discard_generators();
        self.finish_tick();
    }

    pub fn is_over(&self) -> bool {
        self.results.outcome != Outcome::Unfinished
    }

    pub fn stage<'g>(&self, game: &'g Game) -> &'g Stage {
        &game.stages[self.stage]
    }

    /// The actors that are against the ship.
    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.actors[1..].iter().filter(|actor| actor.side == Side::Enemy && !actor.gone)
    }

    fn set_pace(&mut self, game: &Game) {
        self.pace = Pace { world: TICK, ship: TICK };
        if self.slow_time > 0 {
            self.slow_time -= 1;
            let slow = &game.project.settings.slow_time;
            let scale = |scale: f64| millis(scale as f32).clamp(1, 4 * TICK);
            self.pace =
                Pace { world: scale(slow.world_scale).min(TICK), ship: scale(slow.world_scale * slow.ship_scale) };
        }
    }

    /// Counts work towards the tick's limit, and says whether it may be done.
    fn afford(&mut self, work: u32) -> bool {
        self.work = self.work.saturating_add(work);
        self.within(self.work <= limits::WORK_PER_TICK, Cap::Work)
    }

    /// Passes on whether something fits under a cap, and reports the cap if not.
    fn within(&mut self, fits: bool, cap: Cap) -> bool {
        if !fits && !self.results.caps.contains(&cap) {
            self.results.caps.push(cap);
        }
        fits
    }
}

/// The index of a name, or `None` for an empty one.
fn choose<'a>(
    what: &str,
    name: &str,
    mut known: impl Iterator<Item = &'a String> + Clone,
) -> Result<Option<usize>, Error> {
    if name.is_empty() {
        return Ok(None);
    }
    let all = known.clone().map(String::as_str);
    let missing = || Error::unknown_name(format!("There is no {what} {name:?}{}", did_you_mean(name, all)));
    known.position(|known| known == name).map(Some).ok_or_else(missing)
}
