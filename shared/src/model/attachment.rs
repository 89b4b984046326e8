//! Parts: the pods, turrets, armour and options that a class carries, and how anything turns.

use super::{Flag, Map, Num, Point, Value};
use crate::bind::{Forms, bound};
use crate::reflect::model;

/// A part: an enemy of its own class, which rides on this one or on another of its parts.
#[model]
pub struct Attachment {
    /// Gives it its look, its health and its states. Their movement only counts once it has come loose.
    #[field(default = "pod", refers = Class, always)]
    pub class: String,
    /// The part that carries it, which is its parent. Without one, the hull is.
    #[field(refers = Part, label = "Sits on", empty = "the hull")]
    pub on: String,
    /// Its pivot is this far right of its parent's centre.
    #[field(unit = "px")]
    pub x: Num,
    /// Its pivot is this far below its parent's centre.
    #[field(unit = "px")]
    pub y: Num,
    /// How far it is turned on its parent. Positive is clockwise.
    #[field(unit = "°")]
    pub angle: Num,
    /// The point that it turns about, from its own sprite's centre.
    #[field(unit = "px", min = -4096, max = 4096)]
    pub pivot: Point,
    /// It is drawn this many layers above its parent, or below it if negative.
    #[field(default = 1.0, min = -99, max = 99, whole)]
    pub layer: f64,
    /// Left and right are swapped in its picture, in all that it does, and in the parts that it carries.
    pub mirror: bool,
    /// It trails its place, as if towed on a line this long. At 0 it is fixed there.
    #[field(min = 0, max = 4096, unit = "px")]
    pub trail: f64,
    /// It is only there while this holds, as in `ship.power >= 2` or `difficulty > 0`.
    #[field(default = true)]
    pub present: Flag,
    /// Its parent takes this much of the damage that it takes.
    #[field(min = 0, max = 100, unit = "×", label = "Passes damage", group = Damage)]
    pub passes: f64,
    /// While it stands, shots cannot hurt its parent.
    #[field(group = Damage)]
    pub shields: bool,
    /// What stays in its place once it is destroyed.
    #[field(refers = Sprite, group = Damage)]
    pub wreck: String,
    /// It comes loose when its parent is destroyed, instead of dying with it.
    #[field(label = "Outlives parent", group = Damage)]
    pub outlives: bool,
    /// Parameters of its class that are different here.
    #[field(overrides = class)]
    pub overrides: Map<Value>,
}

/// How something turns during a state. Its sprite, hitbox, emitters and parts turn with it.
///
/// An enemy's front is down, and that of what the ship brings is up.
#[bound]
#[model]
pub enum Facing {
    /// Stays turned as it is. On a path on the ground, it faces along that.
    Keep,
    /// Turns its front the way that it moves, which on the ground is over the map.
    Movement {
        /// How fast it can turn. At 0 there is no limit.
        #[field(min = 0, unit = "°/tick")]
        rate: Num,
    },
    /// Turns its front to the ship or, on the ship's side, to the nearest enemy.
    Target {
        /// How fast it can turn. At 0 there is no limit.
        #[field(default = 2, min = 0, unit = "°/tick")]
        rate: Num,
        /// The width of the arc that it keeps within.
        #[field(default = 360, min = 0, max = 360, unit = "°")]
        arc: Num,
    },
    /// Turns to an angle. With a formula such as `enemy.time * 2`, it spins.
    Angle {
        /// From upright, or from how it sits on its parent. Positive is clockwise.
        #[field(unit = "°")]
        angle: Num,
        /// How fast it can turn. At 0 there is no limit.
        #[field(min = 0, unit = "°/tick")]
        rate: Num,
    },
}
