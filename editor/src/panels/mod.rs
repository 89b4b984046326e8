//! The panels around the middle view. Each draws, and asks for edits through its [`Context`](crate::context::Context).

pub mod balance;
pub mod compare;
pub mod events;
pub mod gallery;
pub mod history;
mod incidents;
pub mod inspector;
pub mod menus;
pub mod palette;
pub mod path;
pub mod pattern_preview;
pub mod playtest;
pub mod preview;
pub mod problems;
pub mod project;
pub mod status;
pub mod sweep;
mod switches;
pub mod testers;
pub mod timeline;
