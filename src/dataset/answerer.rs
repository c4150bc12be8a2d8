//! Where right answers come from: the user's reference solution, or else the built-in solver.

use std::io::{Read, Write};

use super::spread::Workload;
use crate::base::{Failure, TEMPORARY_FILE};
use crate::builtin::grid::Trailing;
use crate::builtin::jobs::check::check;
use crate::builtin::jobs::solve::solve;
use crate::cases::{CaseFile, Stored};
use crate::files::{DataFile, Opened};
use crate::judge::checker::{Checker, Submission};
use crate::judge::compare::compare_tokens;
use crate::judge::{Jury, TrialError};
use crate::shard::RunJob;
use crate::{Diagnostic, Judgement, Options, Problem, Verdict};

/// Takes a warning that names its own file.
pub type Warn<'a> = dyn Fn(&str) + Sync + 'a;

/// Has a jury that can solve write and review the answers of whole files. Its checker, if it has
/// one, judges the answers that are there already, and must accept each new one.
pub struct Answerer<'a> {
    pub jury: Jury,
    pub warn: &'a Warn<'a>,
}

/// What was found on holding an answer to the truth.
pub struct Review {
    /// `None` if the answer is right.
    pub fault: Option<AnswerFault>,
    pub warnings: Vec<Diagnostic>,
    /// Kept so that it need not be worked out again.
    right_answer: Option<DataFile>,
}

pub struct AnswerFault {
    pub message: String,
    pub case: Option<u64>,
}

impl Answerer<'_> {
    pub fn has_reference(&self) -> bool {
        self.jury.reference.is_some()
    }

    pub fn workload(&self) -> Workload {
        if self.has_reference() { Workload::Processes } else { Workload::Threads }
    }

    /// Writes the right answer, and gives the warnings on the input. A `review` of the same input
    /// may spare the work.
    pub fn write(
        &self,
        input: &DataFile,
        review: Option<&Review>,
        output: &mut (dyn Write + Send),
        output_name: &str,
        options: &Options,
    ) -> Result<Vec<Diagnostic>, Failure> {
        let (right_answer, warnings) = match review {
            Some(Review { right_answer: Some(known), warnings, .. }) => {
                (known.clone(), warnings.clone())
            }
            _ if self.jury.checker.is_some() => self.right_answer(input, self.warn, options)?,
            _ => return self.work_out(input, output, output_name, self.warn, options),
        };
        right_answer.copy_to(output, output_name)?;
        Ok(warnings)
    }

    pub fn review(
        &self,
        input: &DataFile,
        answer: &DataFile,
        options: &Options,
    ) -> Result<Review, Failure> {
        if let Some(problem) = self.problem_that_checks() {
            let options = options.clone().ignore_case(self.jury.comparison.ignores_case);
            let judge = |answer: &mut (dyn Read + Send)| {
                input.read(|input| check(problem, input, None, Some(answer), &options))
            };
            let judgement = answer.read_bytes(judge)?;
            let fault = fault_in(&judgement);
            return Ok(Review { fault, warnings: judgement.warnings, right_answer: None });
        }
        let (right_answer, warnings) = self.right_answer(input, self.warn, options)?;
        let fault = match &self.jury.checker {
            Some(checker) => {
                let text = answer.read_bytes(|bytes| Stored::decoded(bytes, &answer.name()))?;
                let objection =
                    self.ask(checker, input, &text, &stored(&right_answer)?, options)?;
                objection.map(|message| AnswerFault { message, case: None })
            }
            None => self.compare(&right_answer, answer)?,
        };
        Ok(Review { fault, warnings, right_answer: Some(right_answer) })
    }

    /// The built-in problem, if its own checker is the judge. Where there are many right answers,
    /// a reference's is only one of them.
    fn problem_that_checks(&self) -> Option<Problem> {
        let problem = self.jury.problem.built_in().filter(|_| self.jury.checker.is_none())?;
        (!self.has_reference() || self.jury.replayed_problem().is_some()).then_some(problem)
    }

    /// A new answer that the checker, if there is one, has accepted.
    pub fn right_answer(
        &self,
        input: &DataFile,
        warn: &Warn,
        options: &Options,
    ) -> Result<(DataFile, Vec<Diagnostic>), Failure> {
        let (answer, warnings) = DataFile::temporary("the reference's output", |file| {
            self.work_out(input, file, TEMPORARY_FILE, warn, options)
        })?;
        if let Some(checker) = &self.jury.checker {
            let text = stored(&answer)?;
            if let Some(objection) = self.ask(checker, input, &text, &text, options)? {
                let name = input.name();
                return Err(Failure::wrong_data(format!("{name}: on the new answer, {objection}")));
            }
        }
        Ok((answer, warnings))
    }

    fn work_out(
        &self,
        input: &DataFile,
        output: &mut (dyn Write + Send),
        output_name: &str,
        warn: &Warn,
        options: &Options,
    ) -> Result<Vec<Diagnostic>, Failure> {
        let Some(runner) = &self.jury.reference else {
            let problem = self.jury.problem.built_in().expect("a jury that can solve");
            let plan = options.plan(problem, Trailing::Refuse)?;
            return Ok(input.read_into(output_name, |input| solve(&plan, input, output))?.warnings);
        };
        // The program sees an archive's file only once its checksum has been verified.
        let Opened { name: input_name, file: input } = input.open()?;
        let job = RunJob {
            problem: &self.jury.problem,
            options,
            input_name: &input_name,
            output_name,
            warn,
            could_split: &|_| {},
        };
        Ok(runner.run(&job, input, output)?.warnings)
    }

    /// What the checker has against `output`, if anything.
    fn ask(
        &self,
        checker: &Checker,
        input: &DataFile,
        output: &Stored,
        right_answer: &Stored,
        options: &Options,
    ) -> Result<Option<String>, Failure> {
        let name = input.name();
        let clean = CaseFile::read(&self.jury.problem, options, stored(input)?, &name)?;
        let submission = Submission { input: &clean.text, output, answer: Some(right_answer) };
        match checker.rule_on(&submission, &self.jury.running) {
            Ok(ruling) => Ok(ruling.objection),
            Err(TrialError::Jury(failure)) => {
                Err(Failure::system(format!("{name}: {}", failure.message)))
            }
            Err(other) => Err(other.into()),
        }
    }

    /// Compares by tokens. The answer is the jury's file, so it may be compressed or UTF-16.
    fn compare(
        &self,
        right_answer: &DataFile,
        answer: &DataFile,
    ) -> Result<Option<AnswerFault>, Failure> {
        let compare_with = |answer_bytes: &mut (dyn Read + Send)| {
            right_answer.read_bytes(|right| {
                compare_tokens(right, answer_bytes, &self.jury.comparison)
                    .map_err(|error| Failure::of(error, &answer.name(), ""))
            })
        };
        let (judgement, _) = answer.read_bytes(compare_with)?;
        let mut fault = fault_in(&judgement);
        if let Some(fault) = fault.as_mut().filter(|_| judgement.verdict != Verdict::JuryError) {
            fault.message += " in the reference's output";
        }
        Ok(fault)
    }
}

fn stored(file: &DataFile) -> Result<Stored, Failure> {
    let Opened { name, file } = file.open()?;
    Stored::of_input(file, &name)
}

fn fault_in(judgement: &Judgement) -> Option<AnswerFault> {
    let fault = AnswerFault { message: judgement.message.clone(), case: judgement.case };
    (judgement.verdict != Verdict::Accepted).then_some(fault)
}
