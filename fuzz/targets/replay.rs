//! Any tester's run is refused, or else plays and has its moments placed on a timeline.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| curtain_fuzz::invariants::replay_is_refused_or_placed(bytes));
