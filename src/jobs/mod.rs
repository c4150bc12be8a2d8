//! The jobs, each a worker and a sink on the one engine, for any problem.

mod any_problem;
#[cfg(test)]
mod any_reading;
mod bisect;
mod case_file;
pub mod check;
pub mod checker;
pub mod data;
pub mod described;
mod direct;
pub mod exec;
pub mod explain;
pub mod extract;
pub mod generate;
mod options;
mod plan;
pub mod profile;
#[cfg(any(test, feature = "internals"))]
pub mod reference;
mod relay;
pub mod run;
mod run_grid;
pub mod solve;
pub mod solver_profile;
pub mod split;
pub mod stored;
mod suggest;
#[cfg(test)]
mod tests;
pub mod trial;
mod workers;

pub use any_problem::{AnyProblem, Strictness, TOKENS};
pub use check::{Judgement, Verdict};
pub use direct::{SpotMove, orbs_path, puzzle_is_solvable, spot_losing_move};
pub use generate::Generator;
pub use options::{Board, Options};
