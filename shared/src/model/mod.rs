//! Everything that a project can hold. The doc comments are the help text in the editor and the format reference.

mod arcade;
mod asset;
mod attachment;
mod behaviour;
mod card;
mod class;
mod colour;
mod emitter;
mod event;
mod grid;
mod item;
mod orientation;
mod pattern;
mod project;
mod rule;
mod ship;
mod shorthand;
mod sound;
mod sprite;
mod stage;
mod tileset;
mod value;

pub use arcade::*;
pub use asset::*;
pub use attachment::*;
pub use behaviour::*;
pub use card::*;
pub use class::*;
pub use colour::*;
pub use emitter::*;
pub use event::*;
pub use grid::*;
pub use item::*;
pub use orientation::*;
pub use pattern::*;
pub use project::*;
pub use rule::*;
pub use ship::*;
pub use sound::*;
pub use sprite::*;
pub use stage::*;
pub use tileset::*;
pub use value::*;

pub use crate::reflect::{Map, Shared};
