//! What is found out about one solver.

use super::fit::PowerLaw;
use super::stopwatch::{Clock, noise_seconds};
use crate::exec::Program;

pub struct SolverFigures {
    pub program: Program,
    /// Of one run on the whole input, or on the largest that was grown.
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: u64,
    /// What the times below are taken by.
    pub clock: Clock,
    /// What a process takes before its first case. It is taken out of each case's time.
    pub start_seconds: f64,
    /// The cases that were timed, the slowest first.
    pub cases: Vec<TimedCase>,
    pub growth: Option<Growth>,
}

impl SolverFigures {
    /// Whether a case's time is more than the noise of a process start.
    pub fn stands_out(&self, case: &TimedCase) -> bool {
        // Grown cases are timed many to a process, and kept only if they stand out together.
        self.growth.is_some() || case.seconds > 2.0 * noise_seconds(self.start_seconds)
    }
}

#[derive(Clone, Debug)]
pub struct TimedCase {
    /// Its number in the input. Grown cases are numbered by size.
    pub case: u64,
    pub seconds: f64,
    /// Its bytes, or the value that it was grown to.
    pub size: u64,
    /// The start of its first line, which usually gives its dimensions.
    pub first_line: Option<String>,
}

pub struct Growth {
    /// There is none if too few sizes took long enough to time.
    pub law: Option<PowerLaw>,
    /// The greatest size that the problem allows.
    pub limit: Option<u64>,
}

impl Growth {
    pub fn seconds_at_limit(&self) -> Option<f64> {
        Some(self.law?.seconds_at(self.limit? as f64))
    }
}

pub fn sort_slowest_first(cases: &mut [TimedCase]) {
    cases.sort_by(|one, other| {
        other.seconds.total_cmp(&one.seconds).then(one.case.cmp(&other.case))
    });
}
