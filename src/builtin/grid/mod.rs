//! The framing of the built-in problems: every token is a `u32`, and a header gives its case's length.

mod batch;
mod blame;
mod case;
mod frame;
mod hop;
mod index;
mod informal;
mod layout;
mod lines;
mod odd_line;
mod open_case;
mod piece;
mod plan;
mod positions;
mod run;
mod sample;
mod tracker;
mod write;

pub use batch::{GridBatch, Halt, Halted};
pub use case::{Fault, GridCase, Size};
#[cfg(feature = "internals")]
pub use hop::whole_cases;
pub use informal::{WordSpans, cut_point as informal_cut_point};
pub use layout::{BodyShape, CasesEnd, Header, Layout, SizeLimits};
pub use plan::{BodyRules, GridPlan, Trailing};
pub use run::{GridWorker, could_start, run};
pub use sample::InputStart;
pub use write::{write_lines, write_token};
