//! Kernels for text of any kind.

mod ascii_set;

pub use ascii_set::{AsciiSet, is_blank, is_line_end, is_space};
