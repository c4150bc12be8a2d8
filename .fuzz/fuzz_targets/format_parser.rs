//! Parses any text as a format, and generates a small input from it if it is one.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridjudge::internals::format_parser(data));
