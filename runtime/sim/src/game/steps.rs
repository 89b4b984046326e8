//! Compiled steps. Those of all patterns and bullets lie in one list, with jumps in place of nesting.

use curtain_shared::model::{Audience, Button, Heading, Pacing};

use super::{
    Address, Choice, Local, Number, Offset, OriginId, PatternId, Range, Signals, SoundId, SpriteId, Toggle, VolleyId,
};

pub enum Op {
    Fire {
        volley: VolleyId,
        from: Heading,
        speed_from: Pacing,
        start: Start,
    },
    Wait(Number),
    WaitUntil(Toggle),
    WaitFor(Signals),
    Yield,
    /// Without a number of times, the loop is endless.
    BeginLoop {
        counters: Counters,
        times: Option<Number>,
        exit: Address,
    },
    NextRound {
        counters: Counters,
        body: Address,
    },
    NextEndlessRound {
        counters: Counters,
        body: Address,
    },
    JumpUnless(Toggle, Address),
    Jump(Address),
    /// Goes on with the next op, and starts a thread at each of the others.
    Fork {
        others: Vec<Address>,
        running: Local,
    },
    /// Ends a branch. The last one to get here goes on.
    Join {
        running: Local,
        after: Address,
    },
    Call(Call),
    Return,
    Set(Assignment),
    Steer(Steer),
    Look {
        sprite: Choice<SpriteId>,
        radius: Option<Number>,
    },
    Signal {
        signal: Signals,
        to: Audience,
    },
    Sound(Choice<SoundId>),
    Vanish,
    /// Works out anew, in every tick, the numbers of this volley's bullet that read `bullet.time`.
    Follow(VolleyId),
}

/// The steps that begin to change a direction, a speed or a drift.
pub enum Steer {
    Turn { from: Heading, angle: Number, over: Number },
    Curve { turn: Number, over: Number },
    Speed { from: Pacing, to: Number, over: Number },
    Accelerate { gain: Number, over: Number },
    Drift { x: Option<Number>, y: Option<Number>, over: Number },
}

/// When the bullets that a bullet fires begin to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Like those of an enemy.
    NextTick,
    /// They take over from the bullet that splits into them, without a pause.
    AtOnce,
}

#[derive(Clone, Copy)]
pub struct Counters {
    pub round: Local,
    /// The number of rounds, or in an endless loop the time at which this one began.
    pub limit: Local,
}

pub struct Pattern {
    pub name: String,
    pub entry: Address,
    /// How many locals a run of it has.
    pub(crate) locals: usize,
    /// The defaults of its parameters, each after those that it reads.
    pub(crate) defaults: Vec<(Local, Argument)>,
    pub(crate) variables: Vec<(Local, f64)>,
}

pub struct Call {
    pub pattern: PatternId,
    /// They read the caller's names.
    pub(crate) arguments: Vec<(Local, Argument)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Argument {
    Number(Number, Range),
    Sprite(Choice<SpriteId>),
    Sound(Choice<SoundId>),
}

pub struct PatternUse {
    pub origin: OriginId,
    pub call: Call,
    pub offset: Offset,
    pub again: Option<Number>,
    pub still: bool,
    pub button: Option<Button>,
}

#[derive(Clone, Copy)]
pub struct Assignment {
    pub target: Target,
    pub value: Number,
    pub range: Range,
}

#[derive(Clone, Copy)]
pub enum Target {
    Local(Local),
    Variable(usize),
    GameVariable(usize),
    LastDirection,
    LastSpeed,
}
