//! The parts of the tests' library that need no window.

#[path = "../tests/src/generate.rs"]
pub mod generate;
#[path = "../tests/src/invariants.rs"]
pub mod invariants;
