//! Inputs for a format, from its generator.

use std::io::Write;
use std::sync::OnceLock;

use super::{
    Amount, Choices, InputOrder, InputSource, ShapeMenu, SizePlace, SizeRange, SuiteInput, Written,
};
use crate::base::{Random, quote};
use crate::format::generate::{Outline, Recipe, Request, generate};
use crate::format::model::{CASES, Head, Kind};
use crate::{Error, Format, Options};

/// Where cases are small, the largest input has as many as give about so many tokens.
const MOST_TOKENS: u64 = 1 << 22;

pub struct FormatInputs<'a> {
    format: &'a Format,
    /// What the user asked for, with no seed.
    request: Request,
    /// Made when it is first needed.
    outline: OnceLock<Outline>,
    options: Options,
}

impl<'a> FormatInputs<'a> {
    pub fn new(format: &'a Format, choices: Choices, options: &Options) -> Result<Self, Error> {
        let Choices { narrowings, size, shapes, solvable } = choices;
        if let Some(flag) = size.map(|_| "--size").or(solvable.map(|_| "--answer")) {
            return Err(Error::Usage(format!(
                "{flag} applies only to built-in problems; for a format, use --set NAME=RANGE"
            )));
        }
        let mut request = Request { narrowings, ..Request::default() };
        let inputs = Self {
            format,
            request: request.clone(),
            outline: OnceLock::new(),
            options: options.clone(),
        };
        if !shapes.is_empty() {
            inputs.outline()?.add_shapes(&shapes, &mut request)?;
        }
        Ok(Self { request, ..inputs })
    }

    fn outline(&self) -> Result<&Outline, Error> {
        if let Some(outline) = self.outline.get() {
            return Ok(outline);
        }
        let outline = Outline::new(self.format, &self.request.narrowings)?;
        Ok(self.outline.get_or_init(|| outline))
    }

    /// On the calling thread.
    fn write_alone(&self, request: &Request, output: &mut dyn Write) -> Result<Written, Error> {
        let input =
            generate(self.format, request, output, &self.options.clone().threads(1).setup())?;
        Ok(Written { cases: input.cases, sizes: self.outline()?.sizes_in(&input) })
    }

    fn request(&self, seed: u64, amount: Option<Amount>) -> Request {
        Request { seed, amount: amount.or(self.request.amount), ..self.request.clone() }
    }
}

impl InputSource for FormatInputs<'_> {
    fn write(
        &self,
        seed: u64,
        amount: Option<Amount>,
        output: &mut dyn Write,
    ) -> Result<u64, Error> {
        generate(self.format, &self.request(seed, amount), output, &self.options.setup())
            .map(|made| made.cases)
    }

    fn write_ordered(
        &self,
        seed: u64,
        order: InputOrder,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        let seed = Random::new(seed, order.number).word();
        let request = match order.place_among_largest {
            Some(number) => {
                Request { seed, ..self.outline()?.largest(number, &self.request.shapes) }
            }
            // The generator counts from each name's least value, which is mostly 1.
            None => Request {
                scale: Some(order.scale - 1),
                ..self.request(seed, Some(Amount::AboutCases(order.most_cases)))
            },
        };
        self.write_alone(&request, output)
    }

    fn greatest_scale(&self) -> u64 {
        u64::MAX
    }

    fn suite(&self, count: usize) -> Result<Vec<SuiteInput<'_>>, Error> {
        let mut inputs = Vec::new();
        for (number, Recipe { name, class, request }) in (0..).zip(self.outline()?.recipes(count)) {
            let write = move |seed, output: &mut dyn Write| {
                self.write_alone(
                    &Request { seed: Random::new(seed, number).word(), ..request.clone() },
                    output,
                )
            };
            inputs.push(SuiteInput {
                purpose: name,
                is_sample: false,
                class,
                write: Box::new(write),
            });
        }
        Ok(inputs)
    }

    fn menu(&self) -> Result<ShapeMenu, Error> {
        Ok(self.outline()?.menu())
    }

    fn write_shaped(
        &self,
        seed: u64,
        shapes: &[String],
        tokens: Option<u64>,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        let amount = self.outline()?.amount_of_large_input(tokens.unwrap_or(MOST_TOKENS));
        let mut request =
            Request { scale: tokens, volume: tokens, ..self.request(seed, Some(amount)) };
        self.outline()?.add_shapes(shapes, &mut request)?;
        self.write_alone(&request, output)
    }

    /// For a text, that of its length.
    fn size_range(&self, name: &str) -> Result<SizeRange, Error> {
        let model = self.format.model();
        let Some(id) = model.named(name).next() else {
            return Err(Error::Usage(format!("the format has no name {}", quote(name.as_bytes()))));
        };
        let place = match model.head {
            Head::Counted(count) if count == id => SizePlace::CountOfCases,
            _ if model.is_within(model.slots[id].scope, CASES) => SizePlace::InEachCase,
            _ => SizePlace::InPreamble,
        };
        let is_text = model.slots[id].kind == Kind::Text;
        let slot = &model.slots[model.length_of(id).filter(|_| is_text).unwrap_or(id)];
        let unit = 10i128.pow(slot.kind.places());
        let least = u64::try_from(slot.low / unit).unwrap_or(1).max(1);
        let greatest =
            u64::try_from(slot.high / unit).ok().filter(|&most| most > 0 && slot.high != i128::MAX);
        Ok(SizeRange { least, greatest, place })
    }
}
