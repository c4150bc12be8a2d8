//! Holding text to a format.
//!
//! A [`Checker`] walks the layout a token at a time, and runs each clause of a rule as soon as its
//! values are known, so the fault that it reports is the first.

mod broken_rules;
mod carried;
mod checker;
mod data_fault;
mod hints;
mod members;
mod observer;
mod parts;
mod schedule;
mod sets;
mod state;
mod steps;
mod tokens;
mod walk;
#[cfg(feature = "cli")]
mod whole_input;
mod wording;

pub use checker::{Checker, Mode};
pub use data_fault::DataFault;
#[cfg(feature = "cli")]
pub use observer::Role;
pub use observer::{Observer, Unwatched};
pub use state::CheckState;
pub use walk::MAX_EMPTY_PASSES;
#[cfg(feature = "cli")]
pub use whole_input::{first_fault, observe};
