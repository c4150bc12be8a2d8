//! What one run of a solution comes to.

use super::checker::{Marks, Ruling};
use super::compare::Difference;
use crate::base::Failure;
use crate::cases::Stored;
use crate::exec::{Finished, Usage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrialVerdict {
    Accepted,
    /// It ended well, but there was nothing to compare its output with.
    NoAnswer,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crash,
}

impl TrialVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::NoAnswer => "no answer",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::Crash => "crash",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::NoAnswer)
    }
}

/// An input, with its right answer if that is known already.
#[derive(Clone, Debug)]
pub struct Test {
    pub input: Stored,
    pub answer: Option<Stored>,
}

impl From<Stored> for Test {
    fn from(input: Stored) -> Self {
        Self { input, answer: None }
    }
}

/// One run of the solution, judged.
#[derive(Clone, Debug)]
pub struct Trial {
    /// What it ran on, with the answer that it was held to, if any.
    pub test: Test,
    pub verdict: TrialVerdict,
    pub marks: Marks,
    pub usage: Usage,
    /// The first wrong case, where the built-in solver could tell.
    pub case: Option<u64>,
    /// On a wrong answer or a crash. Only a checker's has several lines.
    pub message: Option<String>,
    pub difference: Option<Difference>,
    pub output: Stored,
    pub stderr: Stored,
    /// Nothing shows that the solution read its input.
    pub seems_unread: bool,
    /// It surely read nothing, and printed nothing.
    pub is_silent: bool,
    /// If it talked to an interactor.
    pub dialogue: Option<Dialogue>,
}

impl Trial {
    /// A run whose output has not been judged.
    pub(super) fn of(test: Test, verdict: TrialVerdict, finished: Finished) -> Self {
        Self {
            test,
            verdict,
            usage: finished.usage,
            marks: Marks::default(),
            case: None,
            message: None,
            difference: None,
            seems_unread: finished.seems_unread,
            is_silent: finished.is_silent(),
            output: finished.output,
            stderr: finished.stderr,
            dialogue: None,
        }
    }

    pub(super) fn follow(&mut self, ruling: Ruling) {
        let is_right = ruling.objection.is_none();
        self.verdict = if is_right { TrialVerdict::Accepted } else { TrialVerdict::WrongAnswer };
        self.message = ruling.objection;
        self.marks = ruling.marks;
    }
}

#[derive(Clone, Debug)]
pub struct Dialogue {
    /// Each is safe to print.
    pub last_lines: Vec<String>,
    /// The interactor rejected the solution while that still ran, so its time does not count.
    pub was_broken_off: bool,
    pub hint: Option<&'static str>,
}

/// Why a trial came to no verdict.
#[derive(Debug)]
pub enum TrialError {
    /// It was told to stop.
    Stopped,
    /// The reference ran out of time.
    SlowReference(Failure),
    /// The reference, the checker or the answer file failed on this input.
    Jury(Failure),
    /// Something that no other input would mend.
    Fatal(Failure),
}

impl From<Failure> for TrialError {
    fn from(failure: Failure) -> Self {
        Self::Fatal(failure)
    }
}

impl From<TrialError> for Failure {
    fn from(error: TrialError) -> Self {
        match error {
            TrialError::Stopped => Self::system("the run was stopped"),
            TrialError::SlowReference(failure)
            | TrialError::Jury(failure)
            | TrialError::Fatal(failure) => failure,
        }
    }
}
