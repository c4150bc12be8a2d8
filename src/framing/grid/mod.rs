//! The framing of the built-in problems: every token is a `u32`, and a header gives its case's length.

pub mod batch;
pub mod blame;
mod case;
pub mod frame;
mod layout;
mod lines;
mod open_case;
mod piece;

pub use batch::{Halt, Halted, Job, Output};
pub use case::{Case, Fault, Size};
pub use frame::SAMPLE_BYTES;
#[cfg(feature = "internals")]
pub use frame::whole_cases;
pub use layout::{Body, Ending, Format, Header, Limits, write_lines, write_token};
pub use lines::first_misplaced_line_end;
