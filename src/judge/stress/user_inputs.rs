//! Inputs from the user's own generator.

use super::inputs::{InputMaker, MadeInput};
use crate::base::Failure;
use crate::cases::generate::InputOrder;
use crate::cases::{CaseFile, Strictness};
use crate::exec::{Limits, Program, RunOrder, with_reason};
use crate::judge::checker::jury_time_limit;
use crate::judge::trial::Judge;
use crate::judge::verdict::TrialError;

const MAX_INPUT_BYTES: u64 = 4 << 30;

pub struct UserInputs<'a> {
    pub judge: &'a Judge<'a>,
    pub generator: &'a Program,
    /// Each input's seed is one more than the last one's.
    pub first_seed: u64,
}

impl InputMaker for UserInputs<'_> {
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError> {
        let judge = self.judge;
        let seed = self.first_seed.wrapping_add(order.number);
        let limits =
            Limits { time: Some(jury_time_limit(judge.solution.time_limit)), ..Limits::default() };
        let order = RunOrder::new(None, limits, MAX_INPUT_BYTES);
        let finished = judge.run(&self.generator.with_seed(seed).into(), &order)?;
        let ending = finished.usage.ending;
        if !finished.ended_well() || finished.output_was_cut {
            let mut reason = with_reason(ending, &finished.stderr);
            if finished.output_was_cut {
                reason = "its output is too long".into();
            }
            let message = format!("the generator failed on seed {seed}: {reason}");
            return Err(Failure::system(message).into());
        }
        let name = format!("<the generator's output for seed {seed}>");
        let file =
            CaseFile::read(&judge.jury.problem, &judge.jury.options, finished.output, &name)?;
        // Reading has already held a built-in problem's cases to its rules.
        if file.cases.is_some() && judge.jury.problem.built_in().is_none() {
            let options = file.text.suiting(&judge.jury.options);
            let validated =
                judge.jury.problem.validate(file.text.to_input()?, Strictness::Loose, &options);
            validated.map_err(|error| Failure::of(error, &name, ""))?;
        }
        Ok(Some(MadeInput { text: file.text, cases: file.cases.unwrap_or(1), seed }))
    }

    fn most_cases(&self) -> u64 {
        1
    }

    fn greatest_scale(&self) -> u64 {
        1
    }
}
