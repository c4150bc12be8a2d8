//! Running other programs: one guard for each child.

mod child;
mod excerpt;
mod hints;
mod program;
#[cfg(test)]
mod tests;

pub use crate::os::child::{Limits, ProgramEnd, Usage, prepare};
pub use child::{Child, Stopper, Stream, Streams};
pub use excerpt::read_head_and_tail;
pub use hints::memory_hint;
pub use program::Program;
