//! Reading RON, with errors that say where and why.

use ron::extensions::Extensions;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};

use crate::model::with_cell_budget;
use crate::problem::{Location, Problem, did_you_mean};
use crate::{FORMAT_VERSION, limits};

/// Reads a file's bytes as a value. `file` names it in the problem.
pub fn read<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Problem> {
    from_ron(file, decode(file, bytes)?)
}

/// Reads a file that has a `version` field, and refuses one from a later Curtain by that name.
pub fn read_versioned<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Problem> {
    let text = decode(file, bytes)?;
    // A newer file may not parse at all, so its version is read from the text.
    let declared = text.lines().enumerate().find_map(|(index, line)| {
        let code = line.split(['"', '/']).next()?;
        let digits = code.split_once("version")?.1.trim_start().strip_prefix(':')?.trim_start();
        Some((index + 1, digits.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u64>().ok()?))
    });
    match declared {
        Some((line, version)) if version > FORMAT_VERSION.into() => {
            let message = format!(
                "This file has format version {version}, and this Curtain reads up to version {FORMAT_VERSION}. \
                 Use a newer Curtain."
            );
            Err(at(file, line, 1, message))
        }
        _ => from_ron(file, text),
    }
}

/// A file's text, without the byte-order mark that some editors add.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, Problem> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
        at(file, line, 1, "The text is not UTF-8. Save the file with that encoding.".to_owned())
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub fn from_ron<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    if text.trim().is_empty() {
        return Err(Problem::in_file(file, "The file is empty."));
    }
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(limits::NESTING);
    with_cell_budget(|| options.from_str(text)).map_err(|error| {
        // The span starts after the token before, which may be on an earlier line.
        let (start, end) = (error.span.start, error.span.end);
        let place = if start.line == end.line { start } else { end };
        at(file, place.line, place.col, explain(&error.code))
    })
}

fn at(file: &str, line: usize, column: usize, message: String) -> Problem {
    Problem { location: Some(Location { file: file.to_owned(), line, column }), ..Problem::in_file(file, message) }
}

fn explain(error: &ron::Error) -> String {
    let unknown = |what: &str, found: &str, expected: &[&str]| match did_you_mean(found, expected.iter().copied()) {
        none if none == "." => format!("There is no {what} {found:?} here. Choose from {}.", expected.join(", ")),
        nearest => format!("There is no {what} {found:?} here{nearest}"),
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        ron::Error::DuplicateStructField { field, .. } => format!("{field:?} is given twice"),
        ron::Error::ExceededRecursionLimit => "The values are nested too deeply.".to_owned(),
        ron::Error::Eof => "The file ends too early. Is a closing bracket missing?".to_owned(),
        other => other.to_string(),
    }
}

/// Reads `60.0` as well as `60`.
pub fn whole_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&number) {
        Ok(number as u32)
    } else {
        Err(D::Error::custom(format!("Expected a whole number from 0 to {}, but found {number}", u32::MAX)))
    }
}
