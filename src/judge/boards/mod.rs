//! The built-in problems' cases as values, to generate and to shrink.

mod edits;
mod form;
mod orbs;
mod puzzle;
mod shrinker;
mod spot;
#[cfg(test)]
mod tests;

pub use form::{BoardCase, BoardForm, CaseDrawer};
pub use shrinker::{BoardShrinker, BoardStep};
