//! Emitters, and the bullets and lasers that they fire.

use super::{Button, Flag, Num, PatternStep, Rank};
use crate::bind::{Forms, bound};
use crate::limits;
use crate::reflect::model;

/// Fires volleys of bullets or lasers.
#[model]
pub struct Emitter {
    /// How a volley's bullets are spread.
    pub shape: Spread,
    /// The time between volleys. A ship's Rate rank divides it.
    #[field(default = "period", min = 1, unit = "ticks")]
    pub period: Num,
    /// The direction of the volley's middle: 0 is right and 90 down.
    #[field(default = "angle", unit = "°", handle = Angle)]
    pub angle: Num,
    /// It points at the ship instead. In a state it aims once, at its first volley; otherwise at each.
    #[field(default = "aim")]
    pub aim: Flag,
    /// Its turn, added to the direction. Positive is clockwise.
    #[field(unit = "°/tick")]
    pub spin: Num,
    /// What it fires.
    #[field(no_handles)]
    pub bullet: Bullet,
    /// Fires lasers instead of bullets.
    #[field(rare)]
    pub laser: Option<Laser>,
    /// The time before the first volley.
    #[field(min = 0, unit = "ticks", rare)]
    pub delay: Num,
    /// It stops after this many volleys. At 0 it never does.
    #[field(min = 0, rare, whole)]
    pub volleys: Num,
    /// Each bullet is fired this many times, at rising speeds.
    #[field(default = 1, min = 1, max = 100, rare, whole)]
    pub layers: Num,
    /// How much faster each layer is than the last.
    #[field(default = 0.5, unit = "px/tick", rare)]
    pub layer_speed: Num,
    /// How far the direction swings to each side.
    #[field(unit = "°", rare)]
    pub sway: Num,
    /// The time of one full swing.
    #[field(default = 120, min = 1, unit = "ticks", rare)]
    pub sway_period: Num,
    /// Spin and sway count from the enemy's birth, not from the start of the state.
    #[field(rare)]
    pub spin_from_birth: bool,
    /// It takes its aim or its random direction anew for every volley.
    #[field(default = "always_aim", rare)]
    pub always_aim: Flag,
    /// It aims this far right of the ship.
    #[field(default = "aim_x", unit = "px", rare)]
    pub aim_x: Num,
    /// It aims this far below the ship.
    #[field(default = "aim_y", unit = "px", rare)]
    pub aim_y: Num,
    /// Where it does not aim, it points in a random direction.
    #[field(default = "rnd", label = "Random", rare)]
    pub rnd: Flag,
    /// It sits this far right of the sprite's centre.
    #[field(unit = "px", label = "Offset x", rare, handle = OffsetX)]
    pub x: Num,
    /// It sits this far below the sprite's centre.
    #[field(unit = "px", label = "Offset y", rare, handle = OffsetY)]
    pub y: Num,
    /// It circles that place.
    #[field(rare)]
    pub orbit: Option<Mount>,
    /// Drawn where it sits, and turned the way that it fires.
    #[field(refers = Sprite, rare)]
    pub sprite: String,
    /// Played with each volley.
    #[field(refers = Sound, rare)]
    pub sound: String,
    /// It fires only while the player holds this button.
    #[field(rare)]
    pub button: Option<Button>,
    /// It fires only at these Power ranks of the ship. With none listed, it fires at all of them.
    #[field(rare)]
    pub ranks: Vec<Rank>,
    /// The charge that a ship spends on each volley.
    #[field(max = 1_000_000, unit = "points", rare)]
    pub cost: u32,
}

/// The circle that an emitter travels on.
#[bound]
#[model]
pub struct Mount {
    /// How far out it is.
    #[field(default = 40, unit = "px")]
    pub radius: Num,
    /// Where on the circle it starts.
    #[field(unit = "°")]
    pub angle: Num,
    /// How fast it goes round. Positive is clockwise.
    #[field(default = 3, unit = "°/tick")]
    pub turn: Num,
}

