//! Tests through the public interfaces: the command line, the editor and the player. One binary keeps builds short.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod bot;
mod import;
mod lab;
mod player;
mod showcase;
mod view;
