//! Tests through the public interfaces: the command line, the editor and the player. One binary keeps builds short.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod architecture;
mod balance;
mod bot;
mod camera;
mod cli;
mod editor;
mod export;
mod files;
mod fixtures;
mod import;
mod lab;
mod limits;
mod manual;
mod media;
mod player;
mod properties;
mod reference;
mod renaming;
mod resuming;
mod showcase;
mod studies;
mod view;
