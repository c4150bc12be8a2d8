//! Inputs from the problem's own generator.

use std::io;

use super::inputs::{InputMaker, MadeInput};
use crate::Error;
use crate::base::Failure;
use crate::cases::generate::{InputOrder, InputSource, Written};
use crate::cases::{Capped, Stored, on_stored_text};
use crate::judge::verdict::TrialError;

/// But for the few largest, larger inputs would leave too little time for small ones.
const MAX_INPUT_BYTES: u64 = 16 << 20;
/// No input is ordered with more cases than this.
const MANY_CASES: u64 = 4096;

pub struct GeneratedInputs<'a> {
    source: Box<dyn InputSource + 'a>,
    seed: u64,
    most_cases: u64,
}

impl<'a> GeneratedInputs<'a> {
    pub fn new(source: Box<dyn InputSource + 'a>, seed: u64) -> Result<Self, Failure> {
        let trial_order =
            InputOrder { number: 0, scale: 1, most_cases: MANY_CASES, place_among_largest: None };
        let mut output = Capped { output: io::sink(), room: MAX_INPUT_BYTES };
        let most_cases = match source.write_ordered(seed, trial_order, &mut output) {
            Ok(written) => written.cases.max(1),
            // Even the smallest cases are large.
            Err(Error::Write(_)) => 1,
            Err(error) => return Err(error.into()),
        };
        Ok(Self { source, seed, most_cases })
    }
}

impl InputMaker for GeneratedInputs<'_> {
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError> {
        let is_needed = order.scale == 1 || order.is_largest();
        let room = if is_needed { u64::MAX } else { MAX_INPUT_BYTES };
        let mut text = Capped { output: Stored::writer(), room };
        match self.source.write_ordered(self.seed, order, &mut text) {
            Ok(Written { cases, sizes }) => Ok(Some(MadeInput {
                sizes,
                text: Stored::of_written(text.output)?,
                cases,
                seed: self.seed,
            })),
            Err(_) if text.room == 0 => Ok(None),
            Err(Error::Usage(_)) if order.is_largest() => Ok(None),
            Err(error) => Err(on_stored_text(error).into()),
        }
    }

    fn most_cases(&self) -> u64 {
        self.most_cases
    }

    fn greatest_scale(&self) -> u64 {
        self.source.greatest_scale()
    }
}
