//! One run of a solution on one input, and its verdict.

use std::time::Duration;

use parking_lot::Mutex;

use super::excerpts::Evidence;
use super::jury::Jury;
use super::run_limits::{TrialLimits, TrialScope};
use super::verdict::{Test, Trial, TrialError, TrialVerdict};
use crate::base::{Failure, counted};
use crate::cases::Stored;
use crate::exec::{
    Executable, Finished, Limits, ProgramEnd, ReadingCheck, RunOrder, StderrUse,
    has_filled_its_heap, with_reason,
};

/// Output is kept up to this much beyond what the input and the answer make likely.
const SPARE_OUTPUT_BYTES: u64 = 256 << 20;
/// Of an output that is not judged, only enough to show is kept.
const UNJUDGED_OUTPUT_BYTES: u64 = 64 << 10;
const DIALOGUE_FACTOR: u32 = 2;

/// What is going on, for a progress line.
#[derive(Clone, Copy, Debug, Default)]
pub enum Activity {
    #[default]
    Running,
    Searching {
        cases: u64,
    },
    FindingTheCase,
    Shrinking {
        bytes: u64,
    },
}

/// A program to be judged, with the limits that it must keep.
pub struct Solution {
    pub executable: Executable,
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
    /// Without one, any likely output is kept.
    pub output_limit: Option<u64>,
    pub stderr: StderrUse,
}

/// Runs one solution before a jury.
pub struct Judge<'a> {
    pub jury: &'a Jury,
    pub(super) solution: &'a Solution,
    activity: Mutex<Activity>,
}

impl<'a> Judge<'a> {
    pub fn new(jury: &'a Jury, solution: &'a Solution) -> Self {
        Self { jury, solution, activity: Mutex::default() }
    }

    pub fn activity(&self) -> Activity {
        *self.activity.lock()
    }

    pub(super) fn set_activity(&self, activity: Activity) {
        *self.activity.lock() = activity;
    }

    /// The user's own limits.
    pub(super) fn limits(&self) -> TrialLimits {
        let Solution { time_limit, memory_limit, .. } = *self.solution;
        TrialLimits {
            time_limit,
            dialogue_factor: DIALOGUE_FACTOR,
            memory_limit,
            reference_time: None,
            scope: TrialScope::Everything,
        }
    }

    /// The limits that are enough to see the verdict of `failed` again.
    pub(super) fn limits_for(&self, failed: &Trial) -> TrialLimits {
        let is_about_output = match failed.verdict {
            TrialVerdict::WrongAnswer => true,
            // A thread's crash is forgiven if the output is right.
            TrialVerdict::Crash => failed.usage.ending.is_success() && self.jury.can_solve(),
            _ => false,
        };
        let scope = if is_about_output { TrialScope::Everything } else { TrialScope::Ending };
        TrialLimits { scope, ..self.limits() }
    }

    /// One run that is ended at the time limit, even in a dialogue, with what there is to show of it.
    pub fn try_once(&self, test: Test) -> Result<(Trial, Evidence), TrialError> {
        let trial = self.try_on(test, &TrialLimits { dialogue_factor: 1, ..self.limits() })?;
        let evidence = Evidence::of(self, &trial)?;
        Ok((trial, evidence))
    }

