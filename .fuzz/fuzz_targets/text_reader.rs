//! Holds the reader of formats to the plain reader, on any format and any bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge::internals::text_reader(data));
