//! Making all the passes of a repeat by construction, a column at a time.
//!
//! 1. Each column is [filled](wishes) in its shape. Edges, permutations and sorted or distinct
//!    values are made so that their rule holds.
//! 2. The rules within a row, between neighbours and on sums are then [mended](mend) row by row. The
//!    [planner] has solved them for the last name in each, so mostly a value is only held to limits.
//! 3. The rows are [printed](print). A repeat within a row is built when its turn comes.
//!
//! A plan is exact if it accounts for every rule. If it is not, or a row cannot be mended, the
//! columns serve the [drawer](super::draw) as a draft.

mod builder;
mod digits;
mod mend;
mod mend_columns;
mod plan;
mod planner;
mod print;
mod printer;
mod row_rules;
mod set_rules;
mod steps;
mod wishes;

pub use builder::{Builder, Run, Surroundings};
pub use plan::{Plan, Plans};
pub use printer::Printer;

/// The columns break a rule.
#[derive(Debug)]
pub struct Flawed;

pub type Built<T = ()> = Result<T, Flawed>;