    pub(super) fn try_on(&self, mut test: Test, limits: &TrialLimits) -> Result<Trial, TrialError> {
        if limits.scope == TrialScope::Everything || self.jury.interactor.is_some() {
            self.jury.complete(&mut test, limits.reference_time)?;
        }
        if let Some(interactor) = &self.jury.interactor {
            return self.try_with(interactor, test, limits);
        }
        let finished = self.run_solution(&test, limits)?;
        let Finished { output_was_cut, has_dead_thread, .. } = finished;
        let verdict = self.verdict_by_ending(&finished, limits);
        let mut trial = Trial::of(test, verdict, finished);
        if trial.is_silent {
            trial.verdict = TrialVerdict::WrongAnswer;
            trial.message =
                Some(format!("it {}", self.solution.executable.describe_ignoring(true)));
        } else if verdict == TrialVerdict::NoAnswer && limits.scope == TrialScope::Everything {
            self.jury.judge_output(&mut trial)?;
            if output_was_cut && trial.verdict != TrialVerdict::NoAnswer {
                let note = format!("the output is over {}", counted(trial.output.len(), "byte"));
                let messages: Vec<String> = trial.message.into_iter().chain([note]).collect();
                trial.message = Some(messages.join("; "));
                trial.verdict = TrialVerdict::WrongAnswer;
                trial.marks = Default::default();
            }
        }
        // A judge would accept a right output, whatever became of a thread.
        let is_unproven =
            matches!(trial.verdict, TrialVerdict::NoAnswer | TrialVerdict::WrongAnswer);
        if verdict == TrialVerdict::Crash || has_dead_thread && is_unproven {
            trial.verdict = TrialVerdict::Crash;
            trial.message = Some(with_reason(trial.usage.ending, &trial.stderr));
        }
        Ok(trial)
    }

    /// `NoAnswer` if the solution ended well.
    pub(super) fn verdict_by_ending(&self, run: &Finished, limits: &TrialLimits) -> TrialVerdict {
        let is_out_of_heap = || {
            limits.memory_limit.is_some()
                && has_filled_its_heap(&self.solution.executable.program, &run.stderr)
        };
        match run.usage.ending {
            ProgramEnd::TimeLimit => TrialVerdict::TimeLimit,
            ProgramEnd::MemoryLimit => TrialVerdict::MemoryLimit,
            ending if ending.is_success() => TrialVerdict::NoAnswer,
            _ if is_out_of_heap() => TrialVerdict::MemoryLimit,
            _ => TrialVerdict::Crash,
        }
    }

    /// A run that may be stopped.
    pub(super) fn run(
        &self,
        program: &Executable,
        order: &RunOrder,
    ) -> Result<Finished, TrialError> {
        let finished = self.jury.running.run(program, order)?;
        if finished.usage.ending == ProgramEnd::Stopped {
            return Err(TrialError::Stopped);
        }
        Ok(finished)
    }

    fn run_solution(&self, test: &Test, limits: &TrialLimits) -> Result<Finished, TrialError> {
        let Solution { executable: solution, stderr, .. } = self.solution;
        let input = test.input.to_file()?;
        let run_limits =
            Limits { time: Some(limits.time_limit), memory_bytes: limits.memory_limit };
        let is_reference_deaf = self.jury.has_deaf_reference();
        let order =
            RunOrder::new(Some(&input), run_limits, self.max_output_bytes(test, limits.scope));
        let reading_check =
            if is_reference_deaf { ReadingCheck::Always } else { ReadingCheck::IfSilent };
        let order = RunOrder { stderr: *stderr, reading_check, ..order };
        let finished = self.run(solution, &order)?;
        // One answer may be right for all inputs, but a test in which nothing reads them shows nothing.
        if is_reference_deaf && finished.ignored_input {
            let what = solution.describe_ignoring(false);
            let message = format!("like the reference, the solution {what}");
            return Err(TrialError::Fatal(Failure::wrong_data(message)));
        }
        Ok(finished)
    }

    fn max_output_bytes(&self, test: &Test, scope: TrialScope) -> u64 {
        if scope == TrialScope::Ending {
            return UNJUDGED_OUTPUT_BYTES;
        } else if let Some(limit) = self.solution.output_limit {
            return limit;
        }
        // A right path may be far longer than its board.
        let factor = if self.jury.replayed_problem().is_some() { 1024 } else { 4 };
        let known_bytes = test.input.len() + test.answer.as_ref().map_or(0, Stored::len);
        known_bytes.saturating_mul(factor).saturating_add(SPARE_OUTPUT_BYTES)
    }
}
