//! Running the solver once, among a bounded number of copies.

mod pool;
mod printed;
mod slots;
mod terms;
mod watch;

pub use pool::SolverPool;
pub use printed::{Comparer, Printed, require_room, temporary_failure};
pub use terms::{Errors, Finished, Launch, RunEnd, SolverFault};
pub use watch::no_thread;
