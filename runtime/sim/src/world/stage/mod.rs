//! The stage: how it scrolls, and the events that this fires.

mod scroll;
mod waves;

pub use scroll::{ActiveGenerator, Scroll, StageState};
pub(super) use waves::Waves;
