//! Running a failed input again, to see whether the solution fails on it every time.

use std::time::{Duration, Instant};

use super::trial::Judge;
use super::verdict::{Trial, TrialError, TrialVerdict};
use crate::base::Failure;

/// A quick solution is run many times, and a slow one a few times, or only once more.
const MANY_RUNS: u32 = 24;
const TIME_FOR_MANY: Duration = Duration::from_millis(300);
const FEW_RUNS: u32 = 6;
const TIME_FOR_FEW: Duration = Duration::from_secs(2);

/// The runs on one input, the first included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeats {
    pub runs: u32,
    pub failures: u32,
}

impl Repeats {
    pub const ONCE: Self = Self { runs: 1, failures: 1 };

    pub fn of_two_runs(judge: &Judge, failed: &Trial) -> Result<Self, Failure> {
        Self::count(judge, failed, 2)
    }

    pub fn of_many_runs(judge: &Judge, failed: &Trial) -> Result<Self, Failure> {
        Self::count(judge, failed, MANY_RUNS)
    }

    fn count(judge: &Judge, failed: &Trial, max_runs: u32) -> Result<Self, Failure> {
        if judge.jury.is_unprovable(failed) {
            return Ok(Self::ONCE);
        }
        let limits = judge.limits_for(failed);
        let start = Instant::now();
        let mut repeats = Self::ONCE;
        loop {
            match judge.try_on(failed.test.clone(), &limits) {
                Ok(trial) => repeats.failures += u32::from(trial.verdict.is_failure()),
                Err(TrialError::Fatal(failure)) => return Err(failure),
                Err(_) => return Ok(repeats),
            }
            repeats.runs += 1;
            let wants_more = start.elapsed() < TIME_FOR_MANY
                || repeats.runs < FEW_RUNS && start.elapsed() < TIME_FOR_FEW;
            if !wants_more || repeats.runs == max_runs || failed.verdict == TrialVerdict::TimeLimit
            {
                return Ok(repeats);
            }
        }
    }

    /// Whether the solution both failed and passed on the same input.
    pub fn is_flaky(self) -> bool {
        self.failures < self.runs
    }
}
