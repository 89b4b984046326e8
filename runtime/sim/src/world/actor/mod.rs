//! Whatever runs a class: enemies, bombs and the ship.

mod bearing;
mod body;
mod cast;
mod health;
mod joint;
mod values;

use std::sync::Arc;

pub use bearing::Bearing;
pub use cast::Cast;
pub(super) use cast::{Newcomer, Others};
pub use health::Health;
pub(super) use joint::Hold;
pub use joint::{Fittings, Joint};
pub(crate) use values::Spawning;
pub(super) use values::{Stored, Values};

use super::behaviour::{Bout, Guns, Motion};
use super::bullets::Source;
use super::scope::Scope;
use super::tick::Tick;
use crate::game::{
    Class, ClassId, EventId, Game, Mover, OnceTransitions, Recipe, RecipeId, Slot, SpriteId, State, StateId,
};
use crate::math::{Flip, Rng, Shape, Time, Vec2, vec2};

#[derive(Clone)]
pub struct Actor {
    pub id: ActorId,
    pub side: Side,
    pub position: Vec2,
    /// Where it was a tick ago.
    pub previous: Vec2,
    pub flip: Flip,
    /// `None` until it first turns, so that an upright actor costs nothing.
    pub bearing: Option<Bearing>,
    /// It stands on the map, and rides with it.
    pub ground: bool,
    pub kin: Kin,
    /// It is a part, and rides on its parent.
    pub joint: Option<Joint>,
    pub parts: Fittings,
    pub machine: Machine,
    pub bout: Option<Bout>,
    pub life: Life,
    pub health: Health,
    pub traits: Traits,
    pub look: Look,
    /// See [`Self::measure_body`].
    extent: Option<Vec2>,
    pub(super) memory: Memory,
    pub(super) motion: Motion,
    pub(super) guns: Guns,
    pub(super) rng: Rng,
}

/// The ship's come first, and the others in the order of their birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ActorId {
    /// The ship's behaviour starts afresh with each life, as a new actor.
    Ship(u32),
    Spawned(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Enemy,
    Ship,
}

#[derive(Clone, Copy, Default)]
pub struct Kin {
    /// The event that it holds: its own generator, or its summoner's.
    pub generator: Option<EventId>,
    pub parent: Option<ActorId>,
    /// How many of those that it summoned are there.
    pub(super) children: u32,
    /// How far from its parent it was summoned, as if that were upright. `None` for a part.
    pub(super) summoned_at: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub struct Machine {
    pub class: ClassId,
    pub state: StateId,
    pub state_time: Time,
    pub age: Time,
    pub(super) used_up: OnceTransitions,
}

#[derive(Clone, Copy, Default)]
pub struct Life {
    /// It has had its first turn.
    pub(super) started: bool,
    /// Its sprite has overlapped the playfield.
    pub seen: bool,
    pub dying: bool,
    /// It is removed at the end of this tick.
    pub(super) gone: bool,
    pub(super) touching_ship: bool,
}

/// The common parameters that the game itself reads.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub boss: bool,
    pub harmless: bool,
    pub stays: bool,
    pub armoured: bool,
    pub decoration: bool,
    pub score: f32,
    pub kill_score: f32,
    pub touch_damage: f32,
    pub zone_radius: f32,
    hitbox: Option<Shape>,
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub sprite: Option<SpriteId>,
    /// Half of its sprite's size.
    pub half: Vec2,
    /// The way that it faces while it is upright: down for an enemy, and up for what the ship brings.
    pub front: Vec2,
    /// How far it leans into a sideways move, from -1 to 1.
    pub bank: f32,
    pub frame: usize,
    pub(super) animation_ended: bool,
    /// The state's time before which the frame cannot change.
    pub(super) steady_until: Time,
    /// What a Look step has given it, until the state ends.
    pub(super) given_sprite: Option<SpriteId>,
    pub(super) given_hitbox: Option<Shape>,
}

#[derive(Clone)]
pub(super) struct Memory {
    /// Snapshots share these, as they never change.
    pub values: Arc<Values>,
    pub variables: Vec<f64>,
    /// Some bullet's steps may read it after it is gone.
    pub is_needed: bool,
}

