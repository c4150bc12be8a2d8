//! Holding text to a format a column at a time, so that a format is interpreted once for each block
//! of text and not for each token.
//!
//! 1. A block becomes a [`Tape`](crate::simd::text::Tape) of fields, each read as an integer.
//! 2. The [`walk`] follows the layout's [`route`] over the tape. It reads only counts, labels and
//!    endings, and notes where each segment of fields stands.
//! 3. Those fields are [`gather`]ed into columns: a [`table`] for each repeat, with a row for each pass.
//! 4. The [`rules`] work out further columns, and check them.
//!
//! A pass that is not over when its block is becomes the first row of the next block's table, so a
//! case of any length takes little memory.
//!
//! This checker can only accept. On any [`Doubt`], the [token checker](super::check) decides, and
//! words the fault.

mod checker;
mod fields;
mod flat_pass;
mod flat_walk;
mod gather;
mod kept_texts;
mod labels;
mod pass_starts;
mod route;
mod rules;
mod seam;
mod table;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text_columns;
mod walk;

pub use checker::ColumnChecker;
pub use route::Coverage;
pub use seam::ColumnReader;

/// The text may break the format, or has something that columns cannot hold.
#[derive(Debug)]
pub struct Doubt;

pub type Accepted<T = ()> = Result<T, Doubt>;

#[inline(always)]
fn require(holds: bool) -> Accepted {
    if holds { Ok(()) } else { Err(Doubt) }
}
