//! What all the threads that work on one file share.

use std::ops::Range;

use super::input::Intake;
use super::job::{RunJob, RunProgress, RunSettings};
use super::solver::{Launch, SolverFault, SolverPool, SolverRun};
use crate::base::Failure;
use crate::engine::{CaseTexts, Part};

pub struct Context<'a> {
    pub job: &'a RunJob<'a>,
    pub settings: &'a RunSettings,
    pub pool: &'a SolverPool,
    pub progress: &'a RunProgress,
    pub intake: &'a Intake,
}

/// Why a file is not finished in shards.
#[derive(Debug)]
pub enum ShardingError {
    Failed(Failure),
    /// The shards cannot be trusted, for this reason. One whole run can.
    Untrusted(String),
}

impl From<Failure> for ShardingError {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Context<'_> {
    /// Runs the solver on some cases that follow each other.
    pub fn run_range(&self, cases: Range<u64>, launch: Launch) -> Result<SolverRun, Failure> {
        self.pool.run(&|file| self.intake.write_input(cases.clone(), file), launch)
    }

    /// Runs the solver on the first case of each of `cases`.
    pub fn run_cases<'c>(
        &self,
        cases: impl ExactSizeIterator<Item = &'c CaseTexts> + Clone,
        launch: Launch,
    ) -> Result<SolverRun, Failure> {
        let envelope = self.intake.envelope();
        let texts = cases.map(|case| case.get(0));
        self.pool.run(&|file| envelope.write_input(texts.clone(), Part::NotLast, file), launch)
    }

    /// The error for a fault of the solver's, on `case` if it is known.
    pub fn blame(&self, fault: SolverFault, case: Option<u64>) -> Failure {
        let place = match case {
            Some(case) if !fault.is_for_any_input() => format!("case {case}: "),
            _ => String::new(),
        };
        self.wrong(format!("{place}{}", self.pool.describe(fault)))
    }

    pub fn wrong(&self, message: String) -> Failure {
        Failure::wrong_data(format!("{}: {message}", self.job.input_name))
    }
}

/// `case 3` or `cases 3 to 7`.
pub fn name_cases(cases: &Range<u64>) -> String {
    match cases.end - cases.start {
        1 => format!("case {}", cases.start),
        _ => format!("cases {} to {}", cases.start, cases.end - 1),
    }
}
