//! What one trial allows.

use std::time::Duration;

/// What one trial allows and looks at.
#[derive(Clone, Copy, Debug)]
pub struct TrialLimits {
    pub time_limit: Duration,
    /// A dialogue, in which the solution also waits, is ended after so many time limits.
    pub dialogue_factor: u32,
    pub memory_limit: Option<u64>,
    /// Less time for the reference than it usually has.
    pub reference_time: Option<Duration>,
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
