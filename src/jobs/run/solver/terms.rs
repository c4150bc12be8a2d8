//! What one run of the solver is allowed, and how it ends.

use std::io;
use std::time::Duration;

use crate::jobs::stored::Stored;
use crate::process::{ProgramEnd, Usage};

/// What becomes of a run's standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errors {
    PassThrough,
    /// For a run whose output may or may not be used.
    Keep,
    Discard,
}

/// The terms of one run.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub errors: Errors,
    /// The run may take the time limit of so many cases.
    pub time_limits: u64,
    pub output_limit: u64,
    /// No other copy runs beside this one.
    pub is_alone: bool,
    /// Leaving the input unread is a fault. Until the solver reads, it may be waiting in a
    /// cluster's queue, so `gives_up` is told of no time.
    pub must_read: bool,
    /// Is asked now and then, with the time so far, whether to end the run.
    pub gives_up: &'a (dyn Fn(Duration) -> bool + Sync),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolverFault {
    Crash(ProgramEnd),
    TimeLimit,
    Flood,
    LeftRunning,
    NeverReads,
}

impl SolverFault {
    /// Whether cases that are each within bounds can add up to this.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::Flood)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunEnd {
    Done,
    Fault(SolverFault),
    GivenUp,
}

#[derive(Debug)]
pub struct Finished {
    pub end: RunEnd,
    pub usage: Usage,
    /// How long the solver was seen not to have started on its input.
    pub waited: Duration,
    /// Empty unless the run is done.
    pub output: Stored,
    pub(super) kept_errors: Option<Stored>,
}

impl Finished {
    /// Passes on the standard error that was kept, now that the run counts.
    pub fn pass_errors_on(&self) {
        if let Some(errors) = &self.kept_errors {
            let _ = errors.copy_all(&mut io::stderr());
        }
    }
}

pub(super) fn end_of(usage: &Usage) -> RunEnd {
    match usage.ending {
        ProgramEnd::Stopped => RunEnd::GivenUp,
        ProgramEnd::TimeLimit => RunEnd::Fault(SolverFault::TimeLimit),
        ending if !ending.is_success() => RunEnd::Fault(SolverFault::Crash(ending)),
        // Whatever that process would have printed is lost.
        _ if usage.left_running => RunEnd::Fault(SolverFault::LeftRunning),
        _ => RunEnd::Done,
    }
}

pub(super) fn never_started() -> Finished {
    Finished {
        end: RunEnd::GivenUp,
        usage: Usage {
            ending: ProgramEnd::Stopped,
            wall: Duration::ZERO,
            cpu: Duration::ZERO,
            peak_bytes: 0,
            left_running: false,
        },
        waited: Duration::ZERO,
        output: Stored::default(),
        kept_errors: None,
    }
}
