//! The built-in problems' cases as values, to generate and to shrink.

pub mod edits;
pub mod form;
mod shrinker;
#[cfg(test)]
mod tests;

pub use form::{BoardCase, BoardForm, CaseDrawer};
pub use shrinker::{BoardShrinker, BoardStep};
