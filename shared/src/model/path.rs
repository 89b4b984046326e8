//! The points of a path, and their text.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Num;
use crate::reflect::Reflect;

/// Written `(x, y)`, or with names where it says more: `(x: 10, y: "y + 80", corner: true, speed: 2, wait: 30)`.
#[derive(Clone, Debug, PartialEq)]
pub struct PathPoint {
    pub x: Num,
    pub y: Num,
    pub manner: Manner,
}

/// How an enemy passes a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manner {
    /// The path bends sharply here.
    pub corner: bool,
    /// Multiplies its speed from here to the next point.
    pub speed: f64,
    /// The ticks that it stands here.
    pub wait: f64,
}

impl Manner {
    pub const PLAIN: Self = Self { corner: false, speed: 1.0, wait: 0.0 };
    pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.05..=20.0;
    pub const WAITS: std::ops::RangeInclusive<f64> = 0.0..=36_000.0;
}

impl PathPoint {
    pub fn new(x: impl Into<Num>, y: impl Into<Num>) -> Self {
        Self { x: x.into(), y: y.into(), manner: Manner::PLAIN }
    }

    pub fn coordinates(&self) -> [&Num; 2] {
        [&self.x, &self.y]
    }

    pub(super) fn write(&self, out: &mut String) {
        let Manner { corner, speed, wait } = self.manner;
        let has_names = self.manner != Manner::PLAIN;
        out.push_str(if has_names { "(x: " } else { "(" });
        self.x.write_leaf(out, 0);
        out.push_str(if has_names { ", y: " } else { ", " });
        self.y.write_leaf(out, 0);
        if corner {
            out.push_str(", corner: true");
        }
        for (name, value, plain) in [(", speed: ", speed, Manner::PLAIN.speed), (", wait: ", wait, Manner::PLAIN.wait)]
        {
            if value != plain {
                out.push_str(name);
                value.write_leaf(out, 0);
            }
        }
        out.push(')');
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedPoint {
    x: Num,
    y: Num,
    #[serde(default)]
    corner: bool,
    #[serde(default = "plain_speed")]
    speed: f64,
    #[serde(default)]
    wait: f64,
}

fn plain_speed() -> f64 {
    Manner::PLAIN.speed
}

struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = PathPoint;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a point, such as (10, 80) or (x: 10, y: 80, wait: 30)")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<PathPoint, A::Error> {
        let (x, y) = <(Num, Num)>::deserialize(SeqAccessDeserializer::new(pair))?;
        Ok(PathPoint::new(x, y))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<PathPoint, A::Error> {
        let NamedPoint { x, y, corner, speed, wait } = NamedPoint::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(PathPoint { x, y, manner: Manner { corner, speed, wait } })
    }
}

impl<'de> Deserialize<'de> for PathPoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherForm)
    }
}
