//! The thing that grows: a built-in problem's board, or a name in a format.

use std::io::Write;

use crate::base::failure::Failure;
use crate::base::text::quote;
use crate::builtin::grid::Size;
use crate::cases::AnyProblem;
use crate::format::generate::{Amount, Narrowing, Request, generate};
use crate::format::model::{CASES, Head, Kind, Slot};
use crate::{Error, Format, Generator, Options, Problem};

/// What grows in a built-in problem.
const SIDE: &str = "side";
const SEED: u64 = 1;

pub enum Subject<'a> {
    Boards(Problem),
    Name(GrowingName<'a>),
}

pub struct GrowingName<'a> {
    format: &'a Format,
    name: &'a str,
    /// It holds the limits: of the name's value or, for a text, of its length.
    limited: Option<&'a Slot>,
    place: NamePlace,
    narrowings: &'a [Narrowing],
}

#[derive(Clone, Copy, PartialEq)]
enum NamePlace {
    InEachCase,
    InPreamble,
    CountOfCases,
}

impl<'a> Subject<'a> {
    pub fn new(
        problem: &'a AnyProblem,
        name: &'a str,
        narrowings: &'a [Narrowing],
    ) -> Result<Self, Failure> {
        if let Some(format) = problem.format() {
            return GrowingName::new(format, name, narrowings).map(Self::Name);
        }
        let Some(problem) = problem.built_in() else {
            return Err(Failure::usage("--grow needs a format, to generate cases from"));
        };
        if name != SIDE {
            let name = quote(name.as_bytes());
            return Err(Failure::usage(format!("{problem} grows by `{SIDE}`, not by {name}")));
        }
        if !narrowings.is_empty() {
            return Err(Failure::usage("--set applies only to formats"));
        }
        Ok(Self::Boards(problem))
    }

    /// The least size, and the greatest if there is one.
    pub fn sizes(&self) -> (u64, Option<u64>) {
        match self {
            Self::Boards(problem) => {
                let limits = problem.facts().judge_limits;
                let mut sides = limits.min_side..=limits.max_side;
                let largest = sides.rfind(|&side| limits.allows(Size::square(side)));
                (limits.min_side.into(), largest.map(u64::from))
            }
            Self::Name(GrowingName { limited: None, .. }) => (1, None),
            Self::Name(GrowingName { limited: Some(slot), .. }) => {
                let unit = 10i128.pow(slot.kind.places());
                let least = u64::try_from(slot.low / unit).unwrap_or(1).max(1);
                let limit = u64::try_from(slot.high / unit).ok();
                (least, limit.filter(|&limit| limit > 0 && slot.high != i128::MAX))
            }
        }
    }

    /// Writes an input of up to so many cases, and gives how often it has the size.
    pub fn write(
        &self,
        size: u64,
        cases: u64,
        output: &mut dyn Write,
        options: &Options,
    ) -> Result<u64, Error> {
        match self {
            Self::Boards(problem) => write_boards(*problem, size as u32, cases, output, options),
            Self::Name(name) => name.write(size, cases, output, options),
        }
    }
}

fn write_boards(
    problem: Problem,
    side: u32,
    cases: u64,
    output: &mut dyn Write,
    options: &Options,
) -> Result<u64, Error> {
    let limits = problem.facts().judge_limits;
    if !limits.allows(Size::square(side)) {
        return Err(Error::Usage(format!("{problem} allows no board of side {side}")));
    }
    let cases = if limits.single_case { 1 } else { cases };
    let generator = Generator::new(SEED).size(side..=side, side..=side).cases(cases);
    let threads_only = Options::new().threads(options.thread_count());
    Ok(problem.generate(&generator, output, &threads_only)?.cases)
}

impl<'a> GrowingName<'a> {
    fn new(
        format: &'a Format,
        name: &'a str,
        narrowings: &'a [Narrowing],
    ) -> Result<Self, Failure> {
        let model = format.model();
        let Some(id) = model.named(name).next() else {
            let name = quote(name.as_bytes());
            return Err(Failure::usage(format!("--grow: the format has no name {name}")));
        };
        let slot = &model.slots[id];

        let limited = match slot.kind {
            kind if kind.is_number() || kind == Kind::Any => Some(slot),
            _ => model.length_of(id).map(|length| &model.slots[length]),
        };
        let place = match model.head {
            Head::Counted(count) if count == id => NamePlace::CountOfCases,
            _ if model.is_within(slot.scope, CASES) => NamePlace::InEachCase,
            _ => NamePlace::InPreamble,
        };
        Ok(Self { format, name, limited, place, narrowings })
    }

    fn write(
        &self,
        size: u64,
        cases: u64,
        output: &mut dyn Write,
        options: &Options,
    ) -> Result<u64, Error> {
        let mut narrowings = self.narrowings.to_vec();
        narrowings.push(format!("{}={size}", self.name).parse().map_err(Error::Usage)?);
        let amount = Some(Amount::AboutCases(match self.place {
            NamePlace::InEachCase => cases,
            NamePlace::InPreamble => 1,
            NamePlace::CountOfCases => size,
        }));
        let request = Request { seed: SEED, amount, narrowings, ..Request::default() };
        let written = generate(self.format, &request, output, &options.setup())?;
        Ok(if self.place == NamePlace::InEachCase { written.max(1) } else { 1 })
    }
}
