//! Reading RON, with errors that say where and why.

use std::borrow::Cow;
use std::ops::Range;

use ron::extensions::Extensions;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};

use super::scan::{self, Kind};
use super::{budget, syntax};
use crate::error::Error;
use crate::model::AssetKind;
use crate::problem::{Location, Problem, nearest};
use crate::{FORMAT_VERSION, limits};

/// What an item of a list takes in memory, besides any record in it.
const BYTES_PER_ITEM: usize = 64;

/// Reads a file's bytes as a value. `file` names it in the problem.
pub fn read<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Problem> {
    from_ron(file, decode(file, bytes)?)
}

/// Reads a file that has a `version` field, and refuses one from a later Curtain by that name.
pub fn read_versioned<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Problem> {
    require_known_version(file, bytes)?;
    read(file, bytes)
}

/// Refuses a file whose `version` field is that of a later Curtain.
pub fn require_known_version(file: &str, bytes: &[u8]) -> Result<(), Problem> {
    let text = decode(file, bytes)?;
    match declared_version(text) {
        Some((offset, version)) if version > FORMAT_VERSION.into() => {
            let message = format!(
                "This file has format version {version}, and this Curtain reads up to version {FORMAT_VERSION}. \
                 Use a newer Curtain."
            );
            Err(at(file, &text[..offset], Error::too_new(message)))
        }
        _ => Ok(()),
    }
}

/// The first `version` field, and where it is. A newer file may not parse at all, so this goes by tokens.
fn declared_version(text: &str) -> Option<(usize, f64)> {
    let mut tokens = scan::code(text).map(|(_, span)| span);
    let name = tokens.find(|span| &text[span.clone()] == "version")?;
    Some((name.start, with_decimal_numbers(&text[tokens.nth(1)?]).trim().parse().ok()?))
}

/// A file's text, without the byte-order mark that some editors add.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, Problem> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        at(file, &before, Error::malformed("The text is not UTF-8. Save the file with that encoding."))
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub fn from_ron<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    if text.trim().is_empty() {
        return Err(Error::malformed("The file is empty.").in_file(file));
    }
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(limits::NESTING);
    let parse = |text: &str| {
        budget::within(|| {
            let commas = memchr::memchr_iter(b',', text.as_bytes()).count();
            budget::spend_bytes(commas * BYTES_PER_ITEM).map_err(|cause| cause.in_file(file))?;
            options.from_str(text).map_err(|error| match conflict_marker(text) {
                Some(offset) => at(file, &text[..offset], Error::malformed(UNFINISHED_MERGE)),
                None => at(file, &text[..offset_of(&error, text)], explain(&error.code)),
            })
        })
    };
    // Mending goes through every token, which a file that RON takes as it is can be spared.
    parse(text).or_else(|problem| {
        let with_slashes = with_forward_slashes(text);
        let mended = with_decimal_numbers(&with_slashes);
        if mended == text { Err(problem) } else { parse(&mended) }
    })
}

const UNFINISHED_MERGE: &str = "Git has left a merge conflict here. Keep the lines that you want, \
                                and delete the markers <<<<<<<, ======= and >>>>>>>.";

/// Where the first line is that git has put around two versions.
fn conflict_marker(text: &str) -> Option<usize> {
    let is_marker = |token: &str| ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].contains(&token);
    scan::code(text).find(|(_, span)| is_marker(&text[span.clone()])).map(|(_, span)| span.start)
}

/// Spells `0x12`, `0o22` and `0b10010` as `18`. RON takes them only for integers, and Curtain reads numbers as floats.
fn with_decimal_numbers(text: &str) -> Cow<'_, str> {
    if !["0x", "0o", "0b"].iter().any(|prefix| text.contains(prefix)) {
        return text.into();
    }
    let mut out = String::new();
    let mut copied = 0;
    for (kind, span) in scan::tokens(text) {
        let token = &text[span.clone()];
        let has_radix = matches!(token.trim_start_matches(['+', '-']).get(..2), Some("0x" | "0o" | "0b"));
        if kind == Kind::Word
            && has_radix
            && let Ok(number) = ron::from_str::<i64>(token)
        {
            // Padded, so that the columns of later errors stay true.
            out.extend([&text[copied..span.start], &format!("{number:<width$}", width = token.len())]);
            copied = span.end;
        }
    }
    if copied == 0 { text.into() } else { (out + &text[copied..]).into() }
}

/// Mends a path that was pasted from Windows, such as `"art\a.png"`, where RON would refuse its backslashes.
pub(super) fn with_forward_slashes(text: &str) -> Cow<'_, str> {
    let is_pasted = |token: &str| {
        token.contains('\\')
            && AssetKind::of(token.trim_matches('"')).is_some()
            && ron::from_str::<String>(token).is_err()
    };
    let mended = |(kind, span): (Kind, Range<usize>)| match &text[span] {
        token if kind == Kind::Text && is_pasted(token) => token.replace('\\', "/").into(),
        token => Cow::from(token),
    };
    if text.contains('\\') { scan::tokens(text).map(mended).collect::<String>().into() } else { text.into() }
}

/// Where the token at fault starts. The error's span may begin inside it, or with the space and comments before it.
fn offset_of(error: &ron::error::SpannedError, text: &str) -> usize {
    let ron::error::Position { line, col } = error.span.start;
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let start = line_start + text[line_start..].chars().take(col.saturating_sub(1)).map(char::len_utf8).sum::<usize>();
    // Curtain's own errors come once a value has been read.
    let is_after = matches!(error.code, ron::Error::Message(_));
    let is_at_fault =
        |(kind, span): &(Kind, Range<usize>)| span.end > start || is_after && *kind == Kind::Text && span.end == start;
    scan::code(text).find(is_at_fault).map_or(start, |(_, span)| span.start)
}

/// A problem at the end of the text `before`.
fn at(file: &str, before: &str, error: Error) -> Problem {
    let (line, column) = syntax::advance((1, 1), before);
    error.located(Location { file: file.to_owned(), line, column })
}

fn explain(error: &ron::Error) -> Error {
    let unknown = |what: &str, found: &str, expected: &[&str]| {
        let advice = match nearest(found, expected.iter().copied()) {
            Some(nearest) => format!("Did you mean {nearest:?}?"),
            None => format!("Choose from {}.", expected.join(", ")),
        };
        Error::unknown_name(format!("There is no {what} {found:?} here. {advice}"))
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected),
        ron::Error::DuplicateStructField { field, .. } => Error::malformed(format!("{field:?} is given twice")),
        ron::Error::ExceededRecursionLimit => Error::limit("The values are nested too deeply."),
        ron::Error::Eof => Error::malformed("The file ends too early. Is a closing bracket missing?"),
        other => Error::malformed(other.to_string()),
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
