//! Any problem's cases, whether it is built in or described: splitting, storing and choosing them.

mod any_problem;
pub mod case_file;
pub mod extract;
pub mod generate;
pub mod label;
pub mod split;
pub mod spool;
pub mod stored;
#[cfg(test)]
mod tests;

pub use any_problem::{AnyProblem, Strictness, TOKENS};
