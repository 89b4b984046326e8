//! The model as RON text.

mod bands;
pub mod budget;
mod layout;
mod read;
mod scan;
mod splice;
mod syntax;
mod write;

pub use read::{decode, from_ron, read, read_versioned, whole_number};
pub use splice::update;
pub(crate) use syntax::Locator;
pub(crate) use write::quote;
pub use write::{to_line, to_ron};
