//! Inputs for a built-in problem, from its shapes.

use std::io::Write;
use std::ops::RangeInclusive;

use super::boards::Sides;
use super::{
    Amount, Choices, InputOrder, InputSource, ShapeMenu, SizeClass, SizePlace, SizeRange,
    SuiteInput, Written,
};
use crate::base::{Random, quote};
use crate::builtin::grid::{Header, Size};
use crate::builtin::jobs::generate::{write_cases, write_ending};
use crate::builtin::package::SuiteFile;
use crate::builtin::shrink::BoardForm;
use crate::{Error, Generator, Options, Problem};

/// The name for both sides of a board.
pub const SIDE: &str = "side";
/// A small input gets no further case once it has this many tokens.
const ENOUGH_TOKENS: usize = 200_000;

pub struct BoardInputs {
    pub(super) form: BoardForm,
    /// What the judge, the layout and the narrowings allow.
    pub(super) rows: RangeInclusive<u32>,
    pub(super) cols: RangeInclusive<u32>,
    choices: Choices,
    /// Only the thread count.
    options: Options,
}

impl BoardInputs {
    /// The narrowings are like `side=2..4`, `rows=3` or `cols=2..9`.
    pub fn new(problem: Problem, choices: Choices, options: &Options) -> Result<Self, Error> {
        let form = BoardForm::new(problem, options)?;
        if choices.shapes.len() > 1 {
            return Err(Error::Usage(format!("{problem} takes one --shape at a time")));
        }
        let limits = problem.facts().judge_limits;
        let mut rows = limits.min_side..=limits.max_side;
        let mut cols = rows.clone();
        if let Header::Absent(size) = form.layout.header {
            rows = size.rows..=size.rows;
            cols = size.cols..=size.cols;
        }
        for narrowing in &choices.narrowings {
            let side = |value: i128| value.clamp(0, u32::MAX.into()) as u32;
            match (
                narrowing.name.as_str(),
                narrowing.scaled(0).map(|(low, high)| side(low)..=side(high)),
            ) {
                (SIDE, Some(range)) => {
                    rows = overlap(&rows, &range);
                    cols = overlap(&cols, &range);
                }
                ("rows", Some(range)) => rows = overlap(&rows, &range),
                ("cols" | "columns", Some(range)) => cols = overlap(&cols, &range),
                _ => {
                    let hint = "takes side, rows or cols, as in side=2..4";
                    return Err(Error::Usage(format!("--set {narrowing}: {problem} {hint}")));
                }
            }
        }
        if form.layout.header == Header::Side {
            rows = overlap(&rows, &cols);
            cols = rows.clone();
        }
        let options = Options::new().threads(options.thread_count());
        let inputs = Self { form, rows, cols, choices, options };
        if !inputs.has_a_size() {
            return Err(Error::Usage(format!("no board fits --set: {problem} takes {limits}")));
        }
        Ok(inputs)
    }

    /// The limits ask at most for a parity, so the two least of each side settle it.
    fn has_a_size(&self) -> bool {
        for rows in self.rows.clone().take(2) {
            if self.cols.clone().take(2).any(|cols| self.form.allows(Size { rows, cols })) {
                return true;
            }
        }
        false
    }

    fn most_cases(&self) -> u64 {
        if self.form.problem.facts().judge_limits.single_case { 1 } else { u64::MAX }
    }

    fn write_suite_file(
        &self,
        file: &SuiteFile,
        seed: u64,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        // Seeding by name lets a later release add files without changing these.
        let file_seed =
            file.name.bytes().fold(seed, |seed, byte| Random::new(seed, byte.into()).word());
        output.write_all(file.fixed.as_bytes()).map_err(Error::Write)?;
        for (index, order) in (0..).zip(&file.orders) {
            let order_seed = Random::new(file_seed, index).word();
            write_cases(self.form.problem, order, order_seed, u64::MAX, output, &self.options)?;
        }
        write_ending(self.form.problem, output)
    }
}

