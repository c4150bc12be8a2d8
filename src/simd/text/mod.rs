//! Kernels for text of any kind: where tokens end, runs of integers, and runs of given characters.
//!
//! Each instruction set only turns 64 bytes into bitmaps and digits into numbers. What the bitmaps
//! mean is worked out once, in code that is generic over [`lanes::Lanes`].

mod ascii_set;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod integers;
mod lanes;
mod portable;
#[cfg(test)]
mod tests;
mod token_ends;
mod word_runs;

pub use ascii_set::{AsciiSet, is_blank, is_space};
pub use dispatch::{index, read_integers, run_length, skip_words, token_length, vectorised};
pub use integers::{IntegerSpacing, Integers};
pub use token_ends::TokenEnds;
pub use word_runs::WordShape;
