//! What the end-to-end tests and the fuzzers share.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

pub mod driver;
pub mod folder;
pub mod generate;
pub mod invariants;
pub mod painted;
pub mod plain;
pub mod tape;