impl InputSource for BoardInputs {
    fn write(
        &self,
        seed: u64,
        amount: Option<Amount>,
        output: &mut dyn Write,
    ) -> Result<u64, Error> {
        let mut generator = match amount {
            None | Some(Amount::Tokens(_)) => Generator::new(seed),
            Some(Amount::Cases(cases)) => Generator::new(seed).cases(cases),
            Some(Amount::AboutCases(cases)) => {
                Generator::new(seed).cases(cases.min(self.most_cases()))
            }
            Some(Amount::Bytes(bytes)) => Generator::new(seed).bytes(bytes),
        };
        if let Some((rows, cols)) = self.choices.size.clone() {
            generator = generator.size(rows, cols);
        } else if !self.choices.narrowings.is_empty() {
            generator = generator.size(self.rows.clone(), self.cols.clone());
        }
        if let Some(shape) = self.choices.shapes.first() {
            generator = generator.shape(shape);
        }
        if let Some(solvable) = self.choices.solvable {
            generator = generator.solvable(solvable);
        }
        Ok(self.form.problem.generate(&generator, output, &self.options)?.cases)
    }

    /// These are in the user's layout.
    fn write_ordered(
        &self,
        seed: u64,
        order: InputOrder,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        let random = &mut Random::new(seed, order.number);
        let mut drawer = self.drawer(self.choices.shapes.first())?;
        let sides =
            if order.is_largest() { Sides::Near(u32::MAX) } else { Sides::UpTo(order.scale) };
        let mut cases = Vec::new();
        let mut tokens = 0;
        while (cases.len() as u64) < order.most_cases.min(self.most_cases())
            && tokens < ENOUGH_TOKENS
        {
            let case = self.draw(&mut drawer, sides, random)?;
            tokens += case.body.len();
            cases.push(case);
        }
        self.write_boards(&cases, output)
    }

    fn greatest_scale(&self) -> u64 {
        u64::from(*self.rows.end().max(self.cols.end()))
    }

    fn suite(&self, count: usize) -> Result<Vec<SuiteInput<'_>>, Error> {
        let problem = self.form.problem;
        if !self.choices.narrowings.is_empty() {
            return Err(Error::Usage(format!(
                "--set cannot narrow {problem}'s suite, whose sizes are fixed"
            )));
        }
        let mut inputs = samples(problem);
        for file in problem.0.suite() {
            let purpose = file.name.into();
            let write = move |seed, output: &mut dyn Write| {
                self.write_suite_file(&file, seed, output).map(|()| Written::default())
            };
            inputs.push(SuiteInput {
                purpose,
                is_sample: false,
                class: SizeClass::Middle,
                write: Box::new(write),
            });
        }
        inputs.truncate(count);
        Ok(inputs)
    }

    fn menu(&self) -> Result<ShapeMenu, Error> {
        // The first is the random one.
        let shapes = self.form.problem.facts().shapes[1..].iter().map(|shape| shape.name.into());
        Ok(ShapeMenu {
            counts: vec![String::new()],
            general: vec![shapes.collect()],
            by_name: Vec::new(),
        })
    }

    fn write_shaped(
        &self,
        seed: u64,
        shapes: &[String],
        tokens: Option<u64>,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        let side = tokens.map_or(u32::MAX, |tokens| tokens.isqrt() as u32);
        let case = self.draw(
            &mut self.drawer(shapes.first())?,
            Sides::Near(side),
            &mut Random::new(seed, 0),
        )?;
        self.write_boards(&[case], output)
    }

    fn size_range(&self, name: &str) -> Result<SizeRange, Error> {
        let problem = self.form.problem;
        if name != SIDE {
            return Err(Error::Usage(format!(
                "{problem} grows by `{SIDE}`, not by {}",
                quote(name.as_bytes())
            )));
        }
        let limits = problem.facts().judge_limits;
        let greatest =
            (limits.min_side..=limits.max_side).rfind(|&side| limits.allows(Size::square(side)));
        let least = limits.min_side.into();
        Ok(SizeRange { least, greatest: greatest.map(u64::from), place: SizePlace::InEachCase })
    }
}

/// The inputs from the problem's statement.
fn samples<'a>(problem: Problem) -> Vec<SuiteInput<'a>> {
    let as_input = |sample: &'static &str| {
        let write = |_, output: &mut dyn Write| {
            output.write_all(sample.as_bytes()).map(|()| Written::default()).map_err(Error::Write)
        };
        SuiteInput {
            purpose: "sample".into(),
            is_sample: true,
            class: SizeClass::Corner,
            write: Box::new(write),
        }
    };
    problem.0.texts().samples.iter().map(as_input).collect()
}

fn overlap(first: &RangeInclusive<u32>, second: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    *first.start().max(second.start())..=*first.end().min(second.end())
}
