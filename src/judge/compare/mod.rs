//! Comparing an output with an answer, token by token.

mod comparison;
#[cfg(test)]
mod tests;
mod token_text;
mod tokens;

pub use comparison::{Spacing, TokenComparison, Tolerance};
pub use tokens::{Difference, compare_tokens};
