//! Patterns: the steps that enemies, ships, bombs and bullets all run.

use super::{Audience, Bullet, Button, Flag, Laser, Map, Num, Param, Spread, Value, Variable};
use crate::reflect::model;

/// Steps with a name, for any state, bullet or other pattern to run.
#[model]
pub struct Pattern {
    /// What it looks like, for the gallery.
    #[field(multiline, label = "Description")]
    pub help: String,
    /// It is only for other patterns to call, so the gallery leaves it out.
    #[field(label = "Helper", rare)]
    pub is_helper: bool,
    /// What each use of it can change. It can also read the common parameters of whoever runs it.
    #[field(label = "Parameters", defines = Parameter, new_names = &["value"], group = Declarations)]
    pub params: Map<Param>,
    /// Numbers for its steps to set. Each run has its own, and a bullet gets a copy of them as it is fired.
    #[field(defines = Variable, new_names = &["counter"], group = Declarations)]
    pub variables: Map<Variable>,
    /// What it does, in order.
    #[field(always, group = Elsewhere)]
    pub steps: Vec<PatternStep>,
}

/// A pattern that an enemy, a ship or a bomb runs.
#[model]
pub struct PatternUse {
    /// What it runs.
    #[field(default = "spiral", refers = Pattern, always)]
    pub pattern: String,
    /// Parameters of the pattern that are different here.
    #[field(overrides = pattern)]
    pub overrides: Map<Value>,
    /// Once it has ended, it starts again after this long.
    #[field(min = 0, unit = "ticks", label = "Again after", rare)]
    pub again: Option<Num>,
    /// It fires from this far right of the sprite's centre.
    #[field(unit = "px", label = "Offset x", rare, handle = OffsetX)]
    pub x: Num,
    /// It fires from this far below the sprite's centre.
    #[field(unit = "px", label = "Offset y", rare, handle = OffsetY)]
    pub y: Num,
    /// The steps only fire: they do not move whoever runs them, and Vanish ends the pattern instead.
    #[field(label = "Hold still", rare)]
    pub still: bool,
    /// It goes on only while the player holds this button.
    #[field(rare)]
    pub button: Option<Button>,
}

/// One thing that a pattern or a bullet does. Only the steps that wait take time.
#[model]
pub enum PatternStep {
    /// Fires a volley.
    Fire(Box<Volley>),
    /// Lets time pass. A ship's Rate rank divides it.
    #[field(default = 30, min = 0, unit = "ticks")]
    Wait(Num),
    /// Runs steps again and again.
    Repeat {
        /// How often. Without it, for ever, and a round without a wait then takes a tick.
        #[field(min = 0, whole)]
        times: Option<Num>,
        /// One round.
        #[field(always)]
        steps: Vec<PatternStep>,
    },
    /// Runs these steps side by side, and goes on once all have ended.
    Together(Vec<PatternStep>),
    /// Runs these steps in order, as one of those that run side by side.
    Sequence(Vec<PatternStep>),
    /// Runs some steps or others.
    If {
        /// What decides.
        #[field(default = "loop.number % 2 == 0", always)]
        test: Flag,
        /// For when it holds.
        #[field(always)]
        then: Vec<PatternStep>,
        /// For when it does not.
        otherwise: Vec<PatternStep>,
    },
    /// Runs another pattern to its end.
    Call {
        /// What it runs.
        #[field(default = "spiral", refers = Pattern, always)]
        pattern: String,
        /// Parameters of that pattern that are different here. They are worked out as the call begins.
        #[field(overrides = pattern)]
        overrides: Map<Value>,
    },
    /// Changes a variable, `last.direction` or `last.speed`.
    Set {
        /// What changes.
        #[field(refers = Variable, always)]
        variable: String,
        /// Its new value.
        #[field(always)]
        to: Num,
    },
    /// Begins to turn to a direction, the short way round. A half turn passes through up.
    Turn {
        /// What the angle is added to.
        from: Heading,
        /// 0 is right and 90 down. Positive is clockwise.
        #[field(unit = "°")]
        angle: Num,
        /// How long the turn takes.
        #[field(default = 30, min = 0, unit = "ticks")]
        over: Num,
    },
    /// Begins to turn at a steady rate.
    Curve {
        /// How sharply. Positive is clockwise.
        #[field(default = 2, unit = "°/tick", always)]
        turn: Num,
        /// For how long.
        #[field(default = 30, min = 0, unit = "ticks")]
        over: Num,
    },
    /// Begins to change to a speed.
    Speed {
        /// What the speed is added to.
        from: Pacing,
        /// The speed in the end.
        #[field(unit = "px/tick", always)]
        to: Num,
        /// How long the change takes.
        #[field(default = 30, min = 0, unit = "ticks")]
        over: Num,
    },
    /// Begins to gain speed at a steady rate.
    Accelerate {
        /// The speed that it gains each tick, or loses if negative.
        #[field(default = 0.1, unit = "px/tick²", always)]
        gain: Num,
        /// For how long.
        #[field(default = 30, min = 0, unit = "ticks")]
        over: Num,
    },
    /// Begins to change its drift: a second motion, such as wind or gravity, that is added to its own.
    Drift {
        /// The drift to the right in the end. Without it, that stays as it is.
        #[field(unit = "px/tick")]
        x: Option<Num>,
        /// The drift downwards in the end. Without it, that stays as it is.
        #[field(unit = "px/tick")]
        y: Option<Num>,
        /// How long the change takes.
        #[field(default = 30, min = 0, unit = "ticks")]
        over: Num,
    },
    /// Changes how it looks. An enemy keeps that until its state ends.
    Look {
        /// The new sprite.
        #[field(refers = Sprite, empty = "unchanged")]
        sprite: String,
        /// The new radius of the part that hits.
        #[field(min = 0, max = 512, unit = "px")]
        radius: Option<Num>,
    },
    /// Waits until this holds.
    #[field(default = "ship.distance < 100")]
    WaitUntil(Flag),
    /// Waits for a signal. A bullet hears what its enemy does, and what that enemy sends to its children.
    #[field(default = "signal", refers = Signal)]
    WaitFor(String),
    /// Goes on in the next tick, unless a wait has just ended, and takes that tick out of the next wait.
    Yield,
    /// Sends a signal from the enemy, which is heard in the next tick.
    Signal {
        /// Its name.
        #[field(default = "signal", refers = Signal, always)]
        name: String,
        /// Who hears it.
        to: Audience,
    },
    /// Plays a sound.
    #[field(refers = Sound)]
    Sound(String),
    /// Is gone, once the steps up to the next wait have run.
    Vanish,
}

