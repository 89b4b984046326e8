//! The changes that tools and commands make to a project. They know nothing of the window.

pub mod assembly;
pub mod assets;
pub mod cards;
pub mod events;
pub mod hud;
pub mod making;
pub mod names;
pub mod order;
pub mod parts;
pub mod paths;
pub mod steps;
pub mod tiles;
pub mod waves;
