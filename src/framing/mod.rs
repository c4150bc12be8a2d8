//! The ways to find the cases in an input.

mod case_list;
mod cases;
pub mod grid;
pub mod text;

pub use case_list::CaseList;
pub use cases::{CaseText, CaseTexts, Envelope, Part};
