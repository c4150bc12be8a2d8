//! Starting a program so that all that it starts can be measured and ended with it.
//!
//! Each system has the same few items: a `Tree` of processes, and `prepare` and `end_all`.

mod order;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use order::{Limits, Order, ProgramEnd, Usage};
#[cfg(unix)]
pub use unix::{Tree, end_all, prepare};
#[cfg(windows)]
pub use windows::{Tree, end_all, prepare};
