//! The state of a running stage, and the order of one tick.

mod actor;
mod behaviour;
mod boss;
mod budget;
pub mod bullets;
mod cancel;
mod contact;
mod cue;
mod happenings;
mod hash;
mod items;
mod lasers;
mod mail;
mod player;
mod rehearsal;
mod results;
mod scope;
mod speech;
mod stage;
mod steps;
mod systems;
mod tick;

use curtain_shared::error::Error;

pub use actor::{Actor, ActorId, Bearing, Cast, Side};
pub use behaviour::{Bout, BoutPhase};
pub use boss::{BossBar, CardBar};
pub use budget::Cap;
pub use cue::{Cue, Effect, EffectKind, PlayedCard, Sound};
pub use items::{Item, ItemKind};
pub use lasers::Laser;
pub use player::{Phase, Player};
pub(crate) use rehearsal::Rehearsal;
pub use results::{Outcome, Results};
pub(crate) use stage::Version;
pub use stage::{ActiveGenerator, Scroll, StageState, Terrain};
pub use tick::Pace;

use crate::game::{Emitter, Game, Range, Reading, ShipId, SoundId, SpriteId, Stage, StageId};
use crate::math::{Rng, Time, Vec2, curve_through, vec2};
use crate::{Input, Setup, Switch};
use budget::Budget;
use bullets::Bullets;
use happenings::Subject;
use mail::Mail;
use scope::{Scope, Standing};
use steps::Threads;
use systems::{Scratch, Systems};

/// One moment of a stage. Cloning it is cheap, which gives rewinding, scrubbing and the bot's look-ahead.
///
/// A world belongs to the [`Game`] that it was made from: every method must be given that one.
#[derive(Clone)]
pub struct World {
    /// The ticks so far.
    pub tick: u32,
    /// The world's time so far, which falls behind the ticks in slow time.
    pub clock: Time,
    pub stage: StageId,
    pub difficulty: usize,
    pub scroll: Scroll,
    pub player: Player,
    /// What runs the ship's behaviour, and where the ship is.
    pub ship: Actor,
    /// Everything else that runs a class.
    pub actors: Cast,
    pub enemy_bullets: Bullets,
    pub ship_bullets: Bullets,
    pub lasers: Vec<Laser>,
    pub items: Vec<Item>,
    /// The project's variables, in their order.
    pub variables: Vec<f64>,
    pub results: Results,
    /// The real ticks of slow time that are left.
    pub slow_time: u32,
    /// How much time the last tick took for the world, and for the ship.
    pub pace: Pace,
    pub music: Option<SoundId>,
    /// What happened in the last tick.
    pub cues: Vec<Cue>,
    /// Recent explosions and sparks. They are only for the eye, and change nothing.
    pub effects: Vec<Effect>,
    speeches: Vec<speech::Speech>,
    threads: Threads,
    mail: Mail,
    seed: Rng,
    /// The number that the next actor gets.
    next_actor: u32,
    scratch: Scratch,
}

/// An emitter that can be seen.
#[derive(Clone, Copy, Debug)]
pub struct Barrel {
    pub sprite: SpriteId,
    /// From its actor's centre.
    pub offset: Vec2,
    /// The unit step that it fires along.
    pub direction: Vec2,
}

impl World {
    /// The world before the first tick. An error names what the setup asks for and the game lacks.
    pub fn new(game: &Game, setup: &Setup) -> Result<Self, Error> {
        let stage = choose("stage", &setup.stage, game.stages.iter().map(|stage| &stage.name))?;
        if game.stages.is_empty() {
            return Err(Error::invalid("The game has no stage."));
        }
        let stage = StageId::new(stage.unwrap_or(0));
        let ship = choose("ship", &setup.ship, game.ships.iter().map(|ship| &ship.name))?;
        let ship = ship.or_else(|| game.ships.iter().position(|ship| ship.unlocked)).map(ShipId::new);
        let difficulty =
            choose("difficulty", &setup.difficulty, game.project.settings.difficulties.iter())?.unwrap_or(0);

        let mut world = Self {
            tick: 0,
            clock: Time::ZERO,
            stage,
            difficulty,
            scroll: Scroll::new(&game.stages[stage], difficulty),
            player: Player::new(game, ship, setup),
            ship: Actor::before_launch(game, game.stages[stage].field.size),
            actors: Cast::default(),
            enemy_bullets: Bullets::default(),
            ship_bullets: Bullets::default(),
            lasers: Vec::new(),
            items: Vec::new(),
            variables: first_variables(game, setup)?,
            results: Results::at_start(setup),
            slow_time: 0,
            pace: Pace::FULL,
            music: game.stages[stage].music,
            cues: Vec::new(),
            effects: Vec::new(),
            speeches: Vec::new(),
            threads: Threads::default(),
            mail: Mail::default(),
            seed: Rng(setup.seed),
            next_actor: 1,
            scratch: Scratch::default(),
        };
        if let Some(start) = &setup.card {
            world.skip_to_card(game, start)?;
        }
        Systems::of(&mut world, game).flight().begin(setup.ship_at.map(Vec2::from));
        Ok(world)
    }

    /// Advances one tick, unless the stage is over.
    pub fn step(&mut self, game: &Game, input: Input) {
        self.cues.clear();
        if !self.takes(input) {
            return;
        }
        self.tick += 1;
        self.mail.deliver();

        let mut systems = Systems::of(self, game);
        systems.flight().take_input(input);
        systems.pass_time();
        systems.react_to_start();
        systems.waves().advance(input.switch == Some(Switch::SkipWait));
        systems.flight().fly(input);
        systems.move_enemy_bullets();
        systems.move_ship_bullets();
        systems.gain_charge();
        systems.run_ship();
        systems.behaviours().run_all();
        systems.retain_charge();
        systems.move_lasers();
        systems.move_items();
        systems.react();
        systems.crash();
        systems.meet_walls();
        systems.behaviours().settle_parts();
        systems.react_to_time();
        systems.waves().drop_loot();
        systems.remove_gone_actors();
        systems.waves().discard_generators();
        systems.pan();
        systems.finish_tick();
        self.queue_speeches(game);
    }

