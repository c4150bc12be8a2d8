//! What can go wrong.

use std::io;

use super::diagnostic::Diagnostic;

/// Why a job could not be finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input breaks the problem's rules. This is its first fault.
    #[error("{0}")]
    Input(#[source] Diagnostic),
    /// A [`Format`](crate::Format)'s own text is wrong. The line and column are in that text.
    #[error("{0}")]
    Format(#[source] Diagnostic),
    /// The options contradict each other or do not suit the problem.
    #[error("{0}")]
    Usage(String),
    /// The input could not be read.
    #[error("cannot read: {0}")]
    Read(#[source] io::Error),
    /// The output could not be written.
    #[error("cannot write: {0}")]
    Write(#[source] io::Error),
    /// The system refused something else, such as a thread.
    #[error("{0}")]
    System(#[source] io::Error),
    /// Your own closure failed or panicked.
    #[error("case {case}: {source}")]
    #[non_exhaustive]
    Solver {
        /// The case, counted from 1.
        case: u64,
        /// The closure's error, or the panic's message.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
    /// Two independent methods disagreed on a case's answer, which is a bug in this library.
    #[error(
        "case {case}: two independent methods disagree on the answer; this is a bug in gridjudge"
    )]
    #[non_exhaustive]
    Disagreement {
        /// The case, counted from 1.
        case: u64,
    },
}
