//! Rules: how a game reacts to what happens in it.

use super::{Action, Button, Condition};
use crate::reflect::model;

/// Reactions that belong together, such as those of one scoring system.
#[model]
pub struct Rule {
    /// What it does.
    #[field(multiline, label = "Description")]
    pub help: String,
    /// The stages in which it holds. With none listed, it holds in all.
    #[field(refers = Stage, label = "Only in", empty = "every stage")]
    pub stages: Vec<String>,
    /// Those to one happening run in this order.
    #[field(group = Elsewhere)]
    pub reactions: Vec<Reaction>,
}

/// What is done each time that something happens. The ship does it, as if it stood where that happened.
#[model]
pub struct Reaction {
    /// What it reacts to. Formulas read the details as `it.score`, `it.distance` and so on.
    #[field(always)]
    pub on: Happening,
    /// What has to hold as well.
    #[field(default = Condition::Always, label = "Only if")]
    pub when: Condition,
    /// What is done, in order.
    pub actions: Vec<Action>,
}

/// Something that a rule can react to.
#[model]
pub enum Happening {
    /// An enemy or a part is destroyed, other than by a crash. A decoration does not count.
    Kill,
    /// An enemy is hurt.
    Hit,
    /// An enemy leaves the screen alive. A decoration does not count.
    Escape,
    /// A bullet passes close by the ship.
    Graze,
    /// The ship collects an item.
    Collect {
        /// Which item.
        #[field(refers = Item, empty = "any item")]
        item: String,
    },
    /// An item falls off the bottom.
    Miss {
        /// Which item.
        #[field(refers = Item, empty = "any item")]
        item: String,
    },
    /// A bomb or an action removes enemy bullets. `it.count` is how many.
    Cancel,
    /// A bomb goes off, by the player's hand or by itself.
    Bomb,
    /// The ship is destroyed. The variables that last for a life still have their values.
    Death,
    /// A boss card is captured. `it.score` is its bonus.
    Capture,
    /// This much of the world's time has passed again.
    #[field(default = 1, min = 1, max = 432_000, unit = "ticks")]
    Every(u32),
    /// The player presses this button.
    Press(Button),
    /// An enemy, a pattern or a rule has sent this signal to everyone.
    #[field(default = "signal", refers = Signal, always)]
    Signal(String),
    /// The stage begins.
    StageStart,
    /// The stage is won.
    StageWon,
}

impl Rule {
    pub fn holds_everywhere(&self) -> bool {
        self.stages.iter().all(String::is_empty)
    }
}
