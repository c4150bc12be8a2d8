//! The input's cases, read ahead into temporary files, from which any of them can be had again.

mod intake;
mod signal;
mod smallest;

pub use intake::{Intake, ReadSoFar, ReaderState};
