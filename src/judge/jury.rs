//! What says which outputs are right: the reference, the checker, or the built-in solver.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use super::checker::{Checker, Marks, Ruling, Submission, jury_time_limit};
use super::compare::{TokenComparison, compare_tokens};
use super::validator::{Origin, Validator};
use super::verdict::{Test, Trial, TrialError, TrialVerdict};
use crate::base::{Cause, Failure};
use crate::builtin::jobs::check::check;
use crate::builtin::jobs::solve::solve_leniently;
use crate::cases::{AnyProblem, Stored, Strictness, on_stored_text};
use crate::exec::{Executable, Finished, Limits, Program, Running, excerpt, with_reason};
use crate::shard::{RunEnd, RunSettings, Runner, SolverFault};
use crate::{Error, Judgement, Options, Problem, Verdict};

/// It knows no solution, so any number of them can share it.
pub struct Jury {
    pub problem: AnyProblem,
    pub options: Options,
    pub reference: Option<Runner>,
    pub checker: Option<Checker>,
    pub interactor: Option<Checker>,
    pub comparison: TokenComparison,
    pub validator: Option<Validator>,
    /// Its own programs, and the solutions that it is judging.
    pub running: Running,
}

/// Runs the reference for solutions that have `time_limit`. It may be slow, but must not hang.
pub fn reference_runner(reference: Executable, time_limit: Duration, options: &Options) -> Runner {
    let limits = Limits { time: Some(jury_time_limit(time_limit)), memory_bytes: None };
    Runner::new(reference, RunSettings { limits, ..RunSettings::new(options) })
}

impl Jury {
    /// One that compares an output's tokens with the answer's, exactly.
    pub fn new(problem: AnyProblem, options: Options) -> Self {
        Self {
            problem,
            options,
            reference: None,
            checker: None,
            interactor: None,
            comparison: TokenComparison::default(),
            validator: None,
            running: Running::default(),
        }
    }

    pub fn reference_program(&self) -> Option<&Program> {
        self.reference.as_ref().map(|runner| &runner.solver().program)
    }

