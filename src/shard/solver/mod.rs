//! Running the solver once, among a bounded number of copies.

mod pool;
mod slots;
mod terms;

pub use pool::SolverPool;
pub use terms::{Errors, Launch, RunEnd, SolverFault, SolverRun};
