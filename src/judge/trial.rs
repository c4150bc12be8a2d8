//! One run of a solution on one input, and its verdict.

use std::io::Read;

use parking_lot::Mutex;

use super::checker::{Ruling, Submission, jury_time_limit};
use super::compare::compare_tokens;
use super::run_limits::{Judging, TrialLimits, TrialScope};
use super::verdict::{Test, Trial, TrialError, TrialVerdict};
use crate::base::failure::{Cause, Failure};
use crate::base::text::counted;
use crate::builtin::jobs::check::check;
use crate::builtin::jobs::solve::solve_leniently;
use crate::cases::stored::{Stored, on_stored_text};
use crate::cases::{AnyProblem, Strictness};
use crate::exec::process::{Limits, ProgramEnd};
use crate::exec::{Executable, Finished, ReadingCheck, RunOrder, Running, excerpt, with_reason};
use crate::{Error, Judgement, Options, Problem, Verdict};

/// Output is kept up to this much beyond what the input and the answer make likely.
const SPARE_OUTPUT_BYTES: u64 = 256 << 20;
/// The most that is kept from a reference or a generator.
pub const MAX_JURY_OUTPUT_BYTES: u64 = 4 << 30;
/// Of an output that is not judged, only enough to show is kept.
const UNJUDGED_OUTPUT_BYTES: u64 = 64 << 10;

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

pub struct Judge {
    pub(super) problem: AnyProblem,
    pub(super) options: Options,
    pub(super) judging: Judging,
    pub(super) running: Running,
    activity: Mutex<Activity>,
}

impl Judge {
    pub fn new(problem: AnyProblem, options: Options, judging: Judging) -> Self {
        let options = options.ignore_case(judging.comparison.ignores_case);
        Self { problem, options, judging, running: Running::default(), activity: Mutex::default() }
    }

    pub fn problem(&self) -> &AnyProblem {
        &self.problem
    }

    pub fn activity(&self) -> Activity {
        *self.activity.lock()
    }

    pub(super) fn set_activity(&self, activity: Activity) {
        *self.activity.lock() = activity;
    }

    /// Whether the right answer to any input can be worked out.
    pub(super) fn can_solve(&self) -> bool {
        self.judging.reference.is_some() || self.problem.built_in().is_some()
    }

    /// Whether an output can be judged without an answer file.
    pub fn can_judge_any_output(&self) -> bool {
        self.can_solve() || self.judging.checker.is_some()
    }

