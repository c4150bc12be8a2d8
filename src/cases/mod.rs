//! Any problem's cases, whether it is built in or described: splitting, storing and choosing them.

mod any_problem;
mod case_file;
pub mod extract;
pub mod generate;
mod groups;
mod label;
pub mod split;
mod spool;
mod stored;
#[cfg(test)]
mod tests;

pub use any_problem::{AnyProblem, Strictness, TOKENS};
pub use case_file::CaseFile;
pub use groups::{groups_of, no_test_in};
pub use label::{CaseLabel, LabelCounter, LabelSpelling, Labelling, MAX_LABEL_BYTES, digit_count};
pub use spool::Spool;
pub use stored::{Capped, Comparer, Stored, on_stored_text, require_room};
