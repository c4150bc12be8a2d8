//! The order of shrinking, and the limits that candidates run under.

use std::time::{Duration, Instant};

use super::case_dropper::CaseDropper;
use super::descent::{Descent, ShrinkEnd};
use super::values::shrink_values;
use crate::base::{Failure, TEMPORARY_FILE};
use crate::cases::{CaseFile, Stored};
use crate::engine::CaseList;
use crate::judge::excerpts::{Evidence, right_answer};
use crate::judge::repeats::Repeats;
use crate::judge::run_limits::TrialLimits;
use crate::judge::trial::Judge;
use crate::judge::verdict::{Test, Trial, TrialError, TrialVerdict};

const SHRINKING_TIME: Duration = Duration::from_secs(60);
/// A hang is shrunk under this limit, since each candidate that hangs costs all of it.
const SHORT_LIMIT: Duration = Duration::from_millis(100);
const TIME_UNDER_SHORT_LIMITS: Duration = Duration::from_secs(20);
/// A solution that is only slow is shrunk for this many of its time limits.
const FULL_LIMITS: u32 = 10;
/// Under a rule such as `t == 100`, no case can be dropped, and trying each would take long.
const MAX_BROKEN_IN_A_ROW: u32 = 64;
/// In an output this short, the line that differs needs no pointing out.
const SHORT_OUTPUT_BYTES: u64 = 40;

/// The smallest input that was seen to fail.
pub struct Shrunk {
    pub trial: Trial,
    pub evidence: Evidence,
    /// For a wrong answer, a right one.
    pub expected: Option<Stored>,
    pub repeats: Repeats,
    pub original_bytes: u64,
    pub end: ShrinkEnd,
}

impl Shrunk {
    /// Runs the input again, and gathers what there is to show.
    pub fn new(
        judge: &Judge,
        original: &Trial,
        best: Trial,
        end: ShrinkEnd,
    ) -> Result<Self, Failure> {
        let original_bytes = original.test.input.len();
        // A smaller input that timed out has had its full limit, and the original before it.
        let is_sure =
            best.verdict == TrialVerdict::TimeLimit && best.test.input.len() < original_bytes;
        let repeats = if is_sure { Repeats::ONCE } else { Repeats::of_many_runs(judge, &best)? };
        let mut expected = None;
        if best.verdict == TrialVerdict::WrongAnswer && best.dialogue.is_none() {
            expected = right_answer(judge, &best)?;
        }
        let mut evidence = Evidence::of(judge, &best)?;
        if best.output.len() <= SHORT_OUTPUT_BYTES {
            evidence.expected_line = None;
            evidence.found_line = None;
        }
        Ok(Self { trial: best, evidence, expected, repeats, original_bytes, end })
    }
}

/// For a wrong answer, the judge must be able to judge any output.
pub fn shrink(judge: &Judge, failed: &Trial) -> Result<(Trial, ShrinkEnd), Failure> {
    let mut limits = judge.limits_for(failed);
    match failed.verdict {
        TrialVerdict::TimeLimit => return shrink_time_out(judge, failed),
        // With a margin, so that the result is still over the limit on the next run.
        TrialVerdict::MemoryLimit => {
            limits.memory_limit = limits.memory_limit.map(|bytes| bytes.saturating_add(bytes / 10));
        }
        _ => {}
    }
    // A candidate that takes far longer than the original has some other fault.
    let ample = failed.usage.wall.saturating_mul(10).max(Duration::from_secs(2));
    limits.time_limit = limits.time_limit.min(ample);
    descend(judge, failed, limits, SHRINKING_TIME)
}

/// Shrinks under a short limit, and then checks the result under the real one.
fn shrink_time_out(judge: &Judge, failed: &Trial) -> Result<(Trial, ShrinkEnd), Failure> {
    let limits = judge.limits_for(failed);
    let start = Instant::now();
    let mut short_limit = SHORT_LIMIT;
    while short_limit < limits.time_limit && start.elapsed() < TIME_UNDER_SHORT_LIMITS {
        let hurried = TrialLimits { time_limit: short_limit, ..limits };
        let time_left = TIME_UNDER_SHORT_LIMITS.saturating_sub(start.elapsed());
        let (best, end) = descend(judge, failed, hurried, time_left)?;
        if best.test.input.in_memory() == failed.test.input.in_memory()
            && best.test.input.len() == failed.test.input.len()
        {
            return Ok((failed.clone(), end));
        }
        match judge.try_on(best.test, &limits) {
            Ok(trial) if trial.verdict == failed.verdict => return Ok((trial, end)),
            Ok(trial) => short_limit = short_limit.max(trial.usage.wall).saturating_mul(4),
            Err(TrialError::Stopped) => return Ok((failed.clone(), ShrinkEnd::Interrupted)),
            Err(error) => return Err(error.into()),
        }
    }
    // With a margin, so that the result is still too slow on the next run.
    let time_limit = limits.time_limit.saturating_add(limits.time_limit / 2);
    let time =
        limits.time_limit.saturating_mul(FULL_LIMITS).clamp(SHRINKING_TIME / 6, SHRINKING_TIME);
    descend(judge, failed, TrialLimits { time_limit, ..limits }, time)
}

fn descend(
    judge: &Judge,
    failed: &Trial,
    limits: TrialLimits,
    time: Duration,
) -> Result<(Trial, ShrinkEnd), Failure> {
    let mut descent = Descent::new(judge, failed.clone(), limits, Instant::now() + time);
    let mut end = drop_cases(judge, &mut descent)?;
    if end == ShrinkEnd::Finished {
        end = shrink_values(judge, &mut descent)?;
    }
    Ok((descent.best, end))
}

fn drop_cases(judge: &Judge, descent: &mut Descent) -> Result<ShrinkEnd, Failure> {
    let file = CaseFile::read(
        &judge.jury.problem,
        &judge.jury.options,
        descent.best.test.input.clone(),
        TEMPORARY_FILE,
    )?;
    let Some(cases @ 2..) = file.separable_cases() else { return Ok(ShrinkEnd::Finished) };
    let spool = file.spool(&judge.jury.problem, &judge.jury.options)?;
    let must_stay_valid = judge.jury.obeys_rules(&file.text)?;
    let mut broken_in_a_row = 0;
    let mut make_test = |cases: &CaseList| {
        if broken_in_a_row == MAX_BROKEN_IN_A_ROW {
            return Ok(None);
        }
        let input = file.select(&spool, cases)?;
        let is_broken = must_stay_valid && !judge.jury.obeys_rules(&input)?;
        broken_in_a_row = if is_broken { broken_in_a_row + 1 } else { 0 };
        Ok((!is_broken).then(|| Test::from(input)))
    };
    descent.follow(&mut CaseDropper::new(CaseList::through(cases), &mut make_test))
}
