//! The panels around the middle view. Each draws, and asks for edits through its [`Context`](crate::context::Context).

pub mod balance;
pub mod events;
pub mod gallery;
pub mod history;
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
pub mod timeline;
