//! Where right answers come from: the user's reference solution, or else the built-in solver.

use std::io::{Read, Write};

use super::spread::Workload;
use crate::data_set::{DataFile, Opened};
use crate::failure::{Failure, TEMPORARY_FILE};
use crate::framing::grid::Trailing;
use crate::jobs::AnyProblem;
use crate::jobs::check::{check, tokens};
use crate::jobs::run::{RunJob, RunSettings, Runner};
use crate::jobs::solve::solve;
use crate::process::Program;
use crate::{Diagnostic, Judgement, Options, Problem, Verdict};

/// Takes a warning that names its own file.
pub type Warn<'a> = dyn Fn(&str) + Sync + 'a;

pub struct Answerer<'a> {
    problem: &'a AnyProblem,
    source: AnswerSource,
    warn: &'a Warn<'a>,
}

enum AnswerSource {
    Solver(Problem),
    /// One pool of processes serves all files.
    Reference(Box<Runner>),
}

/// What was found on holding an answer to the truth.
pub struct Review {
    /// `None` if the answer is right.
    pub fault: Option<AnswerFault>,
    pub warnings: Vec<Diagnostic>,
    /// The reference's output, kept so that it need not run again.
    right_answer: Option<DataFile>,
}

pub struct AnswerFault {
    pub message: String,
    pub case: Option<u64>,
}

impl<'a> Answerer<'a> {
    /// `None` if there is neither a reference nor a built-in solver.
    pub fn new(
        problem: &'a AnyProblem,
        reference: Option<Program>,
        options: &Options,
        warn: &'a Warn<'a>,
    ) -> Option<Self> {
        let source = match reference {
            Some(program) => AnswerSource::Reference(Box::new(Runner::new(
                program.into(),
                RunSettings::new(options),
            ))),
            None => AnswerSource::Solver(problem.built_in()?),
        };
        Some(Self { problem, source, warn })
    }

    pub fn workload(&self) -> Workload {
        match self.source {
            AnswerSource::Solver(_) => Workload::Threads,
            AnswerSource::Reference(_) => Workload::Processes,
        }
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
        if let Some(Review { right_answer: Some(known), warnings, .. }) = review {
            known.copy_to(output, output_name)?;
            return Ok(warnings.clone());
        }
        match &self.source {
            AnswerSource::Solver(problem) => {
                let plan = options.plan(*problem, Trailing::Refuse)?;
                Ok(input.read_into(output_name, |input| solve(&plan, input, output))?.warnings)
            }
            AnswerSource::Reference(runner) => {
                // The program sees an archive's file only once its checksum has been verified.
                let Opened { name: input_name, file: input } = input.open()?;
                let job = RunJob {
                    problem: self.problem,
                    options,
                    input_name: &input_name,
                    output_name,
                    warn: self.warn,
                    could_split: &|_| {},
                };
                Ok(runner.run(&job, input, output)?.warnings)
            }
        }
    }

    pub fn review(
        &self,
        input: &DataFile,
        answer: &DataFile,
        options: &Options,
    ) -> Result<Review, Failure> {
        if let AnswerSource::Solver(problem) = self.source {
            let judge = |answer: &mut (dyn Read + Send)| {
                input.read(|input| check(problem, input, None, Some(answer), options))
            };
            let judgement = answer.read_bytes(judge)?;
            let fault = fault_in(&judgement);
            return Ok(Review { fault, warnings: judgement.warnings, right_answer: None });
        }
        let (right_answer, warnings) = DataFile::temporary("the reference's output", |file| {
            self.write(input, None, file, TEMPORARY_FILE, options)
        })?;
        let fault = compare(&right_answer, answer)?;
        Ok(Review { fault, warnings, right_answer: Some(right_answer) })
    }
}

fn fault_in(judgement: &Judgement) -> Option<AnswerFault> {
    let fault = AnswerFault { message: judgement.message.clone(), case: judgement.case };
    (judgement.verdict != Verdict::Accepted).then_some(fault)
}

/// Compares by tokens. The answer is the jury's file, so it may be compressed or UTF-16.
fn compare(right_answer: &DataFile, answer: &DataFile) -> Result<Option<AnswerFault>, Failure> {
    let compare_with = |answer_bytes: &mut (dyn Read + Send)| {
        right_answer.read_bytes(|right| {
            tokens(right, answer_bytes, false)
                .map_err(|error| Failure::of(error, &answer.name(), ""))
        })
    };
    let judgement = answer.read_bytes(compare_with)?;
    let mut fault = fault_in(&judgement);
    if let Some(fault) = fault.as_mut().filter(|_| judgement.verdict != Verdict::JuryError) {
        fault.message += " in the reference's output";
    }
    Ok(fault)
}
