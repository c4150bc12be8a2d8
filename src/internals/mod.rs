//! Entry points for this repository's benchmarks and fuzzer. Nothing here is stable.

#![allow(missing_docs)]

mod built_in;
mod formats;

pub use built_in::{Stages, counting_tree_parity, fuzz_reader};
pub use formats::{format_parser, text_reader};
