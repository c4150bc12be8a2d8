//! Running the solver once, among a bounded number of copies.

mod pool;
mod slots;
mod terms;
mod watch;

pub use pool::SolverPool;
pub use terms::{Errors, Finished, Launch, RunEnd, SolverFault};
