//! Boss cards: states with health, a time limit and a bonus of their own.

use super::{Action, Num};
use crate::reflect::model;

/// Makes a state one of a boss's cards. The cards follow each other in the order of the states, and the boss is
/// destroyed when the last one ends.
#[model]
pub struct Card {
    /// The damage that ends it. A survival card has none.
    #[field(default = 300, min = 0.01, unit = "hp", label = "Health")]
    pub hp: Num,
    /// It ends by itself after this long. At 0 it has no limit.
    #[field(default = 1800, min = 0, unit = "ticks", label = "Time limit")]
    pub time: Num,
    /// Scored for capturing it: ending it in time, without a death or a bomb.
    #[field(default = 10_000, min = 0, unit = "points", whole)]
    pub bonus: Num,
    /// Nothing hurts the boss, and the card is captured by outlasting its time. Its bonus does not run down.
    pub survival: bool,
    /// Covers the map while the card lasts, as tiles.
    #[field(refers = Sprite)]
    pub backdrop: String,
    /// Players are shown the state's name.
    #[field(default = true, label = "Show the name")]
    pub named: bool,
    /// The part of the bonus that is left as the time ends. It runs down to that evenly.
    #[field(default = 0.25, min = 0, max = 1, unit = "×", label = "Least bonus", rare)]
    pub least_bonus: Num,
    /// The boss first flies to this x, and nothing hurts it on the way.
    #[field(default = "sw / 2", unit = "px", label = "Begin at x", rare)]
    pub x: Num,
    /// And to this y.
    #[field(default = 150, unit = "px", label = "Begin at y", rare)]
    pub y: Num,
    /// The least time that this takes.
    #[field(default = 60, min = 0, unit = "ticks", rare)]
    pub pause: Num,
    /// Where it goes if the time runs out, in place of the next card. A boss can flee this way.
    #[field(refers = State, label = "On timeout", empty = "next card", rare)]
    pub timeout: String,
    /// Actions for when it ends, however it does.
    #[field(default = vec![Action::ClearBullets], rare)]
    pub on_end: Vec<Action>,
    /// Actions for when it is captured.
    #[field(rare)]
    pub on_capture: Vec<Action>,
}
