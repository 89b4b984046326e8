//! What a Curtain project is: the model, its RON text, its problems, and packs. Knows nothing of egui or the game.

extern crate self as curtain_shared;

pub mod bind;
pub mod builtin;
pub mod check;
#[cfg(feature = "disk")]
pub mod disk;
pub mod error;
pub mod files;
pub mod formula;
pub mod inherit;
pub mod limits;
pub mod media;
pub mod model;
pub mod pack;
pub mod part;
pub mod problem;
pub mod reflect;
pub mod sample;
pub mod shown;
pub mod text;
pub mod uses;
pub mod weight;

/// The version of projects, packs, replays and saves that this build writes.
pub const FORMAT_VERSION: u32 = 2;
