//! Holds the reader to the plain reference reader, on any bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge::internals::fuzz_reader(data));