    /// The files that its programs may need.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let reference = self.reference_program().into_iter();
        let checkers = self.checker.iter().chain(&self.interactor).map(|checker| &checker.program);
        let validator = self.validator.iter().map(|validator| &validator.program);
        reference.chain(checkers).chain(validator).flat_map(Program::paths)
    }

    /// Whether the right answer to any input can be worked out.
    pub fn can_solve(&self) -> bool {
        self.reference.is_some() || self.problem.built_in().is_some()
    }

    /// Whether an output can be judged without an answer file.
    pub fn can_judge_any_output(&self) -> bool {
        self.can_solve() || self.checker.is_some() || self.interactor.is_some()
    }

    pub(super) fn has_deaf_reference(&self) -> bool {
        self.reference.as_ref().is_some_and(|runner| runner.solver().is_known_to_ignore_input())
    }

    /// The built-in problem, if it has many right answers, which only its own checker can judge.
    pub fn replayed_problem(&self) -> Option<Problem> {
        self.problem.built_in().filter(|problem| problem.0.answers_vary(&self.options.settings))
    }

    /// For a failure that cannot be seen again without the answer file, that file.
    pub(super) fn answer_file_behind<'a>(&self, failed: &'a Trial) -> Option<&'a Stored> {
        let needs_answer = failed.verdict == TrialVerdict::WrongAnswer || self.interactor.is_some();
        failed.test.answer.as_ref().filter(|_| needs_answer && !self.can_solve())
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

    /// Why the validator rejects `input`, if there is one and it does.
    pub(super) fn objection_to(
        &self,
        input: &Stored,
        origin: Origin,
    ) -> Result<Option<String>, TrialError> {
        let Some(validator) = &self.validator else { return Ok(None) };
        validator.objection_to_values(&self.problem, &self.options, input, origin, &self.running)
    }

    /// Gives the test its answer, if it has none and one is needed. The built-in checker solves for
    /// itself. With `patience`, the reference gets no more time than that.
    pub(super) fn complete(
        &self,
        test: &mut Test,
        patience: Option<Duration>,
    ) -> Result<(), TrialError> {
        if test.answer.is_some() {
            return Ok(());
        } else if let Some(reference) = &self.reference {
            test.answer = Some(self.ask_reference(reference, &test.input, patience)?);
        } else if self.checker.is_some() {
            test.answer = self.solve(&test.input)?;
        }
        Ok(())
    }

    fn ask_reference(
        &self,
        reference: &Runner,
        input: &Stored,
        patience: Option<Duration>,
    ) -> Result<Stored, TrialError> {
        let gives_up =
            |elapsed| self.running.is_halted() || patience.is_some_and(|time| elapsed > time);
        let run = reference.run_once(input, &gives_up)?;
        let failure = |how: String| Failure::system(format!("the reference {how}"));
        Err(match run.end {
            RunEnd::Done => return Ok(run.output),
            RunEnd::GivenUp if self.running.is_halted() => TrialError::Stopped,
            RunEnd::GivenUp | RunEnd::Fault(SolverFault::TimeLimit) => {
                let seconds = run.usage.wall.as_secs_f64();
                TrialError::SlowReference(failure(format!("took over {seconds:.1} s")))
            }
            RunEnd::Fault(SolverFault::Crash(ending)) => {
                let mut lines = vec![format!("crashed: {}", with_reason(ending, &run.stderr))];
                // A single line is in the reason already.
                let trace = Some(excerpt(&run.stderr)).filter(|trace| trace.len() > 1);
                lines.extend(trace.iter().flatten().map(|line| format!("| {line}")));
                TrialError::Jury(failure(lines.join("\n")))
            }
            RunEnd::Fault(fault) if fault.is_for_any_input() => {
                TrialError::Fatal(failure(reference.describe(fault)))
            }
            RunEnd::Fault(fault) => TrialError::Jury(failure(reference.describe(fault))),
        })
    }

    /// The built-in solver's answer, if there is such a solver.
    pub(super) fn solve(&self, input: &Stored) -> Result<Option<Stored>, Failure> {
        let Some(problem) = self.problem.built_in() else { return Ok(None) };
        let mut answer = Stored::writer();
        solve_leniently(problem, input.to_input()?, &mut answer, &input.suiting(&self.options))
            .map_err(on_stored_text)?;
        Stored::of_written(answer).map(Some)
    }

    /// What it has against an output that no run made. A part of the full score is nothing against it.
    pub fn objection_to_output(
        &self,
        test: Test,
        output: Stored,
    ) -> Result<Option<String>, TrialError> {
        let mut trial = Trial::of(
            test,
            TrialVerdict::NoAnswer,
            Finished { output, ..Finished::never_started() },
        );
        self.judge_output(&mut trial)?;
        Ok(trial.message.filter(|_| !trial.marks.is_partial))
    }

    /// Gives the trial its verdict, unless there is nothing to hold its output to.
    pub(super) fn judge_output(&self, trial: &mut Trial) -> Result<(), TrialError> {
        if let Some(checker) = &self.checker {
            let Test { input, answer } = &trial.test;
            let submission = Submission { input, output: &trial.output, answer: answer.as_ref() };
            trial.follow(checker.rule_on(&submission, &self.running)?);
            return Ok(());
        }
        let Some(judgement) = self.compare(trial)? else { return Ok(()) };
        trial.case = judgement.case;
        if judgement.verdict == Verdict::JuryError {
            let message = format!("the answer is at fault: {}", judgement.message);
            let cause =
                if self.reference.is_none() { Cause::WrongData } else { Cause::SystemFailed };
            return Err(TrialError::Jury(Failure::new(cause, message)));
        }
        let objection = (judgement.verdict != Verdict::Accepted).then_some(judgement.message);
        trial.follow(Ruling { objection, marks: Marks::default() });
        Ok(())
    }

    /// `None` if there is nothing to compare the output with.
    fn compare(&self, trial: &mut Trial) -> Result<Option<Judgement>, Failure> {
        let Some(answer) = trial.test.answer.as_ref().filter(|_| self.replayed_problem().is_none())
        else {
            let options = trial.test.input.suiting(&self.options);
            return self.check_built_in(&trial.test, &trial.output, &options);
        };
        let compared =
            compare_tokens(&mut trial.output.reader(), &mut answer.reader(), &self.comparison);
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
        let checked =
            check(problem, test.input.to_input()?, Some(&mut output.reader()), answer, options);
        checked.map(Some).map_err(on_stored_text)
    }
}
