//! Naming the case that a failure is due to, by running parts of the input.

mod answer_key;
mod culprit;
mod first_wrong;
mod labels;
mod lines;
mod parts;
mod search;

pub use culprit::{Blame, Culprit};
pub use search::find_culprit;
