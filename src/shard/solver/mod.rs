//! Running the solver once, among a bounded number of copies.

mod launch;
mod pool;
mod slots;

pub use launch::{Launch, RunEnd, SolverFault, SolverRun};
pub use pool::SolverPool;
