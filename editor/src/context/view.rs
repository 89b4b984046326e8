//! The places that the window can show.

use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::Step;

/// What the middle of the window shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    #[default]
    Stage,
    Class(String),
    Pattern(String),
    Rule(String),
    Item(String),
    Ship(String),
    Tileset(String),
    Ranks,
    Hud,
    Sprites,
    Sounds,
    Settings,
    /// A path parameter of a class or a ship.
    Path(Part, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Piece {
    #[default]
    Whole,
    AnyState,
    State(String),
    Part(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PaletteTab {
    #[default]
    Events,
    Tiles,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BottomTab {
    #[default]
    Timeline,
    Events,
    Problems,
    Balance,
    Compare,
    Sweep,
    Testers,
    History,
    Gallery,
}

impl View {
    pub fn of_part(part: &Part) -> Self {
        match part {
            Part::Named(Folder::Classes, name) => Self::Class(name.clone()),
            Part::Named(Folder::Ships, name) => Self::Ship(name.clone()),
            Part::Named(Folder::Tilesets, name) => Self::Tileset(name.clone()),
            Part::Named(Folder::Stages | Folder::Waves, _) => Self::Stage,
            Part::Ranks => Self::Ranks,
            Part::Hud => Self::Hud,
            Part::Sprites => Self::Sprites,
            Part::Sounds | Part::Asset(_) => Self::Sounds,
            Part::Named(Folder::Patterns, name) => Self::Pattern(name.clone()),
            Part::Named(Folder::Rules, name) => Self::Rule(name.clone()),
            Part::Named(Folder::Items, name) => Self::Item(name.clone()),
            Part::Settings => Self::Settings,
        }
    }

    /// The class or ship whose state machine it shows.
    pub fn owner(&self) -> Option<Part> {
        match self {
            Self::Class(name) => Some(Part::Named(Folder::Classes, name.clone())),
            Self::Ship(name) => Some(Part::Named(Folder::Ships, name.clone())),
            Self::Path(owner, _) => Some(owner.clone()),
            _ => None,
        }
    }

    /// The class, ship or pattern whose parameters and variables it shows.
    pub fn scope(&self) -> Option<Part> {
        match self {
            Self::Pattern(name) => Some(Part::Named(Folder::Patterns, name.clone())),
            _ => self.owner(),
        }
    }
}

impl Piece {
    /// The piece that a path leads into, from its class or ship.
    pub(super) fn holding(path: &[Step<'static>]) -> Self {
        match path.strip_prefix(&["behaviour".into()]).unwrap_or(path) {
            [field, Step::Name(state), ..] if field.name() == Some("states") => Self::State(state.to_string()),
            [field, Step::Name(part), ..] if field.name() == Some("parts") => Self::Part(part.to_string()),
            [field, ..] if matches!(field.name(), Some("any_state" | "emitters" | "patterns" | "on_death")) => {
                Self::AnyState
            }
            _ => Self::Whole,
        }
    }
}

impl BottomTab {
    /// They make way for a class, a ship or a pattern, which has a timeline of its own.
    pub fn is_about_stages(self) -> bool {
        matches!(self, Self::Timeline | Self::Events | Self::Balance | Self::Compare | Self::Testers)
    }
}
