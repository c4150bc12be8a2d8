//! Making a failing input small: first by dropping whole cases, then by shrinking what is left.

mod case_dropper;
mod descent;
mod stages;
#[cfg(test)]
mod tests;
mod values;

pub use case_dropper::CaseDropper;
pub use descent::{Descent, ShrinkEnd};
pub use stages::{Shrunk, shrink};
