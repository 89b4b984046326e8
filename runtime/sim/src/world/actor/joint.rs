//! What makes an actor a part of another.

use super::{Actor, ActorId};
use crate::Game;
use crate::game::{ClassId, DamageKinds, Part, PartId, Parts};
use crate::math::Vec2;

/// Where a part sits. Its parent is in its `kin`.
#[derive(Clone, Copy)]
pub struct Joint {
    /// The actor at the root of the tree.
    pub hull: ActorId,
    /// The actor whose class lists the part, and whose formulas place it.
    pub owner: ActorId,
    /// How many layers above the hull it is drawn.
    pub layer: i32,
    pub(in crate::world) hold: Hold,
    pub(in crate::world) class: ClassId,
    pub(in crate::world) part: PartId,
    pub(in crate::world) is_on_boss: bool,
    /// Its place and its angle on its parent, as its owner last worked them out.
    pub(in crate::world) offset: Vec2,
    pub(in crate::world) angle: f32,
    /// Where its pivot and its parent were in its last turn.
    pub(in crate::world) last: Option<(Vec2, Vec2)>,
}

/// How a part stands to its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::world) enum Hold {
    Firm,
    /// It has been destroyed, and its wreck rides on.
    Wrecked,
    /// From the end of this tick it is on its own.
    ComingLoose,
    /// It is gone without being lost, so its owner can put it on again.
    TakenOff,
}

/// What has become of the parts that an actor's class lists.
#[derive(Clone, Copy, Default)]
pub struct Fittings {
    /// Those that have been put on, and not taken off again because they are no longer present.
    pub fitted: Parts,
    /// Those of them that were destroyed, or came loose.
    pub lost: Parts,
}

impl Joint {
    pub fn part<'g>(&self, game: &'g Game) -> &'g Part {
        &game.classes[self.class].parts[self.part]
    }
}

impl Actor {
    /// The actor at the root of its tree of parts, which may be itself.
    pub fn hull(&self) -> ActorId {
        self.joint.map_or(self.id, |joint| joint.hull)
    }

    /// How many layers above its hull it is drawn.
    pub fn layer(&self) -> i32 {
        self.joint.map_or(0, |joint| joint.layer)
    }

    pub fn is_wreck(&self) -> bool {
        self.joint.is_some_and(|joint| joint.hold == Hold::Wrecked)
    }

    /// Whether a shot could hurt it now. A part without a hitbox is only there for its look or its guns.
    pub fn is_worth_aiming_at(&self) -> bool {
        self.health.is_open_to(DamageKinds::ALL) && (self.joint.is_none() || self.traits.hitbox.is_some())
    }

    /// Whether it is a boss, or a part of one.
    pub fn is_of_boss(&self) -> bool {
        self.traits.boss || self.joint.is_some_and(|joint| joint.is_on_boss)
    }
}
