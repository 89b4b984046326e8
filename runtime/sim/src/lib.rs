//! Curtain's game: compile a project into a [`Game`], then step a [`World`] one [`Input`] at a time.
//!
//! The next world depends on the game, the world and the input alone. Nothing here knows a window, a file or a clock.

pub mod arcade;
pub mod attempt;
pub mod balance;
mod compile;
pub mod danger;
pub mod game;
mod input;
pub mod journal;
pub mod lint;
pub mod math;
pub mod pilot;
mod progress;
pub mod replay;
pub mod run;
mod setup;
pub mod trace;
pub mod trial;
pub mod world;

pub use game::Game;
pub use input::{Buttons, Input, Switch};
pub use progress::Progress;
pub use setup::{CardStart, Setup};
pub use world::World;

pub const TICKS_PER_SECOND: u32 = 60;
