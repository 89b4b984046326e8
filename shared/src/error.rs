//! Why something could not be done. Code goes by an error's kind, and its message is for people alone.

use crate::media::MediaError;
use crate::problem::{Location, Problem, did_you_mean};
use crate::reflect::Path;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

/// Declares each kind, with a function that makes an error of it.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident => $function:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ErrorKind {
            $($(#[$doc])* $kind,)*
        }

        impl ErrorKind {
            /// As scripts see it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($function),)*
                }
            }
        }

        impl Error {
            $(
                $(#[$doc])*
                pub fn $function(message: impl Into<String>) -> Self {
                    Self { kind: ErrorKind::$kind, message: message.into() }
                }
            )*
        }
    };
}

kinds! {
    /// The system would not do it: a file cannot be read or written, or there is no display.
    System => system,
    /// Text or data is not in its format.
    Malformed => malformed,
    /// A file is in a format that Curtain does not read.
    Unsupported => unsupported,
    /// A file is from a newer Curtain.
    TooNew => too_new,
    /// A name stands for nothing.
    UnknownName => unknown_name,
    /// Something depends on itself.
    Cycle => cycle,
    /// A size or a count is past one of the limits.
    Limit => limit,
    /// A path leads out of the project.
    Outside => outside,
    /// A name or a place is in use, and going on would replace what is there.
    Taken => taken,
    /// A value or a request breaks any other rule.
    Invalid => invalid,
}

impl Error {
    /// For a name that is none of the known ones, with the nearest of those.
    pub fn no_such<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown_name(format!("There is no {what} {name:?}{}", did_you_mean(name, known)))
    }

    /// The same error, after words that say what it is about.
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// As the problem of a value in the project.
    pub fn at(self, path: Path) -> Problem {
        Problem { kind: self.kind, ..Problem::error(path, self.message) }
    }

    /// As the problem of a place in a file.
    pub fn located(self, location: Location) -> Problem {
        Problem { location: Some(location), ..self.at(Path::new()) }
    }

    /// As the problem of a file as a whole.
    pub fn in_file(self, file: &str) -> Problem {
        self.located(Location { file: file.to_owned(), line: 1, column: 1 })
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        let error = Self { kind: problem.kind, message: problem.message };
        match problem.location {
            Some(location) => error.about(location),
            None => error,
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        error.at(Path::new())
    }
}

impl From<MediaError> for Error {
    fn from(error: MediaError) -> Self {
        let kind = match error {
            MediaError::Empty | MediaError::Incomplete | MediaError::Damaged(_) => ErrorKind::Malformed,
            MediaError::UnreadFormat { .. } | MediaError::UnreadEncoding(_) | MediaError::TilemapLayer(_) => {
                ErrorKind::Unsupported
            }
            MediaError::TooLarge(..) | MediaError::TooLong | MediaError::TooManyParts => ErrorKind::Limit,
        };
        Self { kind, message: error.to_string() }
    }
}
