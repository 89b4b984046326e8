//! Compiled state machines. Each type mirrors the one of the same name in the model, which documents its fields.

use curtain_shared::formula::Formula;
use curtain_shared::model::{Anchor, Audience, Button, Pickup};

use super::Number;
use crate::math::Shape;

pub struct Class {
    /// A ship's behaviour has the ship's name.
    pub name: String,
    /// Never empty.
    pub states: Vec<State>,
    pub start: usize,
    pub dying: Option<usize>,
    pub emitters: Vec<Emitter>,
    pub any_state: Vec<Transition>,
    pub on_death: Vec<Action>,
    /// The parts of its health at which it changes, for the boss bar.
    pub phases: Vec<Number>,
    /// It has a condition on recent damage, so its enemies keep a log of it.
    pub(crate) remembers_damage: bool,
    /// How many emitters it has in all.
    pub(crate) triggers: usize,
    /// The least and greatest value of each parameter.
    pub(crate) ranges: Vec<(f32, f32)>,
    pub(crate) formulas: Vec<Formula>,
}

#[derive(Default)]
pub struct State {
    pub name: String,
    pub mover: Mover,
    pub enter: Vec<Action>,
    pub emitters: Vec<Emitter>,
    pub on: Vec<Transition>,
    pub frames: Vec<Frame>,
    pub hold_last_frame: bool,
    pub countdown: Option<Number>,
    /// The conditions, emitters and frames that one tick in this state goes through.
    pub(crate) work: u32,
}

pub struct Transition {
    pub when: Condition,
    pub go: Option<usize>,
    pub cost: u32,
    /// Its bit among those taken once, or 0.
    pub once: u64,
    pub actions: Vec<Action>,
}

pub struct Frame {
    pub sprite: Number,
    pub wait: Number,
    pub body: Option<Vec<Shape>>,
}

pub type Offset = (Number, Number);

#[derive(Default)]
pub enum Mover {
    #[default]
    Hold,
    Straight {
        angle: Number,
        speed: Number,
        acceleration: Number,
        aim: Number,
    },
    ToPoint {
        from: Anchor,
        offset: Offset,
        speed: Number,
        ease: bool,
    },
    Path {
        path: Number,
        speed: Number,
        constant: Number,
    },
    Chase {
        speed: Number,
        turn: Number,
    },
    Orbit {
        around: Anchor,
        radius: Number,
        turn: Number,
    },
    FollowShipX {
        speed: Number,
        down: Number,
    },
    Wander {
        speed: Number,
        from: Offset,
        to: Offset,
    },
    Bounce {
        angle: Number,
        speed: Number,
    },
    Sine {
        angle: Number,
        speed: Number,
        amplitude: Number,
        period: Number,
    },
    Teleport {
        from: Anchor,
        offset: Offset,
        scatter: Number,
        delay: Number,
    },
    RideMap,
    FollowParent {
        offset: Offset,
    },
}

pub enum Condition {
    After(Number),
    AnimationEnded,
    HealthBelow(Number),
    DamageWithin {
        damage: Number,
        ticks: Number,
    },
    /// A set of damage kinds.
    HitBy(u32),
    ShipInColumn(Number),
    ShipWithin(Number),
    TouchingShip,
    ShipDied,
    ShipBombed,
    ShipAway,
    Arrived,
    OnSolidTile,
    BelowY(Number),
    ChildrenGone,
    ParentGone,
    /// A set of signals.
    Heard(u64),
    Chance(Number),
    Pressed(Button),
    Held(Button),
    Released(Button),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

pub enum Action {
    Fire(Box<Emitter>),
    /// The recipe is `recipes` plus the class, since a parameter may choose the class.
    Summon {
        recipes: usize,
        class: Number,
        count: Number,
        offset: Offset,
    },
    Signal {
        signal: u64,
        to: Audience,
    },
    ClearBullets,
    /// A set of damage kinds.
    Vulnerable(u32),
    ChangeSide,
    Drop(Pickup),
    Sound(Number),
    Say(usize),
    SetHome,
    Die,
    Vanish,
}

pub struct Emitter {
    /// Its index in [`Game::emitters`](super::Game::emitters).
    pub origin: u32,
    /// Its index within the class.
    pub(crate) trigger: usize,
    pub shape: Spread,
    pub period: Number,
    pub angle: Number,
    pub aim: Number,
    pub spin: Number,
    pub bullet: Bullet,
    pub laser: Option<Laser>,
    pub delay: Number,
    pub volleys: Number,
    pub layers: Number,
    pub layer_speed: Number,
    pub sway: Number,
    pub sway_period: Number,
    pub spin_from_birth: bool,
    pub always_aim: Number,
    pub aim_offset: Offset,
    pub rnd: Number,
    pub offset: Offset,
    pub orbit: Option<Mount>,
    pub sprite: Number,
    pub sound: Number,
    pub button: Option<Button>,
    /// A bit for each Power rank at which it fires, from D up.
    pub ranks: u8,
    pub cost: u32,
}

pub struct Mount {
    pub radius: Number,
    pub angle: Number,
    pub turn: Number,
}

pub enum Spread {
    /// The counts of even and odd volleys. It also stands for a single bullet and a plain arc.
    Arc {
        counts: [Number; 2],
        width: Number,
    },
    Random {
        count: Number,
        width: Number,
        extra_speed: Number,
    },
    Burst {
        count: Number,
        dispersion: Number,
    },
    Line {
        count: Number,
        length: Number,
    },
    Flower {
        count: Number,
        petals: Number,
        depth: Number,
    },
}

pub struct Bullet {
    pub sprite: Number,
    pub speed: Number,
    pub radius: Number,
    pub damage: Number,
    pub kind: u8,
    pub piercing: bool,
    pub acceleration: Number,
    pub speed_limit: Option<Number>,
    pub turn: Number,
    pub homing: Number,
    /// The radius and the turn.
    pub circle: Option<(Number, Number)>,
    pub lifetime: Number,
    /// Its index in [`Game::splits`](super::Game::splits).
    pub then: Option<usize>,
}

pub struct Split {
    pub after: Number,
    pub shape: Spread,
    pub angle: Number,
    pub aim: Number,
    pub bullet: Bullet,
}

pub struct Laser {
    pub warning: Number,
    pub duration: Number,
    pub length: Number,
    pub turn: Number,
}

impl Class {
    pub fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.any_state.iter().chain(self.states.iter().flat_map(|state| &state.on))
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let on_entry = self.states.iter().flat_map(|state| &state.enter);
        on_entry.chain(self.transitions().flat_map(|transition| &transition.actions)).chain(&self.on_death)
    }

    /// Those of the class, of its states and of its Fire actions.
    pub fn all_emitters(&self) -> impl Iterator<Item = &Emitter> {
        let fired = self
            .actions()
            .filter_map(|action| if let Action::Fire(emitter) = action { Some(&**emitter) } else { None });
        self.emitters.iter().chain(self.states.iter().flat_map(|state| &state.emitters)).chain(fired)
    }
}

impl Condition {
    /// The time in state that it waits for, if any.
    pub fn deadline(&self) -> Option<Number> {
        self.find(&|condition| if let Self::After(time) = condition { Some(*time) } else { None })
    }

    /// The first answer that `pick` gives for it or for a condition inside it, other than under a `Not`.
    pub fn find<T>(&self, pick: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        match self {
            Self::All(inner) | Self::Any(inner) => inner.iter().find_map(|condition| condition.find(pick)),
            _ => pick(self),
        }
    }
}
