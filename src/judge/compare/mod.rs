//! Comparing an output with an answer, token by token.

mod comparison;
#[cfg(test)]
mod tests;
mod tokens;

pub use crate::source::token_text::Spacing;
pub use comparison::{TokenComparison, Tolerance};
pub use tokens::{Difference, compare_tokens};
