//! Classes: the state machines that enemies, bombs and ships all run on.

use std::ops::RangeInclusive;

use super::{Action, Attachment, Card, Condition, Emitter, Facing, Map, Mover, Num, PatternUse, Point, Value};
use crate::limits::MAGNITUDE;
use crate::reflect::model;

/// A kind of enemy, bomb or ship, as a state machine with parameters.
#[model]
pub struct Class {
    /// The class that this one builds on. A class that takes a built-in's name may still extend that built-in.
    #[field(refers = Class, inherits, group = NotForShips)]
    pub extends: String,
    /// What it does, for the palette.
    #[field(multiline, label = "Description", group = NotForShips)]
    pub help: String,
    /// Where the editor offers it.
    #[field(group = NotForShips)]
    pub role: Role,
    /// The parameters that it adds. Formulas read them by name, and sprites, sounds and classes as `$name`.
    #[field(label = "Parameters", defines = Parameter, new_names = &["value"], group = Declarations)]
    pub params: Map<Param>,
    /// Its own values for common and inherited parameters.
    #[field(keys = Parameter, group = Values)]
    pub values: Map<Value>,
    /// Numbers for its actions and steps to set, besides the inherited ones. Each enemy has its own.
    #[field(defines = Variable, new_names = &["counter"], group = Declarations)]
    pub variables: Map<Variable>,
    /// The state that it begins in. Without one, that is the inherited one, or the first.
    #[field(refers = State, empty = "automatic")]
    pub start: String,
    /// A state to die slowly in, unable to hurt or be hurt, until a Die action. Without one it explodes at once.
    #[field(refers = State, group = NotForShips)]
    pub dying: String,
    /// Emitters that fire in every state, besides the inherited ones.
    #[field(group = AnyState)]
    pub emitters: Vec<Emitter>,
    /// Patterns that run in every state, besides the inherited ones.
    #[field(group = AnyState)]
    pub patterns: Vec<PatternUse>,
    /// Transitions that are tried in every state, before the inherited ones and the state's own.
    #[field(group = AnyState)]
    pub any_state: Vec<Transition>,
    /// Actions for when it is destroyed, besides the inherited ones.
    #[field(group = AnyState)]
    pub on_death: Vec<Action>,
    /// Its states. One with an inherited state's name replaces that state.
    #[field(defines = State, group = Elsewhere)]
    pub states: Map<State>,
    /// The pods, turrets, armour or options that it carries. One with an inherited part's name replaces that part.
    #[field(defines = Part, group = Elsewhere)]
    pub parts: Map<Attachment>,
}

/// Where the editor offers a class.
#[model]
#[derive(Copy, Eq)]
pub enum Role {
    /// In the palette, for generators.
    Enemy,
    /// In the palette, for generators on the ground. So is every class that builds on it.
    Ground,
    /// For other classes to carry, summon or extend.
    Part,
    /// As a ship's bomb.
    Bomb,
}

/// A value that generators and other classes can override.
#[model]
pub struct Param {
    /// What sort of value it is.
    pub kind: ParamKind,
    /// Its value where nothing overrides it.
    #[field(always)]
    pub default: Value,
    /// The least that a number may be.
    pub min: Option<f64>,
    /// The most that a number may be.
    pub max: Option<f64>,
    /// It counts something, so forms and sweeps keep it to whole numbers.
    #[field(label = "Whole number")]
    pub whole: bool,
    /// Shown after the number.
    pub unit: String,
    /// What forms call it, where its name does not say enough.
    pub label: String,
    /// Shown as its tooltip.
    pub help: String,
    /// It is a direction in degrees, and gets a handle to turn.
    #[field(rare)]
    pub direction: bool,
    /// Forms show it under More parameters until it is overridden.
    #[field(rare)]
    pub rare: bool,
}

/// A number that changes during play. Formulas read it by its name.
#[model]
pub struct Variable {
    /// What it starts as.
    pub initial: f64,
    /// The least that it can be set to.
    pub min: Option<f64>,
    /// The most that it can be set to.
    pub max: Option<f64>,
    /// When it goes back to what it starts as.
    #[field(group = OfGame)]
    pub lasts: Lasts,
    /// What it is for.
    pub help: String,
}

/// How long one of the game's variables keeps its value.
#[model]
#[derive(Copy, Eq)]
pub enum Lasts {
    /// Each stage starts it afresh.
    Stage,
    /// Each of the ship's lives starts it afresh. An arcade run carries it from one stage to the next.
    Life,
    /// Only a new run starts it afresh.
    Run,
}

/// What sort of value a parameter is.
#[model]
#[derive(Copy, Eq)]
pub enum ParamKind {
    /// A number or a formula.
    Number,
    /// On or off, which formulas read as 1 or 0.
    Flag,
    /// Four or more points for a Path mover.
    Path,
    /// A sprite's name.
    Sprite,
    /// A sound's path.
    Sound,
    /// A class's name.
    Class,
}

