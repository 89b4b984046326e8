//! Numbers, switches, formulas and JSON as other tools write them.

use curtain_shared::error::Error;
use curtain_shared::formula::Formula;
use curtain_shared::model::{Num, ParamKind, Value, round_position};
use curtain_shared::problem::{Location, Problem};

/// The number that a formula always gives, or else the formula.
pub fn formula(text: &str) -> Num {
    Formula::constant(text).map_or_else(|| text.trim().into(), |number| round_position(number).into())
}

/// The value as a parameter of this kind holds it: `"5"` is 5 for a number, and `"TRUE"` and 1 are on for a flag.
pub fn fitted(value: Value, kind: ParamKind) -> Value {
    match (value, kind) {
        (Value::Text(text), ParamKind::Number) => formula(&text).into(),
        (Value::Text(text), ParamKind::Flag) => {
            Formula::constant(&text.to_lowercase()).map_or(Value::Text(text), |number| Value::Flag(number != 0.0))
        }
        (Value::Number(number), ParamKind::Flag) => Value::Flag(number != 0.0),
        (value, _) => value,
    }
}

pub fn as_flag(value: Value) -> Option<bool> {
    if let Value::Flag(on) = fitted(value, ParamKind::Flag) { Some(on) } else { None }
}

pub fn as_number(value: Value) -> Option<f64> {
    if let Value::Number(number) = fitted(value, ParamKind::Number) { Some(number) } else { None }
}

pub fn as_whole(value: Value) -> Option<u32> {
    as_number(value).filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as u32)
}

/// `lines_before` counts the file's lines before the one where the JSON starts.
pub fn json_problem(file: &str, error: &serde_json::Error, lines_before: usize) -> Problem {
    let location = Location { file: file.to_owned(), line: error.line() + lines_before, column: error.column().max(1) };
    let message = format!("The JSON cannot be read: {}.", json_cause(error));
    Error::malformed(message).located(location)
}

/// The error's text without its position.
pub fn json_cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).replace("expected f64", "expected a number")
}
