//! Reads Tiled's files, and the kinds of attribute that they have.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use curtain_shared::error::Error;
use curtain_shared::model::{Pair, Point};
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits, text};

use super::json;
use crate::import::files::beside;
use crate::import::map::source::Colour;
pub use crate::import::xml::Element;
use crate::import::xml::{self, Limits};

const LIMITS: Limits = Limits {
    depth: 40,
    too_deep: "The groups are nested too deeply.",
    // Enough for a large map with an element for each cell, in a bounded amount of memory.
    elements: 3_000_000,
    too_many: "The file has too many elements. In Tiled, set the tile layer format to CSV.",
};

impl Element {
    /// Reads a file of XML or JSON whose outermost element has this name.
    pub fn read(file: &Path, root: &str) -> Result<Self, Problem> {
        let name = file.to_string_lossy();
        let bytes = disk::read_file(file, limits::RON_FILE_BYTES).map_err(|cause| cause.in_file(&name))?;
        let text = text::decode(&name, &bytes)?;
        let element = match text.trim_start().chars().next() {
            Some('<') => xml::parse(file, text, &LIMITS)?,
            Some('{') => json::parse(file, text, root, &LIMITS)?,
            None => return Err(Error::malformed("The file is empty.").in_file(&name)),
            Some(_) => return Err(Error::unsupported("This is neither Tiled's XML nor its JSON.").in_file(&name)),
        };
        if &*element.name != root {
            return Err(element
                .blame(Error::unsupported(format!("This file holds a <{}>, and not a Tiled {root}.", element.name))));
        }
        Ok(element)
    }

    /// An attribute that names another file, by its path from this one.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(beside(self.file(), self.attribute(name)?))
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>, Problem> {
        self.parsed(name, "a whole number", as_whole)
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Problem> {
        self.parsed(name, "a number", |text| f64::from_str(text).ok().filter(|number| number.is_finite()))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Problem> {
        Ok(self.whole(name)?.map(|number| number != 0))
    }

    /// Tiled writes `#RRGGBB` or `#AARRGGBB`, and older versions leave out the `#`.
    pub fn colour(&self, name: &str) -> Result<Option<Colour>, Problem> {
        self.parsed(name, "a colour", |text| {
            let digits = text.trim_start_matches('#');
            let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            match digits.len() {
                6 => Some([red, green, blue, 255]),
                8 => Some([red, green, blue, alpha]),
                _ => None,
            }
        })
    }

    pub fn required(&self, name: &str) -> Result<u32, Problem> {
        self.whole(name)?.ok_or_else(|| self.malformed(format!("The attribute {name:?} is missing.")))
    }

    pub fn required_pair(&self, first: &str, second: &str) -> Result<Pair, Problem> {
        Ok(Pair(self.required(first)?, self.required(second)?))
    }

    /// Two whole numbers, each 0 where it is not given.
    pub fn pair(&self, first: &str, second: &str) -> Result<Pair, Problem> {
        Ok(Pair(self.whole(first)?.unwrap_or(0), self.whole(second)?.unwrap_or(0)))
    }

    pub fn point(&self, x: &str, y: &str, default: Point) -> Result<Point, Problem> {
        Ok((self.number(x)?.unwrap_or(default.0), self.number(y)?.unwrap_or(default.1)))
    }

    fn parsed<T>(&self, name: &str, what: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, Problem> {
        let Some(text) = self.attribute(name).map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
        match parse(text) {
            Some(value) => Ok(Some(value)),
            None => Err(self.malformed(format!("{name} is {:?}, which is not {what}.", format!("{text:.24}")))),
        }
    }
}

/// Scripts that write JSON often give 1 as 1.0.
pub fn as_whole(text: &str) -> Option<u32> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
