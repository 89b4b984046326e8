//! A view of the model as a tree of described values.
//!
//! Writing RON, checking ranges, renaming, the inspector and the format reference all walk this tree, so a field
//! declared with [`model`] needs no other code.

mod containers;
mod path;

use std::any::Any;

pub use containers::{Map, Shared};
pub use curtain_derive::model;
pub use path::{Path, Step};

use crate::media::AssetKind;

/// A value of the model. Its children are a record's fields, a list's items or a map's values.
#[allow(unused_variables, reason = "the defaults suit a leaf")]
pub trait Reflect: Any + Send + Sync {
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

/// A field's declaration. On a list or an optional value it also describes what is inside.
#[derive(Clone, Copy)]
pub struct FieldInfo {
    /// Empty for the only value of a variant such as `After(60)`.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    /// What an empty name means.
    pub empty: &'static str,
    pub min: f64,
    pub max: f64,
    pub refers: Option<Refers>,
    pub multiline: bool,
    pub always: bool,
    pub rare: bool,
    pub shape: fn() -> Shape,
}

/// What a text field names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refers {
    Class,
    Ship,
    Stage,
    Tileset,
    Sprite,
    Image,
    Sound,
    Difficulty,
    State,
    Parameter,
    Signal,
    DamageKind,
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

impl FieldInfo {
    pub const PLAIN: Self = Self {
        name: "",
        label: "",
        help: "",
        unit: "",
        empty: "none",
        min: -crate::limits::MAGNITUDE,
        max: crate::limits::MAGNITUDE,
        refers: None,
        multiline: false,
        always: false,
        rare: false,
        shape: || Shape::Leaf(""),
    };

    pub fn label(&self) -> String {
        if self.label.is_empty() { words(self.name) } else { self.label.to_owned() }
    }
}

impl Refers {
    /// The kind of file that it names, if it names an image or a sound.
    pub fn asset_kind(self) -> Option<AssetKind> {
        match self {
            Self::Image => Some(AssetKind::Image),
            Self::Sound => Some(AssetKind::Sound),
            _ => None,
        }
    }

    pub fn noun(self) -> String {
        words(&format!("{self:?}")).to_lowercase()
    }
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

    /// How many values this is, with all that it holds.
    pub fn size(&self) -> usize {
        1 + (0..self.child_count()).map(|index| self.child(index).size()).sum::<usize>()
    }
}

/// Declares a single value by the name of its type and the way it is written.
macro_rules! leaf {
    ($type:ty, $name:literal, |$value:ident, $out:ident, $indent:pat_param| $write:expr) => {
        impl $crate::reflect::Model for $type {
            fn declared_shape() -> $crate::reflect::Shape {
                $crate::reflect::Shape::Leaf($name)
            }
        }
        impl $crate::reflect::Reflect for $type {
            fn shape(&self) -> $crate::reflect::Shape {
                $crate::reflect::Shape::Leaf($name)
            }
            fn write_leaf(&self, $out: &mut String, $indent: usize) {
                let $value = self;
                _ = $write;
            }
        }
    };
}
pub(crate) use leaf;
