//! A plain reader and random formats, to hold the real reader to in tests and under the fuzzer.
