//! One file through a solver: whole, or on every core if its cases are independent.
//!
//! ```text
//! input -> spool -> shards -> copies of the solver -> joined in order -> output
//! ```
//!
//! The output must be that of one run on the whole file. So the rule for joining is learned from
//! the solver, every shard is held to it, and any doubt ends in one whole run after all.

mod context;
mod difference;
mod input;
mod job;
mod output;
mod runner;
mod shards;
mod solver;
mod whole;

pub use job::{RunJob, RunProgress, RunReport, RunSettings, Splitting};
pub use output::Labelling;
pub use runner::Runner;

// The parts that the jury and profiling are built from.
pub use context::Context;
pub use input::Intake;
pub use solver::{Launch, RunEnd, SolverFault, SolverPool};
pub use whole::{run_file, run_whole};