/// How a volley's bullets are spread.
#[bound]
#[model]
pub enum Spread {
    /// One bullet.
    Single,
    /// Bullets all around.
    Ring {
        /// How many bullets.
        #[field(default = 12, min = 0, max = limits::VOLLEY, always, whole)]
        count: Num,
    },
    /// Bullets at the centres of equal slices of an arc.
    Arc {
        /// How many bullets.
        #[field(default = 5, min = 0, max = limits::VOLLEY, always, whole)]
        count: Num,
        /// The arc's width.
        #[field(default = 60, unit = "°", always, handle = Arc)]
        width: Num,
    },
    /// Arcs of two sizes in turn.
    Alternating {
        /// The bullets in the first, third and every other volley.
        #[field(default = 4, min = 0, max = limits::VOLLEY, always, whole)]
        first: Num,
        /// The bullets in the volleys between.
        #[field(default = 3, min = 0, max = limits::VOLLEY, always, whole)]
        second: Num,
        /// The arc's width.
        #[field(default = 60, unit = "°", always, handle = Arc)]
        width: Num,
    },
    /// Bullets in random directions within an arc.
    Random {
        /// How many bullets.
        #[field(default = 5, min = 0, max = limits::VOLLEY, always, whole)]
        count: Num,
        /// The arc's width.
        #[field(default = 60, unit = "°", always, handle = Arc)]
        width: Num,
        /// Each is faster than the bullet's speed by up to this much.
        #[field(default = 1, unit = "px/tick")]
        extra_speed: Num,
    },
    /// Parallel bullets from random points in a circle.
    Burst {
        /// How many bullets.
        #[field(default = 10, min = 0, max = limits::VOLLEY, always, whole)]
        count: Num,
        /// The circle's diameter.
        #[field(default = 50, unit = "px")]
        dispersion: Num,
    },
    /// Parallel bullets side by side, as a wall.
    Line {
        /// How many bullets.
        #[field(default = 5, min = 0, max = limits::VOLLEY, always, whole)]
        count: Num,
        /// The wall's length.
        #[field(default = 100, unit = "px", always)]
        length: Num,
    },
    /// A ring whose speeds rise and fall, so that it opens into petals.
    Flower {
        /// How many bullets.
        #[field(default = 60, min = 0, max = limits::VOLLEY, always, whole)]
        count: Num,
        /// How many petals.
        #[field(default = 5, min = 1, max = 100, whole)]
        petals: Num,
        /// How much slower the bullets between two petals are.
        #[field(default = 0.4, min = 0, max = 1, unit = "×")]
        depth: Num,
    },
}

