//! What the test lab finds out and makes, for the window and the command line alike.

pub mod animation;
pub mod clip;
pub mod comparison;
pub mod knob;
pub mod sweep;
pub mod testers;