    pub fn is_over(&self) -> bool {
        self.results.outcome != Outcome::Unfinished
    }

    /// Whether this input would advance it. Once it is over, only a continue does, and only if it was lost.
    pub fn takes(&self, input: Input) -> bool {
        let is_lost = self.results.outcome == Outcome::Lost && self.player.ship.is_some();
        !self.is_over() || is_lost && input.switch == Some(Switch::Continue)
    }

    /// One more tick for the eye alone, after the stage has ended: bullets go, effects fade and the ship flies off.
    pub fn linger(&mut self, ended_at: u32) {
        const TICKS_BEFORE_LEAVING: u32 = 20;
        const ACCELERATION: f32 = 0.3;
        self.tick += 1;
        self.ship_bullets = Bullets::default();
        self.enemy_bullets = Bullets::default();
        self.effects.retain(|effect| self.tick - effect.born < effect.kind.duration());
        let rise = self.tick.saturating_sub(ended_at + TICKS_BEFORE_LEAVING) as f32 * ACCELERATION;
        self.ship.position.y -= rise;
        for part in self.actors.iter_mut().filter(|actor| actor.hull().is_ship()) {
            part.position.y -= rise;
        }
    }

    pub fn stage<'g>(&self, game: &'g Game) -> &'g Stage {
        &game.stages[self.stage]
    }

    /// What all of the run's random streams come from.
    pub(crate) fn seed(&self) -> Rng {
        self.seed
    }

    /// The size of the space that it is played in.
    pub fn field(&self) -> Vec2 {
        self.ship.field()
    }

    /// The actors that are against the ship.
    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(|actor| actor.is_enemy())
    }

    pub fn ship_position(&self) -> Vec2 {
        self.ship.position
    }

    /// Roughly the bytes that a clone of it takes.
    pub fn memory(&self) -> usize {
        let lists = size_of_val(&*self.actors)
            + size_of_val(&*self.items)
            + size_of_val(&*self.effects)
            + size_of_val(&*self.scroll.active);
        let bullets = self.enemy_bullets.memory() + self.ship_bullets.memory() + self.threads.memory();
        size_of::<Self>() + bullets + 2 * lists
    }

    /// How an actor's emitter looked a part of a tick ago, if it has a sprite.
    pub fn barrel(&self, game: &Game, actor: &Actor, emitter: &Emitter, ago: f32) -> Option<Barrel> {
        self.peek(game, actor, |scope| {
            let sprite = scope.choose(emitter.sprite)?;
            let (offset, direction) = behaviour::barrel(scope, emitter, self.actors.as_others(), ago);
            Some(Barrel { sprite, offset, direction })
        })
    }

    /// Points along the path that an actor is following, as that lies in the field now.
    pub fn path_of(&self, game: &Game, actor: &Actor) -> Vec<Vec2> {
        let Some(path) = actor.path(game) else { return Vec::new() };
        let shift = actor.formation() + vec2(0.0, if actor.ground { actor.motion.on_path.ground_y } else { 0.0 });
        let points: Vec<_> = self.peek(game, actor, |scope| {
            (0..scope.path_length(path)).map(|index| scope.path_points::<1>(path, index)[0]).collect()
        });
        let curve = curve_through(&points, actor.recipe(game).manners(path));
        curve.map(|(_, at)| actor.flip.point(at, actor.field()) + shift).collect()
    }

    /// What the formulas of an element of the HUD give now, by its place among the elements.
    pub fn reading(&self, game: &Game, element: usize) -> Option<Reading<f64>> {
        let formulas = game.hud.get(element)?;
        Some(self.peek(game, &self.ship, |scope| Reading {
            visible: scope.exact(formulas.visible),
            value: scope.exact(formulas.value),
            full: scope.exact(formulas.full),
        }))
    }

    /// Reads an actor's numbers, without the world noticing.
    fn peek<T>(&self, game: &Game, actor: &Actor, read: impl FnOnce(&mut Scope) -> T) -> T {
        let ship = self.player.status(&self.ship);
        let mut rng = actor.rng;
        let subject = &Subject::at(ship.position);
        let standing = Standing {
            variables: &self.variables,
            results: &self.results,
            subject,
            clock: self.clock,
            slow_time: self.slow_time,
        };
        read(&mut Scope::new(game, &ship, standing, &mut Budget::default(), actor, &mut rng))
    }
}

fn first_variables(game: &Game, setup: &Setup) -> Result<Vec<f64>, Error> {
    let declared = &game.project.settings.variables;
    for name in setup.variables.keys() {
        choose("variable", name, declared.keys())?;
    }
    let first = declared.iter().take(curtain_shared::limits::VARIABLES).map(|(name, variable)| {
        Range::from(variable.range()).limit(setup.variables.get(name).copied().unwrap_or(variable.initial))
    });
    Ok(first.collect())
}

/// The index of a name, or `None` for an empty one.
fn choose<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a String> + Clone) -> Result<Option<usize>, Error> {
    if name.is_empty() {
        return Ok(None);
    }
    match known.clone().position(|known| known == name) {
        Some(index) => Ok(Some(index)),
        None => Err(Error::no_such(what, name, known.map(String::as_str))),
    }
}
