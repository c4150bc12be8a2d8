//! The framing of the built-in problems: every token is a `u32`, and a header gives its case's length.

mod batch;
mod blame;
mod case;
mod frame;
mod layout;
mod lines;
mod open_case;
mod piece;
mod plan;
mod run;

pub use batch::{GridBatch, Halt, Halted};
pub use case::{Case, Fault, Size};
pub use frame::SAMPLE_BYTES;
#[cfg(feature = "internals")]
pub use frame::whole_cases;
pub use layout::{Body, Ending, Header, Layout, Limits, write_lines, write_token};
pub use lines::first_misplaced_line_end;
pub use plan::{BodyRules, GridPlan, Trailing};
pub use run::{GridWorker, run};
