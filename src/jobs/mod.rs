//! The jobs, each a worker and a sink on the one engine, for any problem.

pub mod check;
pub mod explain;
pub mod extract;
pub mod generate;
mod options;
mod plan;
pub mod profile;
#[cfg(any(test, feature = "internals"))]
pub mod reference;
mod run_grid;
pub mod solve;
mod suggest;
#[cfg(test)]
mod tests;
mod workers;

pub use check::{Judgement, Verdict};
pub use generate::Generator;
pub use options::{Board, Options};