    /// For a wrong answer that only an answer file could tell, that file.
    pub(super) fn answer_file_behind<'a>(&self, failed: &'a Trial) -> Option<&'a Stored> {
        let is_by_file = failed.verdict == TrialVerdict::WrongAnswer && !self.can_solve();
        failed.test.answer.as_ref().filter(|_| is_by_file)
    }

    /// Whether `failed` is known to be wrong only from a larger input, whose answer could not be cut.
    pub(super) fn is_unprovable(&self, failed: &Trial) -> bool {
        failed.verdict == TrialVerdict::WrongAnswer
            && !failed.is_silent
            && failed.test.answer.is_none()
            && !self.can_judge_any_output()
    }

    /// Whether `input` obeys the format, whatever its white space. Only a format has rules that
    /// span cases, so any other input counts as obeying.
    pub(super) fn obeys_rules(&self, input: &Stored) -> Result<bool, Failure> {
        if self.problem.format().is_none() {
            return Ok(true);
        }
        let options = input.suiting(&self.options);
        match self.problem.validate(input.to_input()?, Strictness::Loose, &options) {
            Ok(_) => Ok(true),
            Err(Error::Input(_)) => Ok(false),
            Err(error) => Err(on_stored_text(error)),
        }
    }

    /// The user's own limits.
    pub(super) fn limits(&self) -> TrialLimits {
        let Judging { time_limit, memory_limit, .. } = self.judging;
        let jury_time_limit = jury_time_limit(time_limit);
        TrialLimits { time_limit, memory_limit, jury_time_limit, scope: TrialScope::Everything }
    }

    /// The limits that are enough to see the verdict of `failed` again.
    pub(super) fn limits_for(&self, failed: &Trial) -> TrialLimits {
        let is_about_output = match failed.verdict {
            TrialVerdict::WrongAnswer => true,
            // A thread's crash is forgiven if the output is right.
            TrialVerdict::Crash => failed.usage.ending.is_success() && self.can_solve(),
            _ => false,
        };
        let scope = if is_about_output { TrialScope::Everything } else { TrialScope::Ending };
        TrialLimits { scope, ..self.limits() }
    }

    /// The built-in problem, if it has many right answers, which only its own checker can judge.
    pub(super) fn replayed_problem(&self) -> Option<Problem> {
        self.problem.built_in().filter(|problem| problem.0.answers_vary(&self.options.settings))
    }

    pub(super) fn try_on(&self, mut test: Test, limits: &TrialLimits) -> Result<Trial, TrialError> {
        if limits.scope == TrialScope::Everything && test.answer.is_none() {
            test.answer = self.answer_to(&test.input, limits)?;
        }
        let finished = self.run_solution(&test, limits)?;
        let verdict = match finished.usage.ending {
            ProgramEnd::TimeLimit => TrialVerdict::TimeLimit,
            ProgramEnd::MemoryLimit => TrialVerdict::MemoryLimit,
            ending if ending.is_success() => TrialVerdict::NoAnswer,
            _ => TrialVerdict::Crash,
        };
        let mut trial = Trial {
            test,
            verdict,
            usage: finished.usage,
            case: None,
            message: None,
            difference: None,
            seems_unread: finished.seems_unread,
            is_silent: finished.is_silent(),
            output: finished.output,
            stderr: finished.stderr,
        };
        if trial.is_silent {
            trial.verdict = TrialVerdict::WrongAnswer;
            trial.message = Some(format!("it {}", self.judging.solution.describe_ignoring(true)));
        } else if verdict == TrialVerdict::NoAnswer && limits.scope == TrialScope::Everything {
            self.judge_output(&mut trial)?;
            if finished.output_was_cut && trial.verdict != TrialVerdict::NoAnswer {
                let note = format!("the output is over {}", counted(trial.output.len(), "byte"));
                let messages: Vec<String> = trial.message.into_iter().chain([note]).collect();
                trial.message = Some(messages.join("; "));
                trial.verdict = TrialVerdict::WrongAnswer;
            }
        }
        // A judge would accept a right output, whatever became of a thread.
        let is_unproven =
            matches!(trial.verdict, TrialVerdict::NoAnswer | TrialVerdict::WrongAnswer);
        if verdict == TrialVerdict::Crash || finished.has_dead_thread && is_unproven {
            trial.verdict = TrialVerdict::Crash;
            trial.message = Some(with_reason(trial.usage.ending, &trial.stderr));
        }
        Ok(trial)
    }

    /// A run that may be stopped.
    pub(super) fn run(
        &self,
        program: &Executable,
        order: &RunOrder,
    ) -> Result<Finished, TrialError> {
        let finished = self.running.run(program, order)?;
        if finished.usage.ending == ProgramEnd::Stopped {
            return Err(TrialError::Stopped);
        }
        Ok(finished)
    }

    fn run_solution(&self, test: &Test, limits: &TrialLimits) -> Result<Finished, TrialError> {
        let Judging { solution, reference, stderr, .. } = &self.judging;
        let input = test.input.to_file()?;
        let run_limits =
            Limits { time: Some(limits.time_limit), memory_bytes: limits.memory_limit };
        let is_reference_deaf =
            reference.as_ref().is_some_and(Executable::is_known_to_ignore_input);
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
        }
        // A right path may be far longer than its board.
        let factor = if self.replayed_problem().is_some() { 1024 } else { 4 };
        let known_bytes = test.input.len() + test.answer.as_ref().map_or(0, Stored::len);
        known_bytes.saturating_mul(factor).saturating_add(SPARE_OUTPUT_BYTES)
    }

    /// The built-in checker solves for itself, so it needs no answer.
    fn answer_to(
        &self,
        input: &Stored,
        limits: &TrialLimits,
    ) -> Result<Option<Stored>, TrialError> {
        if let Some(reference) = &self.judging.reference {
            return self.ask_reference(reference, input, limits).map(Some);
        }
        if self.judging.checker.is_none() {
            return Ok(None);
        }
        Ok(self.solve(input)?)
    }

    fn ask_reference(
        &self,
        reference: &Executable,
        input: &Stored,
        limits: &TrialLimits,
    ) -> Result<Stored, TrialError> {
        let input = input.to_file()?;
        let run_limits = Limits { time: Some(limits.jury_time_limit), ..Limits::default() };
        let order = RunOrder::new(Some(&input), run_limits, MAX_JURY_OUTPUT_BYTES);
        let finished =
            self.run(reference, &RunOrder { reading_check: ReadingCheck::Always, ..order })?;
        let failure = |how| Failure::system(format!("the reference {how}"));
        let how = match finished.usage.ending {
            ProgramEnd::TimeLimit => {
                let seconds = limits.jury_time_limit.as_secs_f64();
                return Err(TrialError::SlowReference(failure(format!(
                    "took over {seconds:.1} s"
                ))));
            }
            _ if finished.output_was_cut => {
                format!("printed over {}", counted(MAX_JURY_OUTPUT_BYTES, "byte"))
            }
            _ if finished.is_silent() => {
                return Err(failure(reference.describe_ignoring(true)).into());
            }
            _ if finished.ended_well() => return Ok(finished.output),
            ending => {
                let mut lines = vec![format!("crashed: {}", with_reason(ending, &finished.stderr))];
                // A single line is in the reason already.
                let trace = Some(excerpt(&finished.stderr)).filter(|trace| trace.len() > 1);
                lines.extend(trace.iter().flatten().map(|line| format!("| {line}")));
                lines.join("\n")
            }
        };
        Err(TrialError::Jury(failure(how)))
    }

    /// The built-in solver's answer, if there is such a solver.
    pub(super) fn solve(&self, input: &Stored) -> Result<Option<Stored>, Failure> {
        let Some(problem) = self.problem.built_in() else { return Ok(None) };
        let mut answer = Stored::writer();
        solve_leniently(problem, input.to_input()?, &mut answer, &input.suiting(&self.options))
            .map_err(on_stored_text)?;
        Stored::of_written(answer).map(Some)
    }

    fn judge_output(&self, trial: &mut Trial) -> Result<(), TrialError> {
        let objection = if let Some(checker) = &self.judging.checker {
            let Test { input, answer } = &trial.test;
            let submission = Submission { input, output: &trial.output, answer: answer.as_ref() };
            match checker.rule_on(&submission, &self.running)? {
                Ruling::Accepted => None,
                Ruling::Refused(message) => Some(message),
                Ruling::Failed(message) => return Err(TrialError::Jury(Failure::system(message))),
                Ruling::Stopped => return Err(TrialError::Stopped),
            }
        } else {
            let Some(judgement) = self.compare(trial)? else { return Ok(()) };
            trial.case = judgement.case;
            match judgement.verdict {
                Verdict::Accepted => None,
                Verdict::WrongAnswer | Verdict::Malformed => Some(judgement.message),
                Verdict::JuryError => {
                    let message = format!("the answer is at fault: {}", judgement.message);
                    let is_from_a_file = self.judging.reference.is_none();
                    let cause = if is_from_a_file { Cause::WrongData } else { Cause::SystemFailed };
                    return Err(TrialError::Jury(Failure::new(cause, message)));
                }
            }
        };
        let is_right = objection.is_none();
        trial.verdict = if is_right { TrialVerdict::Accepted } else { TrialVerdict::WrongAnswer };
        trial.message = objection;
        Ok(())
    }

    /// `None` if there is nothing to compare the output with.
    fn compare(&self, trial: &mut Trial) -> Result<Option<Judgement>, Failure> {
        let options = trial.test.input.suiting(&self.options);
        let Some(answer) = trial.test.answer.as_ref().filter(|_| self.replayed_problem().is_none())
        else {
            return self.check_built_in(&trial.test, &trial.output, &options);
        };
        let comparison = &self.judging.comparison;
        let compared = compare_tokens(&mut trial.output.reader(), &mut answer.reader(), comparison);
        let (judgement, difference) = compared.map_err(on_stored_text)?;
        trial.difference = difference;
        Ok(Some(judgement))
    }

    /// The built-in checker's judgement, if there is such a checker.
    pub(super) fn check_built_in(
        &self,
        test: &Test,
        output: &Stored,
        options: &Options,
    ) -> Result<Option<Judgement>, Failure> {
        let Some(problem) = self.problem.built_in() else { return Ok(None) };
        let mut answer = test.answer.as_ref().map(Stored::reader);
        let answer = answer.as_mut().map(|answer| answer as &mut (dyn Read + Send));
        let input = test.input.to_input()?;
        let checked = check(problem, input, Some(&mut output.reader()), answer, options);
        checked.map(Some).map_err(on_stored_text)
    }
}
