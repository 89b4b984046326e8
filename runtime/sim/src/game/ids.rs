//! What names become: places in the game's lists, with a type for each list.

use std::num::NonZeroU32;
use std::ops::{BitOr, BitOrAssign, Index};

use curtain_shared::model::Message;

use super::{
    Class, Event, Expression, Item, Op, Origin, Part, Pattern, PatternUse, Recipe, Ship, Sprite, Stage, State, Volley,
};

/// Declares ids, each with what it finds in a `Vec`. One that is optional takes no more room.
macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident finds $item:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $id(NonZeroU32);

        impl $id {
            pub fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }

            /// Adds an item to its list.
            pub fn of_new(list: &mut Vec<$item>, item: $item) -> Self {
                list.push(item);
                Self::new(list.len() - 1)
            }
        }

        impl Index<$id> for Vec<$item> {
            type Output = $item;
            fn index(&self, id: $id) -> &$item {
                &self.as_slice()[id.index()]
            }
        }

        impl std::fmt::Debug for $id {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($id), self.index())
            }
        }
    )*};
}

ids! {
    StageId finds Stage;
    /// Within a stage.
    EventId finds Event;
    ShipId finds Ship;
    ClassId finds Class;
    /// Within a class.
    StateId finds State;
    /// Within a class.
    PartId finds Part;
    RecipeId finds Recipe;
    ItemId finds Item;
    SpriteId finds Sprite;
    SoundId finds String;
    MessageId finds Message;
    FormulaId finds Expression;
    VolleyId finds Volley;
    OriginId finds Origin;
    PatternId finds Pattern;
    PatternUseId finds PatternUse;
    /// A place in the game's one list of compiled steps.
    Address finds Op;
}

/// Declares sets of names, of which a project has so few that each can be a bit.
macro_rules! sets {
    ($($set:ident($bits:ty)),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $set($bits);

        impl $set {
            pub const NONE: Self = Self(0);
            pub const ALL: Self = Self(<$bits>::MAX);

            pub(crate) const fn only(bit: u32) -> Self {
                Self(1 << (bit % <$bits>::BITS))
            }

            pub fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            pub fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            pub fn count(self) -> u32 {
                self.0.count_ones()
            }
        }

        impl BitOr for $set {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    )*};
}

sets!(Signals(u64), DamageKinds(u32), OnceTransitions(u64), Parts(u64));

impl DamageKinds {
    /// What an enemy on the ship's side deals by touch.
    pub const TOUCH: Self = Self::only(0);
}
