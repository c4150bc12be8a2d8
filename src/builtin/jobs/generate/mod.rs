//! Generating inputs for a built-in problem.

mod writer;

use std::io::Write;
use std::ops::RangeInclusive;

pub use writer::{write_cases, write_ending};

use crate::builtin::recipe::{CaseOrder, Shape, Solvability};
use crate::options::Flag;
use crate::{Error, Options, Problem, Summary};

const DEFAULT_CASES: u64 = 10;

#[derive(Clone, Copy, Debug)]
enum CasesOrBytes {
    Cases(u64),
    Bytes(u64),
}

/// What to generate. The same choices give the same bytes on any machine, in any release.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    amount: Option<CasesOrBytes>,
    sides: Option<(RangeInclusive<u32>, RangeInclusive<u32>)>,
    shape: Option<String>,
    wanted: Solvability,
}

impl Generator {
    /// Asks for ten small random cases, or for orbs one, until the other methods say otherwise.
    pub fn new(seed: u64) -> Self {
        Self { seed, amount: None, sides: None, shape: None, wanted: Solvability::Either }
    }

    /// Makes this many cases.
    pub fn cases(self, cases: u64) -> Self {
        Self { amount: Some(CasesOrBytes::Cases(cases)), ..self }
    }

    /// Makes cases up to and including the one that reaches this many bytes.
    pub fn bytes(self, bytes: u64) -> Self {
        Self { amount: Some(CasesOrBytes::Bytes(bytes)), ..self }
    }

    /// The ranges to draw each case's rows and columns from. For spot they must be equal.
    pub fn size(self, rows: RangeInclusive<u32>, columns: RangeInclusive<u32>) -> Self {
        Self { sides: Some((rows, columns)), ..self }
    }

    /// The kind of case, by a name that `gridjudge gen --help` lists.
    pub fn shape(self, name: &str) -> Self {
        Self { shape: Some(name.into()), ..self }
    }

    /// For puzzle and orbs, makes only solvable cases, or only unsolvable ones.
    pub fn solvable(self, solvable: bool) -> Self {
        let wanted = if solvable { Solvability::Solvable } else { Solvability::Unsolvable };
        Self { wanted, ..self }
    }
}

impl Problem {
    /// Writes an input in strict form. It passes [`validate`](Self::validate) unless `generator`
    /// asks for more than the judge allows.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if no case fits the choices. Of the options, only the thread count applies.
    ///
    /// ```
    /// use gridjudge::{Generator, Options, Problem};
    ///
    /// let options = Options::new();
    /// let mut input = Vec::new();
    /// let mut answers = Vec::new();
    /// Problem::SPOT.generate(&Generator::new(7).cases(2).shape("draw"), &mut input, &options)?;
    /// Problem::SPOT.solve(input.as_slice(), &mut answers, &options)?;
    /// assert_eq!(answers, b"Draw\nDraw\n");
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn generate(
        self,
        generator: &Generator,
        mut output: impl Write,
        options: &Options,
    ) -> Result<Summary, Error> {
        options.refuse_flags("does not apply to generation")?;
        if generator.wanted != Solvability::Either {
            self.require_flag(Flag::Answer)?;
        }
        let facts = self.facts();
        let shape = *self.shape_called(generator.shape.as_deref())?;
        let default_sides = facts.default_sides.0..=facts.default_sides.1;
        let (rows, cols) =
            generator.sides.clone().unwrap_or((default_sides.clone(), default_sides));
        let cases = match generator.amount {
            Some(CasesOrBytes::Cases(cases)) => cases,
            Some(CasesOrBytes::Bytes(_)) => u64::MAX,
            None if facts.judge_limits.single_case => 1,
            None => DEFAULT_CASES,
        };
        let bytes = match generator.amount {
            Some(CasesOrBytes::Bytes(bytes)) => bytes,
            _ => u64::MAX,
        };
        let order = CaseOrder { shape, wanted: generator.wanted, rows, cols, cases };
        let cases = write_cases(self, &order, generator.seed, bytes, &mut output, options)?;
        write_ending(self, &mut output)?;
        Ok(Summary { cases, ..Summary::default() })
    }

    /// With no name, the default shape.
    pub(crate) fn shape_called(self, name: Option<&str>) -> Result<&'static Shape, Error> {
        let shapes = self.facts().shapes;
        let Some(name) = name else { return Ok(&shapes[0]) };
        if let Some(shape) = shapes.iter().find(|shape| shape.name.eq_ignore_ascii_case(name)) {
            return Ok(shape);
        }
        let names: Vec<_> = shapes.iter().map(|shape| shape.name).collect();
        Err(Error::Usage(format!(
            "{self} has no shape {name:?}; its shapes are {}",
            names.join(", ")
        )))
    }
}
