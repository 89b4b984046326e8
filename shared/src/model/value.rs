//! The single values that fields hold.

use std::fmt::{self, Write};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use super::{Orientation, PathPoint};
use crate::reflect::leaf;
use crate::text::{quote, whole_number};

/// A number, or a formula that gives one.
#[derive(Clone, Debug, PartialEq)]
pub enum Num {
    Fixed(f64),
    Formula(String),
}

/// A switch, or a formula that is on where it is not 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Flag {
    Fixed(bool),
    Formula(String),
}

/// The value of a parameter. Text is a formula or a name, as the parameter's kind says.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Text(String),
    /// The enemy flies from the second point to the last but one. The outer two only shape the curve.
    Path(Vec<PathPoint>),
}

pub type Point = (f64, f64);

/// A pair of whole numbers: a column and a row, or a width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub struct Pair(
    #[serde(deserialize_with = "whole_number")] pub u32,
    #[serde(deserialize_with = "whole_number")] pub u32,
);

impl Pair {
    /// The cells or pixels of a size.
    pub fn area(self) -> u64 {
        u64::from(self.0) * u64::from(self.1)
    }

    /// From a width and a height to sizes across and along a stage, or back.
    pub fn upright(self, orientation: Orientation) -> Self {
        let (across, along) = orientation.swap((self.0, self.1));
        Self(across, along)
    }
}

/// One number for each rank, from D to S.
pub type PerRank = [f64; 5];

leaf!(bool, "true or false", |value, out, _| write!(out, "{value}"));
leaf!(u32, "whole number", |value, out, _| write!(out, "{value}"));
leaf!(u64, "whole number", |value, out, _| write!(out, "{value}"));
leaf!(f64, "number", |value, out, _| write!(out, "{value}"));
leaf!(String, "text", |value, out, _| quote(value, out));
leaf!(Point, "(x, y)", |value, out, _| write!(out, "({}, {})", value.0, value.1));
leaf!(Pair, "two whole numbers", |value, out, _| write!(out, "({}, {})", value.0, value.1));
leaf!(PerRank, "five numbers, D to S", |v, out, _| write!(out, "({}, {}, {}, {}, {})", v[0], v[1], v[2], v[3], v[4]));
leaf!(Num, "number or formula", |value, out, indent| match value {
    Num::Fixed(number) => number.write_leaf(out, indent),
    Num::Formula(text) => quote(text, out),
});
leaf!(Flag, "true, false or formula", |value, out, indent| match value {
    Flag::Fixed(on) => on.write_leaf(out, indent),
    Flag::Formula(text) => quote(text, out),
});
leaf!(Value, "parameter value", |value, out, indent| match value {
    Value::Number(number) => number.write_leaf(out, indent),
    Value::Flag(on) => on.write_leaf(out, indent),
    Value::Text(text) => quote(text, out),
    Value::Path(points) => {
        out.push('[');
        for (index, point) in points.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            point.write(out);
        }
        out.push(']');
    }
});

impl Default for Num {
    fn default() -> Self {
        Self::Fixed(0.0)
    }
}

impl Default for Flag {
    fn default() -> Self {
        Self::Fixed(false)
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

macro_rules! from {
    ($($source:ty => $target:ident::$variant:ident),*) => {$(
        impl From<$source> for $target {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
from!(f64 => Num::Fixed, i32 => Num::Fixed, &str => Num::Formula, bool => Flag::Fixed, &str => Flag::Formula);
from!(f64 => Value::Number, i32 => Value::Number, bool => Value::Flag, &str => Value::Text);

impl From<Num> for Value {
    fn from(num: Num) -> Self {
        match num {
            Num::Fixed(number) => Self::Number(number),
            Num::Formula(text) => Self::Text(text),
        }
    }
}

impl From<Flag> for Value {
    fn from(flag: Flag) -> Self {
        match flag {
            Flag::Fixed(on) => Self::Flag(on),
            Flag::Formula(text) => Self::Text(text),
        }
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fixed(number) => number.fmt(f),
            Self::Formula(text) => text.fmt(f),
        }
    }
}

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// Reads any [`Value`], and holds what the field expects for the error.
struct AnyValue(&'static str);

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
    fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
        Ok(Value::Flag(on))
    }
    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }
    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }
    fn visit_i128<E>(self, number: i128) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }
    fn visit_u128<E>(self, number: u128) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }
    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }
    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }
    fn visit_seq<A: SeqAccess<'de>>(self, points: A) -> Result<Value, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(points)).map(Value::Path)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue("a number, true, false, text in quotes or a list of points"))
    }
}

impl<'de> Deserialize<'de> for Num {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a number, or a formula in quotes";
        match deserializer.deserialize_any(AnyValue(EXPECTED))? {
            Value::Number(number) => Ok(Self::Fixed(number)),
            Value::Text(text) => Ok(Self::Formula(text)),
            _ => Err(D::Error::custom(format!("Expected {EXPECTED}"))),
        }
    }
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "true, false, or a formula in quotes";
        match deserializer.deserialize_any(AnyValue(EXPECTED))? {
            Value::Flag(on) => Ok(Self::Fixed(on)),
            Value::Text(text) => Ok(Self::Formula(text)),
            _ => Err(D::Error::custom(format!("Expected {EXPECTED}"))),
        }
    }
}
