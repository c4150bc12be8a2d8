//! The jobs on a built-in problem, each a worker and a sink on the one engine.

pub mod check;
pub mod direct;
#[cfg(feature = "cli")]
pub mod explain;
pub mod generate;
pub mod plan;
pub mod run_grid;
pub mod solve;
pub mod suggest;
pub mod workers;
