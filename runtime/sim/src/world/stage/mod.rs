//! The stage: how it scrolls, and the events that this fires.

mod carrying;
mod scroll;
mod skipping;
mod terrain;
mod waves;

pub(crate) use carrying::Version;
pub use scroll::{ActiveGenerator, Scroll, StageState};
pub use terrain::Terrain;
pub(super) use waves::Waves;
