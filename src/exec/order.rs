//! What one run of a program is given, and what comes of it.

use std::fs::File;
use std::time::Duration;

use super::process::{Limits, ProgramEnd, Usage};
use crate::cases::Stored;

/// One run to be made.
#[derive(Clone, Copy)]
pub struct RunOrder<'a> {
    /// A regular file, at its start.
    pub input: Option<&'a File>,
    pub limits: Limits,
    /// How long what the program started may outlive it.
    pub linger: Duration,
    pub max_output_bytes: u64,
    pub excess_output: ExcessOutput,
    pub stderr: StderrUse,
    pub reading_check: ReadingCheck,
    /// Is asked now and then, with the time so far, whether to end the run.
    pub gives_up: Option<&'a (dyn Fn(Duration) -> bool + Sync)>,
    /// Until the program reads, it may be waiting in a cluster's queue, and `gives_up` is told of no time.
    pub may_be_queued: bool,
}

impl<'a> RunOrder<'a> {
    /// A run with nothing special to it.
    pub fn new(input: Option<&'a File>, limits: Limits, max_output_bytes: u64) -> Self {
        Self {
            input,
            limits,
            linger: Duration::ZERO,
            max_output_bytes,
            excess_output: ExcessOutput::Dropped,
            stderr: StderrUse::KeepEnds,
            reading_check: ReadingCheck::IfSilent,
            gives_up: None,
            may_be_queued: false,
        }
    }
}

/// What happens when a program prints more than is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExcessOutput {
    Dropped,
    EndsTheRun,
}

/// When a program that seems not to have read its input is run once more, to make sure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadingCheck {
    Never,
    IfSilent,
    Always,
}

/// What becomes of a program's standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StderrUse {
    /// Enough to explain a crash.
    KeepEnds,
    /// For a run whose output may or may not be used.
    KeepAll,
    /// Its ends are kept as well.
    PassThrough,
    /// The same for one of several programs. It passes by whole lines, so that theirs do not mix.
    PassLines,
}

#[derive(Debug)]
pub struct Finished {
    pub usage: Usage,
    /// How long the program was seen not to have started on its input, if it may have been queued.
    pub waited: Duration,
    /// It was stopped because `gives_up` said so, or because it flooded its output file.
    pub gave_up: bool,
    pub output: Stored,
    pub output_was_cut: bool,
    pub stderr: Stored,
    /// Some thread died of an error that nothing caught. The exit code is 0 even so.
    pub has_dead_thread: bool,
    /// Nothing shows that the input was read, but the program may have mapped it.
    pub seems_unread: bool,
    /// A second run made sure of that.
    pub ignored_input: bool,
}

impl Finished {
    /// A run that was stopped before it began.
    pub fn never_started() -> Self {
        Self {
            usage: Usage {
                ending: ProgramEnd::Stopped,
                wall: Duration::ZERO,
                cpu: Duration::ZERO,
                peak_bytes: 0,
                left_running: false,
            },
            waited: Duration::ZERO,
            gave_up: false,
            output: Stored::default(),
            output_was_cut: false,
            stderr: Stored::default(),
            has_dead_thread: false,
            seems_unread: false,
            ignored_input: false,
        }
    }

    /// Whether it neither crashed, in any thread, nor passed a limit.
    pub fn ended_well(&self) -> bool {
        self.usage.ending.is_success() && !self.has_dead_thread
    }

    /// A program that read nothing and printed nothing has not answered.
    pub fn is_silent(&self) -> bool {
        self.ignored_input && self.output.len() == 0
    }
}
