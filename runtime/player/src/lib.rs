//! Plays a Curtain game: its menus, its campaign, its arcade run and the player's saves.

mod arcade;
mod arguments;
mod game_file;
mod kept_runs;
mod menus;
mod opener;
mod play;
mod player;
mod preview;
pub mod progress;
pub mod records;
mod saved;
mod session;
mod widgets;
mod window;

pub use arguments::{Arguments, pack_in};
pub use player::Player;
pub use window::run;