/// All that sets a new actor apart.
#[derive(Clone, Copy)]
pub(crate) struct Birth {
    pub recipe: RecipeId,
    pub spawning: Spawning,
    pub rng: Rng,
    pub kin: Kin,
    pub side: Side,
    pub ground: bool,
}

impl ActorId {
    /// Whether both are the same actor, or both the ship in any of its lives.
    pub fn is(self, other: Self) -> bool {
        self == other || self.is_ship() && other.is_ship()
    }

    /// A shorter form, in which all the ship's lives are alike.
    pub(super) fn number(self) -> u32 {
        if let Self::Spawned(number) = self { number } else { 0 }
    }

    pub fn is_ship(self) -> bool {
        matches!(self, Self::Ship(_))
    }
}

impl Birth {
    /// Of something on the ship's side that no generator has.
    pub(super) fn for_player(tick: &Tick, recipe: RecipeId, at: Vec2, rng: Rng) -> Self {
        let spawning = Spawning { at, count: 1, difficulty: tick.difficulty, ..Spawning::default() };
        Self { recipe, spawning, rng, kin: Kin::default(), side: Side::Ship, ground: false }
    }
}

impl Actor {
    /// Stands in for the ship until its first life begins.
    pub(super) fn before_launch(game: &Game, field: Vec2) -> Self {
        let spawning = Spawning { at: field * 0.5, ..Spawning::default() };
        let birth = Birth {
            recipe: RecipeId::new(0),
            spawning,
            rng: Rng(0),
            kin: Kin::default(),
            side: Side::Ship,
            ground: false,
        };
        Self::unfinished(game, field, ActorId::Ship(0), &birth, Spare::default()).0
    }

    fn new(tick: &mut Tick, id: ActorId, birth: &Birth, spare: Spare) -> Self {
        let (mut actor, work) = Self::unfinished(tick.game, tick.stage.field.size, id, birth, spare);
        tick.budget.spend(work / 4);
        let common = &tick.game.common;
        let hp = actor.evaluate(tick, |scope| scope.get(common.hp));
        actor.health.fill(hp);
        actor.traits = actor.evaluate(tick, Traits::of);
        actor.measure_body(tick.game);
        actor
    }

    /// One that still lacks its health and its traits, with the work that it took.
    fn unfinished(game: &Game, field: Vec2, id: ActorId, birth: &Birth, spare: Spare) -> (Self, usize) {
        let Spare { mut values, mut variables, guns } = spare;
        let recipe = &game.recipes[birth.recipe];
        let class = &game.classes[recipe.class];
        let mut rng = birth.rng;
        let mut spawning = birth.spawning;
        if birth.ground && game.follows_own_path(recipe) {
            // On the map, a path counts from the generator's row, whenever that has come into view.
            spawning.at.y = 0.0;
        }
        // Memory that a snapshot still holds is left to it.
        let work = Arc::make_mut(&mut values).work_out(game, field, birth.recipe, spawning, &mut rng);
        variables.clone_from(&class.variables);
        let at = birth.spawning.at + birth.spawning.formation;
        let machine = Machine {
            class: recipe.class,
            state: class.start,
            state_time: Time::ZERO,
            age: Time::ZERO,
            used_up: OnceTransitions::NONE,
        };
        let actor = Self {
            id,
            side: birth.side,
            position: at,
            previous: at,
            flip: birth.spawning.flip,
            bearing: None,
            ground: birth.ground,
            kin: birth.kin,
            joint: None,
            parts: Fittings::default(),
            machine,
            bout: None,
            life: Life::default(),
            health: Health::default(),
            traits: Traits::default(),
            look: Look {
                sprite: recipe.sprite,
                half: game.sprite_size(recipe.sprite) * 0.5,
                front: vec2(0.0, if birth.side == Side::Enemy { 1.0 } else { -1.0 }),
                ..Look::default()
            },
            extent: None,
            memory: Memory { values, variables, is_needed: false },
            motion: Motion::starting_at(at, birth.spawning.at.y),
            guns,
            rng,
        };
        (actor, work)
    }

