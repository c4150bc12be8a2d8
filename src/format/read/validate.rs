//! Validating an input against a format.

use crate::engine::{Sink, Worker};
use crate::format::check::{Mode, Unwatched};
use crate::format::frame::{self, BatchChecker, BatchFindings, InputPart, TextBatch, TextPlan};
use crate::{Error, Format, Input, Options, Summary};

impl Format {
    /// Holds an input to the format's rules and to its exact layout.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] names the first fault. Of the options, only the thread count applies.
    ///
    /// ```
    /// use gridjudge::{Error, Format, Options};
    ///
    /// let format = Format::parse("cases: n; p[n] where permutation(p)")?;
    /// let result = format.validate("2\n2 1\n3\n1 3 1\n".as_bytes(), &Options::new());
    /// let Err(Error::Input(fault)) = result else { panic!("1 comes twice") };
    /// assert_eq!((fault.case(), fault.line(), fault.column()), (Some(2), 4, 5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn validate<'a>(
        &self,
        input: impl Into<Input<'a>>,
        options: &Options,
    ) -> Result<Summary, Error> {
        validate(self, input.into(), Mode::Strict, options)
    }
}

pub fn plan<'a>(format: &'a Format, mode: Mode, options: &Options) -> Result<TextPlan<'a>, Error> {
    options.refuse_flags("applies only to built-in problems")?;
    Ok(TextPlan::new(format.model(), mode, options.chosen_kernel()?))
}

/// Workers check their cases as if no others came before. What is left, the sink checks in order.
pub fn validate(
    format: &Format,
    input: Input,
    mode: Mode,
    options: &Options,
) -> Result<Summary, Error> {
    let plan = &plan(format, mode, options)?;
    let can_check_apart = !plan.model.checks_cases_in_order();
    let new_worker = |_| -> Worker<TextBatch> {
        let mut checker = BatchChecker::new(plan);
        Box::new(move |batch, _| {
            if batch.part == InputPart::Cases && can_check_apart {
                let is_valid = checker.check(batch, &mut Unwatched).is_ok();
                let totals = checker.after_preamble(batch).take_totals();
                batch.findings =
                    if is_valid { BatchFindings::Totals(totals) } else { BatchFindings::None };
            }
            Ok(())
        })
    };
    let mut sink = InOrder { checker: BatchChecker::new(plan) };
    frame::run(&options.setup(), plan, input, &new_worker, &mut sink)
}

/// Holds the true sums over the cases, and so finds the true first fault.
struct InOrder<'a> {
    checker: BatchChecker<'a>,
}

impl Sink<TextBatch> for InOrder<'_> {
    fn write(&mut self, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn finish_batch(&mut self, batch: &mut TextBatch, _: &[u8]) -> Result<(), Error> {
        let is_settled = match &batch.findings {
            BatchFindings::Totals(totals) => self.checker.after_preamble(batch).add_totals(totals),
            _ => batch.part == InputPart::Preamble,
        };
        if is_settled { Ok(()) } else { self.checker.check(batch, &mut Unwatched) }
    }
}
