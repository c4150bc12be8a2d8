//! How a solution is to be judged.

use std::time::Duration;

use super::checker::Checker;
use super::compare::TokenComparison;
use crate::exec::{Executable, StderrUse};

/// The user's choices on how a solution is judged.
pub struct Judging {
    pub solution: Executable,
    pub reference: Option<Executable>,
    pub checker: Option<Checker>,
    pub comparison: TokenComparison,
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
    pub stderr: StderrUse,
}

/// What one trial allows and looks at.
#[derive(Clone, Copy, Debug)]
pub struct TrialLimits {
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
    pub jury_time_limit: Duration,
    pub scope: TrialScope,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrialScope {
    Everything,
    /// Only how the program ends, which needs no right answer.
    Ending,
    /// The same, but all of the output is kept.
    EndingAndOutput,
}
