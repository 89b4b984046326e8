//! Colours, as files write them.

use std::fmt::Write;

use serde::de::{Deserialize, Deserializer, Error};

use crate::reflect::leaf;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Self = Self([255; 3]);
}

impl Default for Colour {
    fn default() -> Self {
        Self::WHITE
    }
}

leaf!(Colour, "colour, as \"#rrggbb\"", |value, out, _| {
    let [red, green, blue] = value.0;
    write!(out, "\"#{red:02x}{green:02x}{blue:02x}\"")
});

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16) {
            Ok(number) if is_hex => {
                let [_, red, green, blue] = number.to_be_bytes();
                Ok(Self([red, green, blue]))
            }
            _ => Err(D::Error::custom(format!("{text:?} is not a colour. Write one as \"#ff8000\""))),
        }
    }
}
