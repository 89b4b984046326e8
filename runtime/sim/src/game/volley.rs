//! Compiled emitters, and the volleys that they and Fire steps share.

use curtain_shared::model::{BoundCircling, BoundEdges, BoundLaser, BoundMount, BoundSpread, Button, Rank};
use curtain_shared::reflect::Path;

use super::{
    Address, Choice, ClassId, Compiled, DamageKinds, Number, Offset, OriginId, SoundId, SpriteId, StateId, Toggle,
    VolleyId,
};

pub type Spread = BoundSpread<Compiled>;
pub type Mount = BoundMount<Compiled>;
pub type Circling = BoundCircling<Compiled>;
pub type Edges = BoundEdges<Compiled>;
pub type Laser = BoundLaser<Compiled>;

/// Fires a volley on a schedule.
pub struct Emitter {
    pub origin: OriginId,
    /// Its place among all the emitters of its class.
    pub(crate) place: usize,
    pub volley: VolleyId,
    pub period: Number,
    pub aim: Toggle,
    pub spin: Number,
    pub delay: Number,
    pub volleys: Number,
    pub sway: Number,
    pub sway_period: Number,
    pub spin_from_birth: bool,
    pub always_aim: Toggle,
    pub aim_offset: Offset,
    pub rnd: Toggle,
    pub orbit: Option<Mount>,
    pub sprite: Choice<SpriteId>,
    pub button: Option<Button>,
    /// Whether it fires at each Power rank, from D up.
    pub ranks: [bool; 5],
    pub cost: u32,
}

pub struct Volley {
    /// The way from the project to the emitter or the step.
    pub written_at: Path,
    /// The class that it was compiled for. Those in patterns have none.
    pub class: Option<ClassId>,
    pub shape: Spread,
    pub angle: Number,
    pub bullet: Bullet,
    pub laser: Option<Laser>,
    pub layers: Number,
    pub layer_speed: Number,
    pub offset: Offset,
    pub distance: Number,
    pub sound: Choice<SoundId>,
}

pub struct Bullet {
    pub sprite: Choice<SpriteId>,
    pub speed: Number,
    pub radius: Number,
    pub damage: Number,
    pub kind: DamageKinds,
    pub piercing: bool,
    pub acceleration: Number,
    pub speed_limit: Option<Number>,
    pub turn: Number,
    pub homing: Number,
    pub circle: Option<Circling>,
    pub edges: Edges,
    pub outside: Number,
    pub harmless: Number,
    pub resists: Toggle,
    pub trail: Number,
    pub lifetime: Number,
    /// The time until it splits, and the steps that do that.
    pub then: Option<(Number, Address)>,
    pub steps: Option<Address>,
    /// How many locals its steps have, of which the first are copies of its firer's.
    pub(crate) locals: usize,
    /// The step that works out anew those of its numbers that read `bullet.time`.
    pub follow: Address,
}

/// The emitter or the use of a pattern that a bullet goes back to, however often it has split.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// `None` for a rule or an item.
    pub class: Option<ClassId>,
    /// `None` for one that belongs to the class as a whole.
    pub state: Option<StateId>,
    /// The way from the project to it, which may lead into an ancestor of the class.
    pub written_at: Path,
}

impl Emitter {
    pub fn fires_at(&self, power: Rank) -> bool {
        self.ranks[power as usize]
    }
}
