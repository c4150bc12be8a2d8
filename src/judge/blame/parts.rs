//! Running the solution on parts of one input, for a bounded time.

use std::time::{Duration, Instant};

use super::culprit::{Blame, Culprit, GiveUp};
use crate::base::{counted, grouped};
use crate::cases::{CaseFile, Spool, Stored};
use crate::engine::CaseList;
use crate::exec::Usage;
use crate::judge::run_limits::TrialLimits;
use crate::judge::trial::Judge;
use crate::judge::verdict::{Test, Trial, TrialVerdict};

/// A search may take as long as this many runs on the whole input, and this much more.
const WHOLE_RUNS: u32 = 16;
const SPARE_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub judge: &'a Judge<'a>,
    pub file: &'a CaseFile,
    pub spool: &'a Spool,
    pub cases: u64,
    /// The failed run on all of the cases.
    pub whole: &'a Trial,
    pub deadline: Instant,
}

impl<'a> Parts<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        file: &'a CaseFile,
        spool: &'a Spool,
        cases: u64,
        whole: &'a Trial,
    ) -> Self {
        let deadline = Instant::now() + SPARE_TIME + whole.usage.wall * WHOLE_RUNS;
        Self { judge, file, spool, cases, whole, deadline }
    }

    pub fn run(
        &self,
        cases: &CaseList,
        answer: Option<Stored>,
        limits: &TrialLimits,
    ) -> Result<Trial, GiveUp> {
        if Instant::now() > self.deadline {
            return Err(GiveUp::Because("the search for it took too long".into()));
        }
        let input = self.file.select(self.spool, cases)?;
        Ok(self.judge.try_on(Test { input, answer }, limits)?)
    }

    /// How much a run used of the limit that the whole input passed.
    pub fn share_of_limit(&self, usage: &Usage) -> f64 {
        let solution = self.judge.solution;
        match (self.whole.verdict, solution.memory_limit) {
            (TrialVerdict::TimeLimit, _) => {
                usage.wall.max(usage.cpu).div_duration_f64(solution.time_limit)
            }
            (TrialVerdict::MemoryLimit, Some(limit)) => usage.peak_bytes as f64 / limit as f64,
            _ => 0.0,
        }
    }

    /// For a limit that is used up little by little, as a run on the first cases showed.
    pub fn no_one_case(&self, passing_cases: u64, usage: &Usage) -> Culprit {
        let reason = format!(
            "the first {} of {} use {:.0}% of the limit together",
            grouped(passing_cases),
            counted(self.cases, "case"),
            100.0 * self.share_of_limit(usage)
        );
        Culprit::whole(Blame::NoOneCase(reason), self.whole)
    }
}
