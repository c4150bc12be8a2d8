//! The one engine behind every command: read, index, frame, work, write.
//!
//! There is no thread for each stage. Every worker takes whichever step is ready, the latest stage
//! first, so a block is usually read, indexed and worked on while it is in one core's cache. Only
//! framing and writing happen in input order. What a case is, the [`Framing`] decides.

mod case_list;
#[cfg(feature = "cli")]
mod case_text;
mod framing;
pub mod ordered;
mod output;
pub mod probe;
pub mod relay;
mod run;
mod schedule;
mod sink;
mod steps;
#[cfg(test)]
mod tests;
mod threads;
#[cfg(feature = "cli")]
pub mod unordered;

pub use case_list::CaseList;
#[cfg(feature = "cli")]
pub use case_list::no_such_case;
#[cfg(feature = "cli")]
pub use case_text::{CaseText, CaseTexts, Envelope, Part};
pub use framing::{Batch, Finish, Framer, Framing};
pub use output::Output;
pub use run::{BLOCK_BYTES, Setup, Summary, run};
pub use sink::{Discard, EachBatch, Sink, WriteTo, write_now};
pub use steps::Worker;
