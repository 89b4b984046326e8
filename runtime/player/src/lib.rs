//! Plays a Curtain game: its menus, its campaign, its arcade run and the player's saves.

mod arcade;
mod game_file;
mod menus;
mod platform;
mod play;
mod player;
mod preview;
pub mod progress;
pub mod records;
mod saved;
mod session;
mod widgets;

#[cfg(not(target_family = "wasm"))]
pub use platform::{Arguments, pack_in, run};
pub use player::Player;

/// What the licences of its libraries and fonts require. An export finds them in the program, and writes them out.
pub static LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));
