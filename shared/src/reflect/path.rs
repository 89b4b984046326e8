//! The way from the project down to one value.

use std::borrow::Cow;

use super::{Reflect, Shape};

pub type Path = Vec<Step<'static>>;

/// One step down. An optional value and a variant's unnamed value take none, as they have no name in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step<'a> {
    /// A field's name or a map's key.
    Name(Cow<'a, str>),
    Index(usize),
}

impl Step<'_> {
    pub fn to_static(&self) -> Step<'static> {
        match self {
            Self::Name(name) => Step::Name(name.to_string().into()),
            Self::Index(index) => Step::Index(*index),
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

impl From<&str> for Step<'static> {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned().into())
    }
}

impl From<usize> for Step<'static> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Builds a [`Path`] from names and indices.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => { vec![$($crate::reflect::Step::from($step)),*] };
}

impl dyn Reflect {
    /// The step to a child, if it takes one.
    pub fn step(&self, index: usize) -> Option<Step<'_>> {
        match self.shape() {
            Shape::List(_) => Some(Step::Index(index)),
            Shape::Map(_) => Some(Step::Name(self.key(index).into())),
            _ => self.fields().get(index).filter(|field| !field.name.is_empty()).map(|f| Step::Name(f.name.into())),
        }
    }

    pub fn at(&self, path: &[Step]) -> Option<&dyn Reflect> {
        match self.towards(path) {
            Some((index, rest)) => self.child(index).at(rest),
            None => path.is_empty().then_some(self),
        }
    }

    pub fn at_mut(&mut self, path: &[Step]) -> Option<&mut dyn Reflect> {
        match self.towards(path) {
            Some((index, rest)) => self.child_mut(index).at_mut(rest),
            None => path.is_empty().then_some(self),
        }
    }

    /// The child that `path` leads into, and what is left of it there.
    fn towards<'p, 's>(&self, path: &'p [Step<'s>]) -> Option<(usize, &'p [Step<'s>])> {
        if self.child_count() == 1 && self.step(0).is_none() {
            return Some((0, path));
        }
        let (step, rest) = path.split_first()?;
        let index = match step {
            Step::Index(index) => Some(*index).filter(|index| *index < self.child_count()),
            Step::Name(_) => (0..self.child_count()).find(|index| self.step(*index).as_ref() == Some(step)),
        };
        Some((index?, rest))
    }
}
