//! Small pieces that any other module may use: errors, places in a text, and a few helpers.

#[cfg(feature = "cli")]
mod bisect;
mod cursor;
mod diagnostic;
mod error;
mod extremes;
#[cfg(feature = "cli")]
mod failure;
mod judgement;
mod packed;
mod pool;
mod random;
mod text;

#[cfg(feature = "cli")]
pub use bisect::first_true;
#[cfg(any(test, feature = "internals"))]
pub use cursor::line_and_column_after;
pub use cursor::{Cursor, Extent, count_line_ends, is_continuation};
pub use diagnostic::{Diagnostic, Place};
pub use error::Error;
pub use extremes::Extremes;
#[cfg(feature = "cli")]
pub use failure::{Cause, Failure, TEMPORARY_FILE};
pub use judgement::{Judgement, Verdict};
pub use packed::{push_number, push_text, push_unsigned, take_number, take_text, take_unsigned};
pub use pool::{Pool, Pooled};
pub use random::{Random, mix};
#[cfg(feature = "cli")]
pub use text::shown;
pub use text::{char_count, counted, escape, first_chars, grouped, quote, range_ends};
