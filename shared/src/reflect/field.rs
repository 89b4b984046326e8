//! What a field's declaration can say. Each member of [`FieldInfo`] is an option of `#[field(...)]`.

use super::{Shape, words};
use crate::limits::MAGNITUDE;
use crate::media::AssetKind;

/// A field's declaration. On a list or an optional value it also describes what is inside.
#[derive(Clone, Copy)]
pub struct FieldInfo {
    /// Its name in files. Empty for the only value of a variant such as `After(60)`.
    pub name: &'static str,
    pub shape: fn() -> Shape,
    /// It is written even at its default. A name that is always written cannot be empty.
    pub always: bool,
    pub min: f64,
    pub max: f64,

    /// What its text names.
    pub refers: Option<Refers>,
    /// What a map's keys name.
    pub keys: Option<Refers>,
    /// What comes to exist by being a key of this map, or a text in this list.
    pub defines: Option<Refers>,
    /// It holds values for the parameters of what another field names. This is that field's index in the record.
    pub overrides: Option<usize>,
    /// It names what its owner builds on. That cannot be a parameter, and the owner's own name means the built-in.
    pub inherits: bool,
    /// It only puts names in order, which is not a use of them.
    pub orders: bool,

    /// Its name in forms, where its own does not serve.
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    /// What an empty name or an empty list means.
    pub empty: &'static str,
    /// The names that new items get, where it defines names.
    pub new_names: &'static [&'static str],
    pub group: Group,
    pub multiline: bool,
    /// It counts something, so a drag moves it in whole steps.
    pub whole: bool,
    /// Forms fold it away while it has its default.
    pub rare: bool,
    /// It is rare, but for a ship.
    pub rare_for_enemies: bool,
    /// In a row of the rank table, it is about reaching a rank, so the lowest has none.
    pub per_upgrade: bool,
    /// When several things are edited together, each moves by as much, and keeps its own place.
    pub relative: bool,
    pub handle: Option<Handle>,
    /// What it holds is not placed by its owner, so none of that gets a handle.
    pub no_handles: bool,
}

/// What a name can be the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refers {
    Class,
    Pattern,
    Item,
    Ship,
    Stage,
    Wave,
    Tileset,
    Sprite,
    Image,
    Sound,
    Font,
    Difficulty,
    State,
    Part,
    Parameter,
    Variable,
    Signal,
    DamageKind,
}

/// Where the editor shows a field. The groups of one form come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// In a class's form, but not where the class is a ship's behaviour.
    NotForShips,
    Main,
    /// In the form of one of the game's variables, but not of a class's or a pattern's.
    OfGame,
    /// How a sprite is cut from its image, unless the image's file says that.
    Cutting,
    /// What shots do to a part, which they cannot to one on a ship.
    Damage,
    /// What a state fires. Like the values, it has a column of its own where there is room.
    Firing,
    /// Values for parameters.
    Values,
    /// New parameters.
    Declarations,
    /// On a class's page for what holds in any state.
    AnyState,
    /// On a ship's Charge tab.
    Charge,
    /// In no form: a view of its own edits it, or Curtain sets it.
    Elsewhere,
}

/// How a value is dragged over a picture of its owner.
///
/// An offset moves the other handles of its record and of all inside that, and an angle turns their arcs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Offset,
    OffsetX,
    OffsetY,
    Angle,
    /// The width of an arc, in degrees.
    Arc,
    Radius,
    /// The width and height of a box.
    Size,
}

impl FieldInfo {
    pub const PLAIN: Self = Self {
        name: "",
        shape: || Shape::Leaf(""),
        always: false,
        min: -MAGNITUDE,
        max: MAGNITUDE,
        refers: None,
        keys: None,
        defines: None,
        overrides: None,
        inherits: false,
        orders: false,
        label: "",
        help: "",
        unit: "",
        empty: "none",
        new_names: &[],
        group: Group::Main,
        multiline: false,
        whole: false,
        rare: false,
        rare_for_enemies: false,
        per_upgrade: false,
        relative: false,
        handle: None,
        no_handles: false,
    };

    pub fn label(&self) -> String {
        if self.label.is_empty() { words(self.name) } else { self.label.to_owned() }
    }
}

impl Refers {
    pub fn noun(self) -> String {
        words(&format!("{self:?}")).to_lowercase()
    }

    /// The kind of file that it names, if it names an image, a sound or a font.
    pub fn asset_kind(self) -> Option<AssetKind> {
        match self {
            Self::Image => Some(AssetKind::Image),
            Self::Font => Some(AssetKind::Font),
            Self::Sound => Some(AssetKind::Sound),
            _ => None,
        }
    }

    /// Whether such a name belongs to the class, ship or pattern that defines it, and not to the whole project.
    pub fn is_local(self) -> bool {
        match self {
            Self::State | Self::Part | Self::Parameter | Self::Variable => true,
            Self::Class
            | Self::Pattern
            | Self::Item
            | Self::Ship
            | Self::Stage
            | Self::Wave
            | Self::Tileset
            | Self::Sprite
            | Self::Image
            | Self::Sound
            | Self::Font
            | Self::Difficulty
            | Self::Signal
            | Self::DamageKind => false,
        }
    }
}

impl Group {
    /// Whether its fields are in their record's own form.
    pub fn is_in_form(self) -> bool {
        match self {
            Self::NotForShips
            | Self::Main
            | Self::OfGame
            | Self::Cutting
            | Self::Damage
            | Self::Firing
            | Self::Values
            | Self::Declarations => true,
            Self::AnyState | Self::Charge | Self::Elsewhere => false,
        }
    }
}
