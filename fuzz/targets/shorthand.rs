//! A generator tag that parses is within the limits, and reads the same when it is written plainly.
#![no_main]

use curtain_shared::limits;
use curtain_shared::model::Generator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for generator in Generator::from_shorthand(text).flatten() {
        let Generator { class, count, period, sync, stop, .. } = &generator;
        assert!((1..=limits::GENERATOR_COUNT).contains(count) && *period <= limits::RUN_TICKS);
        let plain = format!("<{class}:{count}:{period}:{sync}:{stop}>");
        assert_eq!(Generator::from_shorthand(&plain).collect::<Vec<_>>(), [Ok(generator)]);
    }
});
