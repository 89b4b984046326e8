//! A map row that parses is within the limit, and reads the same after it is written.
#![no_main]

use curtain_shared::limits;
use curtain_shared::model::{parse_row, write_row};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(row) = parse_row(text) else { return };
    assert!(row.len() <= limits::MAP_LENGTH as usize);
    let mut written = String::new();
    write_row(&row, &mut written);
    assert_eq!(parse_row(&written), Ok(row));
});
