//! Kernels for text of any kind: where tokens end, their values, and their characters.
//!
//! Each instruction set only turns 64 bytes into bitmaps and digits into numbers. What the bitmaps
//! mean is worked out once, in code that is generic over [`lanes::Lanes`].

mod ascii_set;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod decimals;
mod dispatch;
mod integers;
mod lanes;
mod portable;
mod tape;
#[cfg(test)]
mod tests;
mod token_ends;

pub use ascii_set::{AsciiSet, is_blank, is_space};
pub use dispatch::{
    count_members, decode, index, read_decimals, read_integers, run_length, token_length,
    vectorised,
};
pub use integers::Integers;
pub use lanes::{LOOK_BEHIND, NO_INTEGER};
pub use tape::{MOST_LEFT_OUT, OVERSHOOT, Separators, Tape};
pub use token_ends::TokenEnds;
