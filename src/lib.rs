//! Solve, validate, check and generate judge data, at gigabytes a second.
//!
//! For any problem, describe its input as a [`Format`], and give [`Format::solve`] your own closure.
//! For a built-in one, pick a [`Problem`] and call the job on it. Inputs of any size are streamed,
//! cases are solved in parallel, and answers come out in input order.
//!
//! ```
//! use gridjudge::{Options, Problem};
//!
//! let input = "2 3\n1 2 0\n4 5 3\n2 2\n2 1\n3 0\n0 0\n";
//! let mut answers = Vec::new();
//! let summary = Problem::PUZZLE.solve(input.as_bytes(), &mut answers, &Options::new())?;
//! assert_eq!(answers, b"YES\nNO\n");
//! assert_eq!(summary.cases, 2);
//! # Ok::<(), gridjudge::Error>(())
//! ```
//!
//! The default `cli` feature builds the `gridjudge` command. Turn it off to leave out the command's
//! dependencies.

mod base;
mod builtin;
#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod dataset;
mod engine;
#[cfg(feature = "cli")]
mod exec;
#[cfg(feature = "cli")]
mod files;
mod format;
#[cfg(feature = "cli")]
mod infer;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod judge;
mod options;
mod os;
#[cfg(feature = "cli")]
mod package;
#[cfg(feature = "cli")]
mod profile;
#[cfg(feature = "cli")]
mod scoreboard;
#[cfg(feature = "cli")]
mod shard;
mod simd;
mod source;

pub use base::Diagnostic;
pub use base::Error;
pub use base::{Judgement, Verdict};
pub use builtin::Problem;
pub use builtin::jobs::direct::{SpotMove, orbs_path, puzzle_is_solvable, spot_losing_move};
pub use builtin::jobs::generate::Generator;
/// The body of the `gridjudge` binary. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use engine::Summary;
pub use format::Format;
pub use format::read::{Case, FromToken, Tokens};
pub use options::{Board, Goal, Options};
/// The allocator of the `gridjudge` binary. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use os::memory::ExitingAllocator as __Allocator;
pub use source::Input;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
