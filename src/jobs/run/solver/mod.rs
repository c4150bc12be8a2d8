//! Running the solver once, among a bounded number of copies.

mod pool;
mod printed;
mod slots;

pub use pool::{Errors, Finished, Launch, Pool, RunEnd, SolverFault, no_thread};
pub use printed::{Comparer, Printed, require_room, temporary_failure};
