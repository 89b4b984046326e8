//! A view of the model as a tree of described values.
//!
//! Writing RON, checking, renaming, forms, handles and the format reference all walk this tree, so a field declared
//! with [`model`] needs no other code.

mod containers;
mod field;
mod leaf;
mod path;
mod repeat;
mod shared;

use std::any::Any;

pub use containers::Map;
pub use curtain_derive::model;
pub use field::{FieldInfo, Group, Handle, Refers};
pub(crate) use leaf::leaf;
pub use leaf::{Leaf, LeafMut};
pub use path::{Path, Step};
pub use repeat::repeat_change;
pub use shared::{Shared, SharedList};

/// A value of the model. Its children are a record's fields, a list's items or a map's values.
#[allow(unused_variables, reason = "the defaults suit a leaf")]
pub trait Reflect: Whole + Send + Sync {
    fn shape(&self) -> Shape;

    fn child_count(&self) -> usize {
        0
    }
    fn child(&self, index: usize) -> &dyn Reflect {
        unreachable!("a leaf has no children")
    }
    fn child_mut(&mut self, index: usize) -> &mut dyn Reflect {
        unreachable!("a leaf has no children")
    }

    /// Which of [`TypeInfo::variants`] this is.
    fn variant(&self) -> usize {
        0
    }
    fn set_variant(&mut self, index: usize) {}
    fn is_default(&self, index: usize) -> bool {
        false
    }
    fn reset(&mut self, index: usize) {}

    /// The key of a map's child.
    fn key(&self, index: usize) -> &str {
        unreachable!("only a map has keys")
    }
    /// Changes the children of a list, a map or an optional value.
    fn rearrange(&mut self, change: Rearrange) {}

    fn leaf(&self) -> Option<Leaf<'_>> {
        None
    }
    fn leaf_mut(&mut self) -> Option<LeafMut<'_>> {
        None
    }
    /// Appends a leaf's RON text. `indent` is the depth of the line that it starts on.
    fn write_leaf(&self, out: &mut String, indent: usize) {}

    /// The value itself, behind any pointer.
    fn pointee(&self) -> Option<&dyn Reflect> {
        None
    }
    fn pointee_mut(&mut self) -> Option<&mut dyn Reflect> {
        None
    }
}

/// Comparing and copying values whose type is not known until the program runs.
pub trait Whole: Any {
    fn equals(&self, other: &dyn Any) -> bool;
    /// Does nothing if `other` is of another type.
    fn assign(&mut self, other: &dyn Any);
    fn copy(&self) -> Box<dyn Any + Send + Sync>;
}

impl<T: Any + Clone + PartialEq + Send + Sync> Whole for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn assign(&mut self, other: &dyn Any) {
        if let Some(other) = other.downcast_ref() {
            self.clone_from(other);
        }
    }

    fn copy(&self) -> Box<dyn Any + Send + Sync> {
        Box::new(self.clone())
    }
}

/// A type of the model.
pub trait Model: Reflect + Clone + Default + PartialEq {
    fn declared_shape() -> Shape;
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// A single value, with the name of its type for people.
    Leaf(&'static str),
    Record(&'static TypeInfo),
    Choice(&'static TypeInfo),
    Optional(fn() -> Shape),
    List(fn() -> Shape),
    Map(fn() -> Shape),
}

pub struct TypeInfo {
    pub name: &'static str,
    pub help: &'static str,
    /// A record has exactly one.
    pub variants: &'static [VariantInfo],
}

pub struct VariantInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub fields: &'static [FieldInfo],
}

#[derive(Clone, Debug)]
pub enum Rearrange {
    /// Adds a default value at the end; a map takes the key.
    Add(String),
    Duplicate(usize),
    Remove(usize),
    Swap(usize, usize),
    Rename(usize, String),
}

/// `scroll_speed` or `ScrollSpeed` as "Scroll speed".
pub fn words(name: &str) -> String {
    let mut out = String::new();
    for letter in name.chars() {
        match letter {
            _ if out.is_empty() => out.extend(letter.to_uppercase()),
            '_' => out.push(' '),
            'A'..='Z' => out.extend([' ', letter.to_ascii_lowercase()]),
            _ => out.push(letter),
        }
    }
    out
}

impl dyn Reflect {
    pub fn downcast<T: Any>(&self) -> Option<&T> {
        (self.pointee().unwrap_or(self) as &dyn Any).downcast_ref()
    }

    pub fn downcast_mut<T: Any>(&mut self) -> Option<&mut T> {
        // Asking first keeps a shared value of another type from being copied.
        self.downcast::<T>()?;
        if self.pointee().is_some() {
            return self.pointee_mut()?.downcast_mut();
        }
        (self as &mut dyn Any).downcast_mut()
    }

    /// The declaration of a record, or of a choice's current variant.
    pub fn variant_info(&self) -> Option<&'static VariantInfo> {
        match self.shape() {
            Shape::Record(info) | Shape::Choice(info) => Some(&info.variants[self.variant()]),
            _ => None,
        }
    }

    pub fn fields(&self) -> &'static [FieldInfo] {
        self.variant_info().map_or(&[], |info| info.fields)
    }

    pub fn field(&self, name: &str) -> Option<&dyn Reflect> {
        self.fields().iter().position(|field| field.name == name).map(|index| self.child(index))
    }

    /// A map's keys.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        (0..self.child_count()).map(|index| self.key(index))
    }

    pub fn index_of_key(&self, key: &str) -> Option<usize> {
        self.keys().position(|known| known == key)
    }

    /// For a record's field of overrides: what they are for, and its name.
    #[inline]
    pub fn overridden_by(&self, field: &FieldInfo) -> Option<(Refers, &str)> {
        let index = field.overrides?;
        Some((self.fields()[index].refers?, self.child(index).downcast::<String>()?))
    }

    /// How many values this is, with all that it holds.
    pub fn size(&self) -> usize {
        1 + (0..self.child_count()).map(|index| self.child(index).size()).sum::<usize>()
    }
}
