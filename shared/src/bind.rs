//! Compiled twins of the model's types, declared once with them.
//!
//! `#[bound]` above `#[model]` gives `Mover` a twin, `BoundMover`, with the same variants and fields. In the twin each
//! formula and name has the form that the simulation chooses, and `Mover::bind` makes one from the other. Fields are
//! bound in their order, those marked `#[bound_first]` before the rest. That is the order of their random draws.

pub use curtain_derive::bound;

use crate::model::{Flag, Num};

/// What formulas become, and what the names of each kind of [`Refers`](crate::reflect::Refers) become.
pub trait Forms {
    type Num;
    type Flag;
    type Parameter;
    type Part;
    type Signal;
    type DamageKind;
}

pub trait Binder<F: Forms> {
    fn num(&mut self, num: &Num) -> F::Num;
    fn flag(&mut self, flag: &Flag) -> F::Flag;
    fn parameter(&mut self, name: &str) -> F::Parameter;
    fn part(&mut self, name: &str) -> F::Part;
    fn signal(&mut self, name: &str) -> F::Signal;
    fn damage_kind(&mut self, name: &str) -> F::DamageKind;
}
