//! Choosing a suite's inputs, by their answers where a reference gives some.

use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::answer_kinds::{AnswerKind, most_varied};
use super::candidates::Candidate;
use super::{SuiteMaker, data_file};
use crate::Options;
use crate::base::{Cause, Failure, TEMPORARY_FILE, counted};
use crate::cases::Stored;
use crate::cases::generate::Amount;
use crate::dataset::{Answerer, spread, try_spread};

/// So many inputs are tried for each that is kept. With no reference, they only replace repeats.
const CANDIDATES_PER_FILE: usize = 5;
/// One file in so many is chosen for its answer.
const CHOSEN_SHARE: usize = 4;

pub struct Answer {
    pub text: Stored,
    pub kind: AnswerKind,
    /// About the reference's run.
    pub warning: Option<String>,
}

impl SuiteMaker<'_> {
    /// Up to `files` inputs with their answers, none of which has a hash that is in `seen`.
    pub(super) fn choose(&self, seen: &HashSet<String>) -> Result<Vec<Candidate>, Failure> {
        let source = self.problem.input_source(self.narrowings.into(), self.options)?;
        let inputs = source.suite(self.files * CANDIDATES_PER_FILE)?;
        // Rules that no input meets should not cost a try at each.
        source.write(self.seed, Some(Amount::AboutCases(1)), &mut io::sink())?;
        let has_reference = self.answerer.is_some_and(Answerer::has_reference);
        let wanted = if has_reference { inputs.len() } else { self.files };
        let mut chosen = self.candidates(&inputs, wanted, seen)?;
        if chosen.len() <= self.files {
            return self.answered(chosen);
        }
        let spare = chosen.split_off(self.files - self.files / CHOSEN_SHARE);
        let mut chosen = self.answered(chosen)?;
        let spare = self.answered_where_possible(spare)?;
        let kinds_of = |inputs: &[Candidate]| -> Vec<_> {
            let answers = inputs
                .iter()
                .filter_map(|input| Some((input.class, input.answer.as_ref()?.kind.clone())));
            answers.collect()
        };
        let places = most_varied(&kinds_of(&chosen), &kinds_of(&spare), self.files - chosen.len());
        chosen.extend(
            (0..).zip(spare).filter(|(place, _)| places.contains(place)).map(|(_, input)| input),
        );
        Ok(chosen)
    }

    pub(super) fn answered(&self, mut inputs: Vec<Candidate>) -> Result<Vec<Candidate>, Failure> {
        let Some(answerer) = self.answerer else { return Ok(inputs) };
        let work = |index: usize, options: &Options| answer(answerer, &inputs[index], options);
        let answers = try_spread(&sizes_of(&inputs), answerer.workload(), self.options, work)?;
        inputs.iter_mut().zip(answers).for_each(|(input, answer)| input.answer = Some(answer));
        Ok(inputs)
    }

    /// The suite can do without these, so one that the reference fails on is only left out.
    fn answered_where_possible(&self, inputs: Vec<Candidate>) -> Result<Vec<Candidate>, Failure> {
        let Some(answerer) = self.answerer else { return Ok(inputs) };
        let mut answers = Vec::new();
        let work = |index: usize, options: &Options| answer(answerer, &inputs[index], options);
        spread(&sizes_of(&inputs), answerer.workload(), self.options, work, |answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        });
        let mut answered = Vec::new();
        let mut faults = Vec::new();
        for (input, answer) in inputs.into_iter().zip(answers) {
            match answer {
                Ok(answer) => answered.push(Candidate { answer: Some(answer), ..input }),
                Err(fault) if fault.cause == Cause::WrongData => faults.push(fault),
                Err(failure) => return Err(failure),
            }
        }
        if let Some(first) = faults.first() {
            let inputs = counted(faults.len() as u64, "further valid input");
            (self.warn)(&format!(
                "the reference fails on {inputs}, which the suite leaves out; the first is {}",
                first.message
            ));
        }
        Ok(answered)
    }
}

fn sizes_of(inputs: &[Candidate]) -> Vec<u64> {
    inputs.iter().map(|input| input.text.len()).collect()
}

fn answer(answerer: &Answerer, input: &Candidate, options: &Options) -> Result<Answer, Failure> {
    let file = data_file(&format!("{}.in", input.purpose), &input.text)?;
    let warning = OnceLock::new();
    let (answer, _) =
        answerer.right_answer(&file, &|text| drop(warning.set(text.into())), options)?;
    let mut text = Stored::sparing_writer();
    answer.copy_to(&mut text, TEMPORARY_FILE)?;
    let text = Stored::of_written(text)?;
    let kind = AnswerKind::of(&text).map_err(Failure::of_temporary_file)?;
    Ok(Answer { text, kind, warning: warning.into_inner() })
}
