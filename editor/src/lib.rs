//! Curtain's editor and command line.
//!
//! [`document`] owns the project and its history, [`edits`] are the changes that can be made to it, and [`playtest`]
//! runs it. `panels` and `views` draw all that and ask for edits through a [`context`], and [`app`] ties them into a
//! window.

pub mod app;
pub mod background;
pub mod cli;
pub mod context;
pub mod document;
pub mod edits;
pub mod export;
mod folders;
pub mod form;
pub mod import;
pub mod lab;
mod panels;
pub mod playtest;
pub mod problems;
mod replays;
pub mod samples;
pub mod studies;
mod views;
mod widgets;
mod words;
