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

// Some jobs are reached only through the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod cursor;
mod data_set;
mod diagnostic;
mod engine;
mod error;
mod failure;
mod format;
mod framing;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod jobs;
mod os;
mod packed;
mod pool;
mod problems;
mod process;
mod random;
mod scan;
mod source;
mod text;
mod text_scan;
mod words;

/// The body of the `gridjudge` binary. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use diagnostic::Diagnostic;
pub use engine::Summary;
pub use error::Error;
pub use format::Format;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use jobs::described::fuzz as fuzz_formats;
pub use jobs::described::{Case, FromToken, Tokens};
pub use jobs::{
    Board, Generator, Judgement, Options, SpotMove, Verdict, orbs_path, puzzle_is_solvable,
    spot_losing_move,
};
/// The allocator of the `gridjudge` binary. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use os::memory::ExitingAllocator as __Allocator;
pub use problems::{Goal, Problem};
pub use source::Input;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
