//! Inputs for a format, from its generator.

use std::io::{self, Write};

use super::inputs::{InputMaker, InputOrder, MadeInput};
use crate::base::failure::Failure;
use crate::base::random::Random;
use crate::cases::stored::{Capped, Stored, on_stored_text};
use crate::format::Format;
use crate::format::generate::{Amount, Narrowing, Request, generate};
use crate::judge::verdict::TrialError;
use crate::{Error, Options};

/// Larger inputs would leave too little time for small ones, unless there are no small ones.
const MAX_INPUT_BYTES: u64 = 16 << 20;
/// No input is ordered with more cases than this.
const MANY_CASES: u64 = 4096;

pub struct FormatInputs<'a> {
    format: &'a Format,
    narrowings: Vec<Narrowing>,
    seed: u64,
    options: Options,
    most_cases: u64,
}

impl<'a> FormatInputs<'a> {
    /// Each of `narrowings` is like `n=5` or `a=1..3`.
    pub fn new(
        format: &'a Format,
        options: &Options,
        narrowings: &[String],
        seed: u64,
    ) -> Result<Self, Failure> {
        let parsed = narrowings.iter().map(|text| text.parse()).collect::<Result<_, String>>();
        let narrowings = parsed.map_err(|reason| Failure::usage(format!("--set: {reason}")))?;
        // Each input is made on the thread that will try it.
        let options = options.clone().threads(1);
        let mut inputs = Self { format, narrowings, seed, options, most_cases: MANY_CASES };
        let trial_order = InputOrder { number: 0, scale: 1, most_cases: MANY_CASES };
        match inputs.write(trial_order, &mut Capped { output: io::sink(), room: MAX_INPUT_BYTES }) {
            Ok(cases) => inputs.most_cases = cases.max(1),
            // Even the smallest cases are large.
            Err(Error::Write(_)) => inputs.most_cases = 1,
            Err(error) => return Err(error.into()),
        }
        Ok(inputs)
    }

    fn write(&self, order: InputOrder, output: &mut dyn Write) -> Result<u64, Error> {
        let request = Request {
            seed: Random::new(self.seed, order.number).word(),
            amount: Some(Amount::AboutCases(order.most_cases)),
            narrowings: self.narrowings.clone(),
            // The generator counts from each name's least value, which is mostly 1.
            scale: Some(order.scale - 1),
            ..Request::default()
        };
        generate(self.format, &request, output, &self.options.setup())
    }
}

impl InputMaker for FormatInputs<'_> {
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError> {
        let room = if order.scale == 1 { u64::MAX } else { MAX_INPUT_BYTES };
        let mut text = Capped { output: Stored::writer(), room };
        match self.write(order, &mut text) {
            Ok(cases) => Ok(Some(MadeInput {
                text: Stored::of_written(text.output)?,
                cases,
                seed: self.seed,
            })),
            Err(_) if text.room == 0 => Ok(None),
            Err(error) => Err(on_stored_text(error).into()),
        }
    }

    fn most_cases(&self) -> u64 {
        self.most_cases
    }

    fn greatest_scale(&self) -> u64 {
        u64::MAX
    }
}
