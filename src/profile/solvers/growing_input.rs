//! Valid inputs in which one name has a chosen value.

use std::io;
use std::ops::RangeInclusive;

use crate::base::Failure;
use crate::cases::generate::{Amount, Choices, Narrowing, RANDOM_WORD, SizePlace, SizeRange};
use crate::cases::{AnyProblem, Capped, Stored};
use crate::os::temporary::anonymous_file;
use crate::{Error, Options};

/// For a name with no limit: the most that a solver's 32-bit integer is sure to hold.
const MAX_SIZE: u64 = 1_000_000_000;
const MAX_INPUT_BYTES: u64 = 256 << 20;
/// An input of several cases is no larger than this.
const MAX_REPEATED_BYTES: u64 = 16 << 20;
/// Where the rules refuse so many cases, fewer by this factor are tried.
const FEWER: u64 = 3;
const SEED: u64 = 1;

pub struct GrowingInput<'a> {
    pub name: &'a str,
    pub options: &'a Options,
    problem: &'a AnyProblem,
    narrowings: &'a [Narrowing],
    place: SizePlace,
    sizes: RangeInclusive<u64>,
    limit: Option<u64>,
}

pub struct Grown {
    pub size: u64,
    /// How many times the name has that value: once in each case, or once in all.
    pub cases: u64,
    pub text: Stored,
}

impl<'a> GrowingInput<'a> {
    pub fn new(
        problem: &'a AnyProblem,
        name: &'a str,
        narrowings: &'a [Narrowing],
        options: &'a Options,
    ) -> Result<Self, Failure> {
        // A board has nothing to narrow but its sides, and those are grown.
        if problem.built_in().is_some() && !narrowings.is_empty() {
            return Err(Failure::usage("--set applies only to formats"));
        }
        let source = problem.input_source(narrowings.into(), options)?;
        let SizeRange { least, greatest: limit, place } = source.size_range(name)?;
        let sizes = least..=limit.unwrap_or(MAX_SIZE).max(least);
        Ok(Self { name, options, problem, narrowings, place, sizes, limit })
    }

    /// The greatest size that the problem allows, if it says.
    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    pub fn largest_size(&self) -> u64 {
        *self.sizes.end()
    }

    /// One case, as small as the rules allow.
    pub fn smallest(&self) -> Result<Grown, Failure> {
        let mut size = *self.sizes.start();
        let first_refusal = match self.exactly(size, 1) {
            Err(refusal @ Error::Usage(_)) => refusal,
            result => return result.map_err(failure_of),
        };
        while size < self.largest_size() {
            size = size.saturating_mul(2).min(self.largest_size());
            if let Some(grown) = self.generate(size, 1)? {
                return Ok(grown);
            }
        }
        Err(first_refusal.into())
    }

    /// Up to so many cases of about this size. There is none if the rules refuse it, or it is huge.
    pub fn generate(&self, size: u64, mut cases: u64) -> Result<Option<Grown>, Failure> {
        loop {
            match self.near(size, cases) {
                Ok(grown) => return Ok(Some(grown)),
                Err(error) if !is_refusal(&error) => return Err(failure_of(error)),
                Err(_) if cases == 1 => return Ok(None),
                Err(_) => cases = cases.div_ceil(FEWER),
            }
        }
    }

    /// Some problems allow only odd sizes, or only even ones.
    fn near(&self, size: u64, cases: u64) -> Result<Grown, Error> {
        match self.exactly(size, cases) {
            Err(Error::Usage(_)) if size > *self.sizes.start() => self.exactly(size - 1, cases),
            result => result,
        }
    }

    fn exactly(&self, size: u64, cases: u64) -> Result<Grown, Error> {
        let room = if cases == 1 { MAX_INPUT_BYTES } else { MAX_REPEATED_BYTES };
        let mut capped = Capped { output: anonymous_file().map_err(Error::Write)?, room };
        let mut narrowings = self.narrowings.to_vec();
        narrowings.push(format!("{}={size}", self.name).parse().map_err(Error::Usage)?);
        let amount = Amount::AboutCases(match self.place {
            SizePlace::InEachCase => cases,
            SizePlace::InPreamble => 1,
            SizePlace::CountOfCases => size,
        });
        // A pattern at one size and none at the next would spoil the fit.
        let choices =
            Choices { narrowings, shapes: vec![RANDOM_WORD.into()], ..Choices::default() };
        let source = self.problem.input_source(choices, self.options)?;
        let written = source.write(SEED, Some(amount), &mut capped)?;
        let cases = if self.place == SizePlace::InEachCase { written.max(1) } else { 1 };
        let text = Stored::keep(capped.output, room - capped.room).map_err(Error::Write)?;
        Ok(Grown { size, cases, text })
    }
}

/// Whether asking for less might help.
fn is_refusal(error: &Error) -> bool {
    match error {
        Error::Write(error) => error.kind() == io::ErrorKind::FileTooLarge,
        error => matches!(error, Error::Usage(_)),
    }
}

fn failure_of(error: Error) -> Failure {
    match error {
        Error::Write(error) => Failure::of_temporary_file(error),
        error => error.into(),
    }
}
