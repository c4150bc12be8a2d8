//! Running other programs: one guard for each child.

mod capture;
mod child;
mod excerpt;
mod hints;
mod program;
#[cfg(test)]
mod tests;

pub use crate::os::child::{Ending, Limits, Usage, prepare};
pub use capture::{Captured, capture, capture_from};
pub use child::{Child, InputPipe, OutputPipe, Stopper, Stream, Streams};
pub use excerpt::read_head_and_tail;
pub use program::Program;