/// A bullet, and how it flies.
#[model]
pub struct Bullet {
    /// How it looks.
    #[field(default = "$bullet_sprite", refers = Sprite)]
    pub sprite: String,
    /// How fast it starts.
    #[field(default = "bullet_speed", min = -1000, max = 1000, unit = "px/tick")]
    pub speed: Num,
    /// The radius of the part that hits.
    #[field(default = "bullet_radius", min = 0, max = 512, unit = "px")]
    pub radius: Num,
    /// The health that it takes from an enemy.
    #[field(default = "bullet_damage", min = 0, unit = "hp", rare_for_enemies)]
    pub damage: Num,
    /// Its kind of damage, which enemies can be proof against or react to.
    #[field(default = "shot", refers = DamageKind, label = "Damage kind", rare)]
    pub kind: String,
    /// It flies on through what it hits.
    #[field(rare)]
    pub piercing: bool,
    /// The speed that it gains each tick, or loses if negative.
    #[field(unit = "px/tick²", min = -100, max = 100, rare)]
    pub acceleration: Num,
    /// The speed at which acceleration ends. Without it, a slowing bullet ends at rest.
    #[field(unit = "px/tick", min = -1000, max = 1000, rare)]
    pub speed_limit: Option<Num>,
    /// How sharply it curves. Positive is clockwise.
    #[field(unit = "°/tick", min = -90, max = 90, rare)]
    pub turn: Num,
    /// How sharply it can turn towards its target: the ship, or the enemy nearest to the ship.
    #[field(min = 0, max = 90, unit = "°/tick", rare)]
    pub homing: Num,
    /// It circles its owner instead of flying away, and goes when its owner does.
    #[field(rare)]
    pub circle: Option<Circling>,
    /// It vanishes after this long. At 0 it lasts until it leaves the playfield.
    #[field(min = 0, unit = "ticks", rare)]
    pub lifetime: Num,
    /// It changes or splits after a time.
    #[field(rare)]
    pub then: Option<Box<Split>>,
    /// What it does at the playfield's edges.
    #[field(rare)]
    pub edges: Edges,
    /// It lives on outside the playfield for this long in all, so that it can come back.
    #[field(min = 0, unit = "ticks", label = "Time outside", rare)]
    pub outside: Num,
    /// It shows faintly for this long before it can hit.
    #[field(min = 0, unit = "ticks", label = "Harmless for", rare)]
    pub harmless: Num,
    /// Bombs and Clear bullets do not remove it.
    #[field(label = "Resists cancelling", rare)]
    pub resists: Flag,
    /// It is the head of a curved laser, which covers where it has been in this long.
    #[field(min = 0, max = limits::TRAIL_TICKS, unit = "ticks", label = "Laser trail", rare)]
    pub trail: Num,
    /// What it does after it has been fired.
    #[field(rare)]
    pub steps: Vec<PatternStep>,
}

/// What a bullet does at the playfield's edges.
#[bound]
#[model]
pub enum Edges {
    /// It flies out, and is gone.
    Leave,
    /// It bounces back in.
    Bounce {
        /// How often, before it leaves.
        #[field(default = 1, min = 0, max = 10_000, whole)]
        times: Num,
        /// It bounces off the bottom edge too.
        bottom: bool,
    },
    /// It comes back in at the opposite edge.
    Wrap {
        /// How often, before it leaves.
        #[field(default = 1, min = 0, max = 10_000, whole)]
        times: Num,
    },
}

/// The circle that a bullet travels on around its owner, starting in the direction that it was fired.
#[bound]
#[model]
pub struct Circling {
    /// How far out it is.
    #[field(default = 100, min = 0, max = 4096, unit = "px")]
    pub radius: Num,
    /// How fast it goes round. Positive is clockwise.
    #[field(default = 3, unit = "°/tick")]
    pub turn: Num,
}

/// What a bullet turns into. A single bullet is a change, and more are a split.
#[model]
pub struct Split {
    /// The time from when it was fired.
    #[field(default = 60, min = 1, unit = "ticks", always)]
    pub after: Num,
    /// How the new bullets are spread.
    pub shape: Spread,
    /// Added to the direction that it was flying in.
    #[field(unit = "°")]
    pub angle: Num,
    /// The new bullets head for the target instead, plus the angle.
    pub aim: Flag,
    /// The new bullet.
    pub bullet: Bullet,
}

/// A beam that stays on its emitter. It has the radius, damage and kind of the emitter's bullet.
#[bound]
#[model]
pub struct Laser {
    /// How long it shows as a harmless line first.
    #[field(default = 45, min = 0, unit = "ticks")]
    pub warning: Num,
    /// How long it then hurts. The ship's hurts an enemy every fourth tick.
    #[field(default = 60, min = 0, unit = "ticks")]
    pub duration: Num,
    /// How far it reaches.
    #[field(default = 1000, min = 0, max = 10_000, unit = "px")]
    pub length: Num,
    /// How fast it sweeps once it hurts. Positive is clockwise.
    #[field(unit = "°/tick", min = -90, max = 90)]
    pub turn: Num,
}
