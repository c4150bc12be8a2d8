//! Finding one case and asking its problem why it has its answer.

use super::run_grid::run;
use super::workers::checking_worker;
use crate::builtin::figure::Explanation;
use crate::builtin::grid::{GridBatch, Size, Trailing};
use crate::engine::{EachBatch, no_such_case};
use crate::{Diagnostic, Error, Input, Options, Problem};

/// The whole input is read, for the sake of its warnings. A fault after the case is only one more,
/// unless it leaves a compressed input's checksum unverified.
pub fn explain(
    problem: Problem,
    input: Input,
    number: u64,
    options: &Options,
) -> Result<(Size, Explanation, Vec<Diagnostic>), Error> {
    let plan = options.plan(problem, Trailing::Warn)?;
    let mut explained = None;
    let mut sink = EachBatch(|batch: &mut GridBatch, _: &[u8]| {
        if (batch.first_case..batch.first_case + batch.cases).contains(&number) {
            batch.for_each(|case| {
                if case.number == number {
                    explained = Some((case.size, plan.rules.explain(case, plan.settings)));
                }
            });
        }
        Ok(())
    });
    let result = run(&plan, input, &|_| checking_worker(&plan), &mut sink);
    match (explained, result) {
        (Some((size, explanation)), Ok(summary)) => Ok((size, explanation, summary.warnings)),
        (Some((size, explanation)), Err(Error::Input(fault)))
            if !fault.casts_doubt_on_earlier_text() =>
        {
            Ok((size, explanation, vec![fault.into_warning()]))
        }
        (None, Ok(summary)) => Err(no_such_case(number, &summary)),
        (_, Err(error)) => Err(error),
    }
}
