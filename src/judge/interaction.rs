//! A trial in which the solution talks to an interactor.
//!
//! The verdict is the first of these that applies, as on the judges:
//!
//! 1. The interactor failed. In testlib's protocol, that is excused if the solution had failed first.
//! 2. The interactor rejected the solution while that still ran.
//! 3. The solution passed a limit, or crashed.
//! 4. What the interactor ruled, and then the checker.

use super::checker::{Call, Checker, Protocol, Ruling};
use super::excerpts::end_of_dialogue;
use super::run_limits::TrialLimits;
use super::trial::Judge;
use super::verdict::{Dialogue, Test, Trial, TrialError, TrialVerdict};
use crate::base::counted;
use crate::exec::{Joined, JoinedOrder, Limits, ProgramEnd, RunOrder, with_reason};

/// From this much on, a solution that timed out is said to have flooded the interactor.
const FLOOD_BYTES: u64 = 1 << 20;
/// A program that used less of the wall time than this share was mostly waiting.
const BUSY_SHARE: f64 = 0.25;

impl Judge<'_> {
    pub(super) fn try_with(
        &self,
        interactor: &Checker,
        test: Test,
        limits: &TrialLimits,
    ) -> Result<Trial, TrialError> {
        let call = Call::new(interactor, &test.input, test.answer.as_ref())?;
        let joined = self.talk(interactor, &call, limits)?;
        let own_verdict = match self.verdict_by_ending(&joined.solution, limits) {
            _ if joined.solution.usage.cpu > limits.time_limit => TrialVerdict::TimeLimit,
            verdict => verdict,
        };
        let has_failed_first = own_verdict.is_failure() && !joined.interactor_ended_first;
        let is_excused = has_failed_first
            && (interactor.protocol == Protocol::Testlib
                || joined.interactor.usage.ending == ProgramEnd::Stopped);
        let ruling = match call.ruling("interactor", &joined.interactor) {
            Ok(ruling) => Some(ruling),
            Err(_) if is_excused => None,
            Err(error) => return Err(with_context(error, &joined, has_failed_first)),
        };
        let is_rejection = |ruling: &Ruling| ruling.objection.is_some() && !ruling.marks.is_partial;
        let was_broken_off =
            joined.interactor_ended_first && ruling.as_ref().is_some_and(is_rejection);
        let is_time_out = own_verdict == TrialVerdict::TimeLimit && !was_broken_off;
        let (message, hint) = if is_time_out { explain_time_out(&joined) } else { (None, None) };

        let dialogue =
            Dialogue { last_lines: joined.transcript.last_lines(), was_broken_off, hint };
        let trial = Trial::of(test, own_verdict, joined.solution);
        let mut trial = Trial { dialogue: Some(dialogue), message, ..trial };
        match ruling.filter(|_| was_broken_off || !own_verdict.is_failure()) {
            Some(Ruling { objection: None, .. }) if self.jury.checker.is_some() => {
                trial.output = call.written_output()?;
                self.jury.judge_output(&mut trial)?;
            }
            Some(ruling) => trial.follow(ruling),
            None if own_verdict == TrialVerdict::Crash => {
                trial.message = Some(with_reason(trial.usage.ending, &trial.stderr));
            }
            None => {}
        }
        Ok(trial)
    }

    fn talk(
        &self,
        interactor: &Checker,
        call: &Call,
        limits: &TrialLimits,
    ) -> Result<Joined, TrialError> {
        let time = Some(limits.time_limit.saturating_mul(limits.dialogue_factor));
        let order = RunOrder::new(None, Limits { time, memory_bytes: limits.memory_limit }, 0);
        let joined = self.jury.running.run_joined(&JoinedOrder {
            solution: (
                &self.solution.executable.program,
                &RunOrder { stderr: self.solution.stderr, ..order },
            ),
            interactor: (&call.command(), &interactor.order(None)),
            lets_go_on: &|ending| interactor.protocol.may_accept_with(ending),
        })?;
        if self.jury.running.is_halted() { Err(TrialError::Stopped) } else { Ok(joined) }
    }
}

/// The message and the hint.
fn explain_time_out(joined: &Joined) -> (Option<String>, Option<&'static str>) {
    let busy_time = joined.solution.usage.wall.mul_f64(BUSY_SHARE);
    let printed = joined.transcript.solution_bytes;
    if printed >= FLOOD_BYTES {
        return (Some(format!("the solution printed {}", counted(printed, "byte"))), None);
    }
    let hint = if joined.solution.usage.cpu > busy_time {
        None
    } else if joined.interactor_ended_first {
        Some("the interactor had ended, but the solution did not")
    } else if joined.interactor.usage.cpu > busy_time {
        Some("the solution mostly waited, and the interactor was busy")
    } else {
        Some("each program waited for the other: do both flush their output after every line?")
    };
    (None, hint)
}

/// Adds what led up to the interactor's failure.
fn with_context(error: TrialError, joined: &Joined, has_solution_failed_first: bool) -> TrialError {
    let TrialError::Jury(mut failure) = error else { return error };
    if has_solution_failed_first {
        failure.message += &format!(
            "\nthe solution had ended before ({}); an interactor must then reject it, and not fail",
            joined.solution.usage.ending
        );
    }
    for line in end_of_dialogue(&joined.transcript.last_lines()) {
        failure.message += &format!("\n{line}");
    }
    TrialError::Jury(failure)
}