/// Bullets or lasers that are fired at one moment.
#[model]
pub struct Volley {
    /// How its bullets are spread.
    pub shape: Spread,
    /// What the angle is added to.
    pub from: Heading,
    /// The direction of its middle: 0 is right and 90 down. Positive is clockwise.
    #[field(unit = "°")]
    pub angle: Num,
    /// What it fires.
    pub bullet: Bullet,
    /// What the bullet's speed is added to.
    #[field(rare)]
    pub speed_from: Pacing,
    /// Each bullet is fired this many times, at rising speeds.
    #[field(default = 1, min = 1, max = 100, rare, whole)]
    pub layers: Num,
    /// How much faster each layer is than the last.
    #[field(default = 0.5, unit = "px/tick", rare)]
    pub layer_speed: Num,
    /// It is fired from this far to the right.
    #[field(unit = "px", label = "Offset x", rare)]
    pub x: Num,
    /// It is fired from this far below.
    #[field(unit = "px", label = "Offset y", rare)]
    pub y: Num,
    /// Each bullet starts this far along its direction.
    #[field(unit = "px", rare)]
    pub distance: Num,
    /// Fires lasers instead of bullets.
    #[field(rare)]
    pub laser: Option<Laser>,
    /// Played with it.
    #[field(refers = Sound, rare)]
    pub sound: String,
}

/// What an angle is added to.
#[model]
#[derive(Copy, Eq)]
pub enum Heading {
    /// Nothing: 0 is right and 90 down.
    Absolute,
    /// The direction to the ship, or from the ship's side to the nearest enemy.
    Aimed,
    /// The direction of whoever runs the step. An enemy's starts as its `angle` parameter.
    Own,
    /// The direction of the last Fire or Turn. The first is aimed instead, without its angle.
    Last,
}

/// What a speed is added to.
#[model]
#[derive(Copy, Eq)]
pub enum Pacing {
    /// Nothing.
    Absolute,
    /// The speed of whoever runs the step. An enemy's starts at 0.
    Own,
    /// The speed of the last Fire or Speed. The first has the speed 1 instead.
    Last,
}

impl PatternStep {
    /// The lists of steps inside it, each with the path to it from this step.
    pub fn inner(&self) -> Vec<(&'static [&'static str], &Vec<Self>)> {
        match self {
            Self::Fire(volley) => vec![(&["bullet", "steps"], &volley.bullet.steps)],
            Self::Repeat { steps, .. } => vec![(&["steps"], steps)],
            Self::Together(steps) | Self::Sequence(steps) => vec![(&[], steps)],
            Self::If { then, otherwise, .. } => vec![(&["then"], then), (&["otherwise"], otherwise)],
            Self::Wait(_)
            | Self::Call { .. }
            | Self::Set { .. }
            | Self::Turn { .. }
            | Self::Curve { .. }
            | Self::Speed { .. }
            | Self::Accelerate { .. }
            | Self::Drift { .. }
            | Self::Look { .. }
            | Self::WaitUntil(_)
            | Self::WaitFor(_)
            | Self::Yield
            | Self::Signal { .. }
            | Self::Sound(_)
            | Self::Vanish => Vec::new(),
        }
    }
}
