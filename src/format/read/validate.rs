//! Validating an input against a format.

use super::batch_columns::BatchColumns;
use super::stream::accept_as_a_stream;
use crate::base::Pool;
use crate::engine::{Setup, Sink, Worker};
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

/// A file is first given to the column checker as one stream. If that does not suit the format, or
/// ends in doubt, the cases are found first and checked in batches.
pub fn validate(
    format: &Format,
    mut input: Input,
    mode: Mode,
    options: &Options,
) -> Result<Summary, Error> {
    let mut plan = plan(format, mode, options)?;
    plan.leaves_cases_in_pieces = true;
    let setup = options.setup();
    match input.try_reading(|input| accept_as_a_stream(&setup, &plan, input))? {
        Some(summary) => Ok(summary),
        None => validate_in_batches(&setup, &plan, input),
    }
}

/// Workers check their cases as if no others came before. What is left, the sink checks in order.
fn validate_in_batches(setup: &Setup, plan: &TextPlan, input: Input) -> Result<Summary, Error> {
    let can_check_apart = !plan.model.checks_cases_in_order();
    let buffers = &Pool::default();
    let new_worker = |_| -> Worker<TextBatch> {
        let mut by_columns = BatchColumns::new(plan);
        let mut by_tokens = BatchChecker::new(plan);
        Box::new(move |batch, _| {
            if batch.part != InputPart::Cases || !can_check_apart {
                return Ok(());
            }
            let totals = by_columns.totals_of(batch).ok().or_else(|| {
                batch.excerpt.join(buffers);
                let is_valid = by_tokens.check(batch, &mut Unwatched).is_ok();
                let totals = by_tokens.after_preamble(batch).take_totals();
                is_valid.then_some(totals)
            });
            batch.findings = totals.map_or(BatchFindings::None, BatchFindings::Totals);
            Ok(())
        })
    };
    let mut sink = InOrder { checker: BatchChecker::new(plan), buffers };
    frame::run(setup, plan, input, &new_worker, &mut sink)
}

/// Holds the true sums over the cases, and so finds the true first fault.
struct InOrder<'a> {
    checker: BatchChecker<'a>,
    buffers: &'a Pool<Vec<u8>>,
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
        if is_settled {
            return Ok(());
        }
        batch.excerpt.join(self.buffers);
        self.checker.check(batch, &mut Unwatched)
    }
}
