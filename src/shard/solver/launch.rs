//! What one run of the solver is allowed, and how it ends.

use std::io;
use std::time::Duration;

use crate::cases::Stored;
use crate::exec::{Finished, ProgramEnd, StderrUse, Usage};

/// What one run is allowed.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub stderr_use: StderrUse,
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
    /// An exit with 0 stands for a thread that crashed.
    Crash(ProgramEnd),
    TimeLimit,
    MemoryLimit,
    Flood,
    LeftRunning,
    NeverReads {
        is_silent: bool,
    },
}

impl SolverFault {
    /// Whether cases that are each within bounds can add up to this.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::Flood)
    }

    /// Whether it is the same whatever the input is.
    pub fn is_for_any_input(self) -> bool {
        matches!(self, Self::NeverReads { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunEnd {
    Done,
    Fault(SolverFault),
    GivenUp,
}

#[derive(Debug)]
pub struct SolverRun {
    pub end: RunEnd,
    pub usage: Usage,
    /// How long the solver was seen not to have started on its input.
    pub waited: Duration,
    /// Empty unless the run is done.
    pub output: Stored,
    /// It printed something, and was not required to read.
    pub ignored_input: bool,
    /// All of it if it was to be kept, and otherwise its ends.
    pub stderr: Stored,
    stderr_use: StderrUse,
}

impl SolverRun {
    pub(super) fn new(finished: Finished, launch: Launch) -> Self {
        let end = end_of(&finished, launch);
        Self {
            end,
            usage: finished.usage,
            waited: finished.waited,
            output: if end == RunEnd::Done { finished.output } else { Stored::default() },
            ignored_input: finished.ignored_input,
            stderr: finished.stderr,
            stderr_use: launch.stderr_use,
        }
    }

    /// Passes on the standard error that was kept, now that the run counts.
    pub fn pass_errors_on(&self) {
        if self.stderr_use == StderrUse::KeepAll {
            // The lock keeps another shard's text from landing in the middle of a line.
            let _ = self.stderr.copy_all(&mut io::stderr().lock());
        }
    }
}

fn end_of(finished: &Finished, launch: Launch) -> RunEnd {
    let is_silent = finished.is_silent();
    RunEnd::Fault(match finished.usage.ending {
        _ if finished.output_was_cut => SolverFault::Flood,
        ProgramEnd::Stopped => return RunEnd::GivenUp,
        ProgramEnd::TimeLimit => SolverFault::TimeLimit,
        ProgramEnd::MemoryLimit => SolverFault::MemoryLimit,
        ending if !finished.ended_well() => SolverFault::Crash(ending),
        // Whatever that process would have printed is lost.
        _ if finished.usage.left_running => SolverFault::LeftRunning,
        _ if is_silent || finished.ignored_input && launch.must_read => {
            SolverFault::NeverReads { is_silent }
        }
        _ => return RunEnd::Done,
    })
}
