//! A formula that parses can be evaluated, and keeps its value when a name is changed.
#![no_main]

use curtain_shared::error::Error;
use curtain_shared::formula::{self, Formula};

fn value(text: &str) -> Result<u64, Error> {
    let value = Formula::parse(text, &|name| Ok(name.chars().count()))?.typical(|length| length as f64);
    Ok(if value.is_nan() { 0 } else { value.to_bits() })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(before) = value(text) else { return };
    for name in formula::names_in(text).take(4) {
        assert_eq!(value(&formula::rename_in(text, name, &"z".repeat(name.chars().count()))), Ok(before));
    }
});
