//! Holding text to a format a column at a time, so that a format is interpreted once for each block
//! of text and not for each token.
//!
//! 1. A block becomes a [`Tape`](crate::simd::text::Tape) of fields, each read as an integer. Any
//!    thread can do that, in any order.
//! 2. A [`BlockWalker`] follows the layout over the tapes. It reads only counts, labels and endings,
//!    and leaves a trail of where each name stands.
//! 3. A [`ColumnChecker`](checker::ColumnChecker) gathers those fields into columns: a table for each
//!    repeat, with a row for each pass. Then the rules work out further columns, and check them.
//!
//! A pass that is not over when its block is becomes the first row of the next block's table, so a
//! case of any length takes little memory.
//!
//! All this can only accept. On any [`Doubt`], the [token checker](super::check) decides, and words
//! the fault.

mod checker;
mod fields;
mod findings;
mod gather;
mod kept_texts;
mod reader;
mod rules;
mod table;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text_columns;
mod walk;

#[cfg(feature = "cli")]
pub use findings::Findings;
pub use reader::ColumnReader;
pub use walk::{BlockWalker, Coverage, WalkedText};

/// Sizes are then tiny, so that short inputs cross every boundary.
const IS_UNDER_TEST: bool = cfg!(any(test, fuzzing));

/// The text may break the format, or has something that columns cannot hold.
#[derive(Debug)]
pub struct Doubt;

pub type Accepted<T = ()> = Result<T, Doubt>;

#[inline(always)]
fn require(holds: bool) -> Accepted {
    if holds { Ok(()) } else { Err(Doubt) }
}
