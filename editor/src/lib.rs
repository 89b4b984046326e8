//! Curtain's editor and command line.

pub mod cli;
pub mod import;
pub mod problems;
pub mod samples;
