//! Entry points for this repository's benchmarks and fuzzer. Nothing here is stable.

#![allow(missing_docs)]

mod built_in;
mod columns;
mod formats;

pub use built_in::{Stages, counting_tree_parity, fuzz_reader};
pub use columns::{COLUMN_STAGES, ColumnStages};
pub use formats::{format_parser, text_reader};
