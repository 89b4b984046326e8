//! The types of single values. Whatever checks, edits or renames them matches on these, and so cannot miss a new one.

use crate::model::{Asset, Colour, Flag, Grid, Num, Pair, PathPoint, PerRank, Point, Value};

macro_rules! leaf_types {
    ($($variant:ident($type:ty)),* $(,)?) => {
        #[derive(Clone, Copy)]
        pub enum Leaf<'a> {
            $($variant(&'a $type)),*
        }

        pub enum LeafMut<'a> {
            $($variant(&'a mut $type)),*
        }

        $(
            impl<'a> From<&'a $type> for Leaf<'a> {
                fn from(value: &'a $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl<'a> From<&'a mut $type> for LeafMut<'a> {
                fn from(value: &'a mut $type) -> Self {
                    Self::$variant(value)
                }
            }
        )*
    };
}

leaf_types! {
    Bool(bool),
    U32(u32),
    U64(u64),
    F64(f64),
    Text(String),
    Point(Point),
    Pair(Pair),
    PerRank(PerRank),
    Colour(Colour),
    Num(Num),
    Flag(Flag),
    Value(Value),
    Grid(Grid),
    Asset(Asset),
}

/// The texts in a value, by reference or by mutable reference.
macro_rules! texts {
    ($leaf:expr) => {
        match $leaf {
            Self::Text(text)
            | Self::Num(Num::Formula(text))
            | Self::Flag(Flag::Formula(text))
            | Self::Value(Value::Text(text)) => vec![text],
            Self::Value(Value::Path(points)) => {
                let mut texts = Vec::new();
                for PathPoint { x, y, .. } in points {
                    for coordinate in [x, y] {
                        if let Num::Formula(text) = coordinate {
                            texts.push(text);
                        }
                    }
                }
                texts
            }
            Self::Num(Num::Fixed(_))
            | Self::Flag(Flag::Fixed(_))
            | Self::Value(Value::Number(_) | Value::Flag(_))
            | Self::Bool(_)
            | Self::U32(_)
            | Self::U64(_)
            | Self::F64(_)
            | Self::Point(_)
            | Self::Pair(_)
            | Self::PerRank(_)
            | Self::Colour(_)
            | Self::Grid(_)
            | Self::Asset(_) => Vec::new(),
        }
    };
}

impl<'a> Leaf<'a> {
    /// Its words, names or formulas.
    pub fn texts(self) -> Vec<&'a String> {
        texts!(self)
    }
}

impl<'a> LeafMut<'a> {
    /// Its words, names or formulas.
    pub fn texts(self) -> Vec<&'a mut String> {
        texts!(self)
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
            fn leaf(&self) -> Option<$crate::reflect::Leaf<'_>> {
                Some(self.into())
            }
            fn leaf_mut(&mut self) -> Option<$crate::reflect::LeafMut<'_>> {
                Some(self.into())
            }
            fn write_leaf(&self, $out: &mut String, $indent: usize) {
                let $value = self;
                _ = $write;
            }
        }
    };
}
pub(crate) use leaf;
