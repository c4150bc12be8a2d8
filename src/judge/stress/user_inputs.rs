//! Inputs from the user's own generator.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::inputs::{InputMaker, MadeInput};
use crate::base::{Failure, grouped};
use crate::cases::generate::InputOrder;
use crate::cases::{CaseFile, Stored, Strictness};
use crate::exec::Program;
use crate::judge::trial::Judge;
use crate::judge::user_generator::UserGenerator;
use crate::judge::verdict::TrialError;

/// A generator that takes the clock for its seed changes its output only once a second.
const TIME_FOR_VARIETY: Duration = Duration::from_secs(3);
/// Fewer inputs may be alike by chance.
const LEAST_ALIKE: u64 = 4;

pub struct UserInputs<'a> {
    judge: &'a Judge<'a>,
    generator: &'a Program,
    /// Each input's seed is one more than the last one's.
    first_seed: u64,
    start: Instant,
    variety: Mutex<Variety>,
}

enum Variety {
    Unknown,
    AllAlike { text: Stored, inputs: u64 },
    Varied,
}

impl<'a> UserInputs<'a> {
    pub fn new(judge: &'a Judge<'a>, generator: &'a Program, first_seed: u64) -> Self {
        Self {
            judge,
            generator,
            first_seed,
            start: Instant::now(),
            variety: Mutex::new(Variety::Unknown),
        }
    }

    fn note(&self, new: &Stored) -> Result<(), Failure> {
        let variety = &mut *self.variety.lock();
        match variety {
            Variety::Unknown => *variety = Variety::AllAlike { text: new.clone(), inputs: 1 },
            Variety::AllAlike { text, inputs } => {
                match text.first_difference(new).map_err(Failure::of_temporary_file)? {
                    None => *inputs += 1,
                    Some(_) => *variety = Variety::Varied,
                }
            }
            Variety::Varied => {}
        }
        Ok(())
    }
}

impl InputMaker for UserInputs<'_> {
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError> {
        let judge = self.judge;
        let seed = self.first_seed.wrapping_add(order.number);
        let generator = UserGenerator::new(self.generator, judge.solution.time_limit);
        let printed = generator.run(seed, &judge.jury.running)?;
        self.note(&printed)?;
        if self.start.elapsed() > TIME_FOR_VARIETY {
            self.require_variety()?;
        }
        let name = format!("<the generator's output for seed {seed}>");
        let file = CaseFile::read(&judge.jury.problem, &judge.jury.options, printed, &name)?;
        // Reading has already held a built-in problem's cases to its rules.
        if file.cases.is_some() && judge.jury.problem.built_in().is_none() {
            let options = file.text.suiting(&judge.jury.options);
            let validated =
                judge.jury.problem.validate(file.text.to_input()?, Strictness::Loose, &options);
            validated.map_err(|error| Failure::of(error, &name, ""))?;
        }
        Ok(Some(MadeInput {
            text: file.text,
            cases: file.cases.unwrap_or(1),
            sizes: Vec::new(),
            seed,
        }))
    }

    fn most_cases(&self) -> u64 {
        1
    }

    fn greatest_scale(&self) -> u64 {
        1
    }

    fn require_variety(&self) -> Result<(), Failure> {
        let Variety::AllAlike { inputs: inputs @ LEAST_ALIKE.., .. } = *self.variety.lock() else {
            return Ok(());
        };
        let hint = match self.generator.takes_seed() {
            true => "it must seed its random numbers with what {seed} is replaced by",
            false => "put {seed} into its command, and seed its random numbers with that",
        };
        Err(Failure::usage(format!(
            "the generator printed the same input all {} times\n  hint: {hint}",
            grouped(inputs)
        )))
    }
}
