//! Any pack is refused, or else can be checked and played.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| curtain_fuzz::invariants::pack_is_refused_or_plays(bytes, 150));