/// One way of looking, moving and shooting.
#[model]
pub struct State {
    /// Makes it a boss card, with health, a time limit and a bonus of its own.
    #[field(rare, group = NotForShips)]
    pub card: Option<Card>,
    /// How it moves. The player moves a ship, whatever this says.
    #[field(name = "move", label = "Movement")]
    pub mover: Mover,
    /// How it turns.
    #[field(name = "face", label = "Facing")]
    pub facing: Facing,
    /// Actions that run when the state begins.
    #[field(label = "On entry")]
    pub enter: Vec<Action>,
    /// What fires during the state.
    #[field(group = Firing)]
    pub emitters: Vec<Emitter>,
    /// The patterns that start with the state, side by side, and end with it.
    #[field(group = Firing)]
    pub patterns: Vec<PatternUse>,
    /// The ways out. Each tick, the first that holds is taken.
    #[field(label = "Transitions")]
    pub on: Vec<Transition>,
    /// Its animation. Without frames it shows the `sprite` parameter.
    pub frames: Vec<Frame>,
    /// The animation stays on its last frame instead of looping.
    #[field(rare)]
    pub hold_last_frame: bool,
    /// The boss bar counts down to this state's first After transition.
    #[field(rare)]
    pub countdown: bool,
    /// Where it sits in the editor's graph.
    #[field(label = "Graph position", unit = "px", rare, group = Elsewhere)]
    pub at: Option<Point>,
}

/// A step that is taken when its condition holds.
#[model]
pub struct Transition {
    /// The condition.
    #[field(always)]
    pub when: Condition,
    /// The state to enter. Without one, it only runs its actions.
    #[field(refers = State, label = "Go to", empty = "stay")]
    pub go: String,
    /// The charge that a ship must have, and then spends. At 0 it needs and spends none.
    #[field(max = 1_000_000, unit = "points", rare)]
    pub cost: u32,
    /// It is taken at most once in an enemy's life.
    #[field(rare)]
    pub once: bool,
    /// What happens as it is taken.
    pub actions: Vec<Action>,
}

/// One step of a state's animation.
#[model]
pub struct Frame {
    /// What it shows.
    #[field(default = "$sprite", refers = Sprite)]
    pub sprite: String,
    /// How long it lasts.
    #[field(default = 8, min = 1, unit = "ticks")]
    pub wait: Num,
    /// Its body, in place of the usual hitbox. With an empty list nothing touches it.
    pub body: Option<Vec<Hitbox>>,
}

/// A shape that can be hit, placed from the sprite's centre.
#[model]
#[derive(Copy)]
pub enum Hitbox {
    /// A circle.
    Circle {
        /// Its centre.
        #[field(unit = "px", min = -4096, max = 4096, handle = Offset)]
        at: Point,
        /// Its radius.
        #[field(default = 3.0, min = 0, max = 4096, unit = "px", always, handle = Radius)]
        radius: f64,
    },
    /// A box, which is upright until its owner turns.
    Box {
        /// Its centre.
        #[field(unit = "px", min = -4096, max = 4096, handle = Offset)]
        at: Point,
        /// Its width and height.
        #[field(default = (24.0, 24.0), min = 0, max = 8192, unit = "px", always, handle = Size)]
        size: Point,
    },
}

impl Param {
    /// What forms call the parameter of this name.
    pub fn label(&self, name: &str) -> String {
        if self.label.is_empty() { crate::reflect::words(name) } else { self.label.clone() }
    }

    pub fn range(&self) -> RangeInclusive<f64> {
        range(self.min, self.max)
    }
}

impl Variable {
    pub fn range(&self) -> RangeInclusive<f64> {
        range(self.min, self.max)
    }
}

fn range(min: Option<f64>, max: Option<f64>) -> RangeInclusive<f64> {
    min.unwrap_or(-MAGNITUDE)..=max.unwrap_or(MAGNITUDE)
}

impl ParamKind {
    /// Whether formulas can read it.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::Flag)
    }

    /// What a value of this kind names, if it is a name.
    pub fn refers(self) -> Option<crate::reflect::Refers> {
        use crate::reflect::Refers;
        match self {
            Self::Sprite => Some(Refers::Sprite),
            Self::Sound => Some(Refers::Sound),
            Self::Class => Some(Refers::Class),
            Self::Number | Self::Flag | Self::Path => None,
        }
    }

    pub fn accepts(self, value: &Value) -> bool {
        match value {
            Value::Number(_) => self == Self::Number,
            Value::Flag(_) => self == Self::Flag,
            Value::Path(_) => self == Self::Path,
            Value::Text(_) => self != Self::Path,
        }
    }
}
