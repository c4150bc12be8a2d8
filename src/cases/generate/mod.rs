//! Making inputs, in one way for built-in problems and for formats.

mod boards;
mod built_in;
mod described;

use std::io::Write;
use std::ops::RangeInclusive;

use super::{AnyProblem, TOKENS};
pub use crate::format::generate::{
    Amount, Narrowing, RANDOM_WORD, ShapeMenu, SizeClass, SizeReached,
};
use crate::{Error, Options};
use built_in::BoardInputs;
use described::FormatInputs;

/// How the user narrows what is made.
#[derive(Clone, Default)]
pub struct Choices {
    pub narrowings: Vec<Narrowing>,
    /// As `--shape` names them. A built-in problem takes one.
    pub shapes: Vec<String>,
    /// These two are for built-in problems only.
    pub size: Option<(RangeInclusive<u32>, RangeInclusive<u32>)>,
    pub solvable: Option<bool>,
}

/// An order for one of a series of inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputOrder {
    /// Its place in the series, from 0.
    pub number: u64,
    /// No count or side should be greater than this, unless it has to be.
    pub scale: u64,
    pub most_cases: u64,
    /// For one of the largest inputs, whose scale is `u64::MAX`: its place among those, from 0.
    pub place_among_largest: Option<usize>,
}

impl InputOrder {
    pub fn is_largest(&self) -> bool {
        self.place_among_largest.is_some()
    }
}

/// What an input that was written holds.
#[derive(Clone, Default)]
pub struct Written {
    pub cases: u64,
    /// Its counts and lengths, as far as they are known. They are the same names in each input.
    pub sizes: Vec<SizeReached>,
}

/// Writes the input for the suite's seed.
pub type WriteInput<'a> = Box<dyn Fn(u64, &mut dyn Write) -> Result<Written, Error> + Sync + 'a>;

/// One input that a suite may have.
pub struct SuiteInput<'a> {
    /// What it holds, such as `largest-rising`.
    pub purpose: String,
    pub is_sample: bool,
    pub class: SizeClass,
    pub write: WriteInput<'a>,
}

/// What a name that measures an input can be.
pub struct SizeRange {
    pub least: u64,
    pub greatest: Option<u64>,
    pub place: SizePlace,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SizePlace {
    InEachCase,
    InPreamble,
    CountOfCases,
}

/// A problem's generator. Each method that writes an input fails with [`Error::Usage`] if none fits.
pub trait InputSource: Sync {
    /// With no amount, a few cases. Gives their number.
    fn write(
        &self,
        seed: u64,
        amount: Option<Amount>,
        output: &mut dyn Write,
    ) -> Result<u64, Error>;

    /// Cases of every kind, on the calling thread.
    fn write_ordered(
        &self,
        seed: u64,
        order: InputOrder,
        output: &mut dyn Write,
    ) -> Result<Written, Error>;

    /// Beyond this, a greater scale changes nothing.
    fn greatest_scale(&self) -> u64;

    /// Up to `count` inputs to make a suite of: samples first, and then the most useful.
    fn suite(&self, count: usize) -> Result<Vec<SuiteInput<'_>>, Error>;

    fn menu(&self) -> Result<ShapeMenu, Error>;

    /// An input with words from the [menu](Self::menu), on the calling thread. It is as large as the
    /// problem allows, or has about so many `tokens` in each of its parts.
    fn write_shaped(
        &self,
        seed: u64,
        shapes: &[String],
        tokens: Option<u64>,
        output: &mut dyn Write,
    ) -> Result<Written, Error>;

    fn size_range(&self, name: &str) -> Result<SizeRange, Error>;
}

impl AnyProblem {
    pub fn input_source(
        &self,
        choices: Choices,
        options: &Options,
    ) -> Result<Box<dyn InputSource + '_>, Error> {
        Ok(match self {
            Self::BuiltIn(problem) => Box::new(BoardInputs::new(*problem, choices, options)?),
            Self::Described(format) => Box::new(FormatInputs::new(format, choices, options)?),
            Self::Tokens => {
                return Err(Error::Usage(format!(
                    "nothing can be generated for `{TOKENS}`: that needs a format, such as 'n; a[n] where 1 <= n, a <= 9'"
                )));
            }
        })
    }
}

impl From<&[Narrowing]> for Choices {
    fn from(narrowings: &[Narrowing]) -> Self {
        Self { narrowings: narrowings.into(), ..Self::default() }
    }
}

/// Raises each of `greatest` to what `more` has.
pub fn merge_sizes(greatest: &mut Vec<SizeReached>, more: &[SizeReached]) {
    if greatest.is_empty() {
        *greatest = more.into();
    }
    greatest
        .iter_mut()
        .zip(more)
        .for_each(|(size, other)| size.value = size.value.max(other.value));
}
