//! Comparing an output with an answer, token by token.

mod comparison;
mod kattis_flags;
#[cfg(test)]
mod tests;
mod tokens;

pub use crate::source::token_text::Spacing;
pub use comparison::{TokenComparison, Tolerance};
pub use kattis_flags::with_kattis_flags;
pub use tokens::{Difference, compare_tokens};
