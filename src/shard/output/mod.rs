//! How the outputs of several runs make the output of one. Nothing here starts a process.

mod infer;
mod outlet;
mod relabel;
mod rule;
#[cfg(test)]
mod tests;

pub use crate::cases::{CaseLabel, Labelling, digit_count};
pub use infer::{infer, infer_spelling};
pub use outlet::Outlet;
pub use relabel::{Labels, Numbering, relabel};
pub use rule::Rule;