    pub fn class<'g>(&self, game: &'g Game) -> &'g Class {
        &game.classes[self.machine.class]
    }

    pub fn state<'g>(&self, game: &'g Game) -> &'g State {
        &self.class(game).states[self.machine.state]
    }

    pub fn recipe<'g>(&self, game: &'g Game) -> &'g Recipe {
        &game.recipes[self.memory.values.recipe]
    }

    /// How far it has come in the last tick.
    pub fn velocity(&self) -> Vec2 {
        self.position - self.previous
    }

    /// Its place in its wave's formation.
    pub fn formation(&self) -> Vec2 {
        self.memory.values.spawning.formation
    }

    /// The parameter with the path that it is following.
    pub fn path(&self, game: &Game) -> Option<Slot> {
        let path = match self.state(game).mover {
            _ if self.motion.is_flying_in => game.common.path,
            Mover::Path { path, .. } => path?,
            _ => return None,
        };
        if self.ground && !self.recipe(game).has_own_path(path) { None } else { Some(path) }
    }

    /// The size of the space that it plays in.
    #[inline]
    pub fn field(&self) -> Vec2 {
        self.memory.values.field
    }

    /// Whether its sprite overlaps the field, of which a panning view shows only a part.
    pub fn is_on_screen(&self) -> bool {
        let middle = self.field() * 0.5;
        let from_centre = (self.position - middle).abs() - self.look.half;
        from_centre.x <= middle.x && from_centre.y <= middle.y
    }

    pub fn is_enemy(&self) -> bool {
        self.side == Side::Enemy && !self.life.gone && !self.is_wreck()
    }

    /// Who is to blame for a crash with it.
    pub fn as_source(&self) -> Source {
        Source { generator: self.kin.generator, ..Source::default() }
    }

    /// Whether the ship's side can hit it.
    pub(super) fn is_target(&self) -> bool {
        self.is_enemy() && self.health.hp > 0.0 && self.life.started
    }

    /// An enemy counts once, however many parts it has.
    pub(super) fn counts_in_results(&self) -> bool {
        self.side == Side::Enemy && !self.traits.decoration && self.joint.is_none()
    }

    /// Works out some of its numbers, with its own random stream.
    #[inline]
    pub(super) fn evaluate<T>(&mut self, tick: &mut Tick, work: impl FnOnce(&mut Scope) -> T) -> T {
        let mut rng = self.rng;
        let result = work(&mut tick.scope(self, &mut rng));
        self.rng = rng;
        result
    }

    /// Works out its traits anew, if any of them may have changed. Only whether it is a boss is settled as it spawns.
    pub(super) fn refresh_traits(&mut self, tick: &mut Tick) {
        if self.memory.values.has_live_params {
            self.traits = Traits { boss: self.traits.boss, ..self.evaluate(tick, Traits::of) };
            self.measure_body(tick.game);
        }
    }

    fn into_spare(self) -> Spare {
        Spare { values: self.memory.values, variables: self.memory.variables, guns: self.guns.emptied() }
    }
}

/// The memory of an actor that is gone, for the next one to use.
#[derive(Default)]
struct Spare {
    values: Arc<Values>,
    variables: Vec<f64>,
    guns: Guns,
}

impl Traits {
    fn of(scope: &mut Scope) -> Self {
        let common = &scope.game.common;
        let half = vec2(scope.get(common.hitbox_w), scope.get(common.hitbox_h)) * 0.5;
        let hitbox =
            if scope.is_on(common.hitbox_round) { Shape::circle(half.x) } else { Shape { half, ..Shape::default() } };
        let has_area = hitbox.extent().x > 0.0 && hitbox.extent().y > 0.0;
        Self {
            boss: scope.is_on(common.boss),
            harmless: scope.is_on(common.harmless),
            stays: scope.is_on(common.stays),
            armoured: scope.is_on(common.armoured),
            decoration: scope.is_on(common.decoration),
            score: scope.get(common.score),
            kill_score: scope.get(common.kill_score),
            touch_damage: scope.get(common.touch_damage),
            zone_radius: scope.get(common.zone_radius),
            hitbox: has_area.then_some(hitbox),
        }
    }
}
