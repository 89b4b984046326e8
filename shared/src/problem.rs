//! What is wrong with a project, and where.

use std::fmt;

use crate::error::ErrorKind;
use crate::model::Lint;
use crate::reflect::Path;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub kind: ErrorKind,
    pub message: String,
    /// The value at fault, from the project down. For a file that did not load, it leads to the file.
    pub path: Path,
    /// Filled in by [`Source::locate`](crate::files::Source::locate), unless reading the file found the problem.
    pub location: Option<Location>,
    /// What to silence on the event, if this warning is intended.
    pub lint: Option<Lint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Problem {
    /// An error of the kind [`ErrorKind::Invalid`]. [`Error::at`](crate::error::Error::at) gives any other.
    pub fn error(path: Path, message: impl Into<String>) -> Self {
        let kind = ErrorKind::Invalid;
        Self { severity: Severity::Error, kind, message: message.into(), path, location: None, lint: None }
    }

    pub fn warning(path: Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(path, message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}: {}", self.severity, self.message)
    }
}

impl std::error::Error for Problem {}

/// The end of a sentence about an unknown name: a full stop, and the nearest known name if one is near.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map_or_else(|| ".".to_owned(), |nearest| format!(". Did you mean {nearest:?}?"))
}

/// The known name that is most like this one, if any is much like it.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(100).collect();
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&name, &known.to_lowercase());
    // Comparing takes the product of the lengths, and a file can hold very many names.
    let mut work = 0;
    let affordable = known.into_iter().take_while(|known| {
        work += (name.len() + 4) * (known.len() + 4);
        work < 400_000
    });
    let scored = affordable.map(|known| (likeness(known), known));
    let (likeness, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= 0.4).then_some(nearest)
}
