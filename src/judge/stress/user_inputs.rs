//! Inputs from the user's own generator.

use super::inputs::{InputMaker, MadeInput};
use crate::base::Failure;
use crate::cases::generate::InputOrder;
use crate::cases::{CaseFile, Strictness};
use crate::exec::Program;
use crate::judge::trial::Judge;
use crate::judge::user_generator::UserGenerator;
use crate::judge::verdict::TrialError;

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
        let generator = UserGenerator::new(self.generator, judge.solution.time_limit);
        let printed = generator.run(seed, &judge.jury.running)?;
        let name = format!("<the generator's output for seed {seed}>");
        let file = CaseFile::read(&judge.jury.problem, &judge.jury.options, printed, &name)?;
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
