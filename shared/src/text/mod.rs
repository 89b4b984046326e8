//! The model as RON text.

mod bands;
pub mod budget;
mod layout;
mod merge;
mod read;
mod scan;
mod splice;
mod syntax;
mod write;

pub use merge::merge;
pub use read::{decode, from_ron, read, read_versioned, require_known_version, whole_number};
pub use splice::{own_comments, update};
pub(crate) use syntax::Locator;
pub(crate) use write::quote;
pub use write::{to_line, to_ron};
