//! Plays a Curtain game: its menus, its campaign and the player's saves.

mod arguments;
mod game_file;
mod menus;
mod opener;
mod play;
mod player;
mod preview;
pub mod progress;
mod saved;
mod widgets;
mod window;

pub use arguments::{Arguments, pack_in};
pub use player::Player;
pub use window::run;
