//! The framing of described formats: a case is a span of the raw text.
//!
//! Workers mark where the tokens of each block end. The serial step walks the layout over those
//! marks, reading only what decides where a case ends, and skipping the rest by counting bits.

mod batch;
mod framer;
mod held;
mod inspect;
mod plan;
mod preamble;
mod program;
mod run;
#[cfg(feature = "cli")]
mod texts;
mod walker;
mod window;

pub use batch::{BatchFindings, InputPart, TextBatch};
pub use framer::MAX_CASE_BYTES;
pub use held::Excerpt;
pub use inspect::{BatchChecker, CaseFinder};
pub use plan::TextPlan;
pub use run::run;
#[cfg(feature = "cli")]
pub use texts::append_lines;
