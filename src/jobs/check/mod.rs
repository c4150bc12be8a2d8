//! Checking answers: against a built-in problem's solver, or token by token against an answer.

mod built_in;
mod comparison;
mod judgement;
#[cfg(test)]
mod tests;
mod token_text;
mod tokens;

pub use built_in::check;
pub use comparison::{Spacing, TokenComparison, Tolerance};
pub use judgement::{Judgement, Verdict};
pub use tokens::{Difference, compare_tokens};
