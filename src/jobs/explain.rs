//! Finding one case and asking its problem why it has its answer.

use super::extract::require_case;
use super::run;
use super::solve::checking_worker;
use crate::format::Size;
use crate::pipeline::Trailing;
use crate::problems::figure::Explanation;
use crate::{Error, Input, Options, Problem, Summary};

pub fn explain(
    problem: Problem,
    input: Input,
    number: u64,
    options: &Options,
) -> Result<(Size, Explanation, Summary), Error> {
    let mut plan = options.plan(problem, Trailing::Warn)?;
    plan.last_case = number;
    let mut explained = None;
    let summary = run(&plan, input, &|_| checking_worker(&plan), &mut |job, _| {
        if let Some(job) = job.filter(|job| job.first_case + job.cases > number) {
            job.for_each(|case| {
                if case.number == number {
                    explained = Some((case.size, plan.rules.explain(case, plan.settings)));
                }
            });
        }
        Ok(())
    })?;
    require_case(number, &summary)?;
    let (size, explanation) = explained.ok_or_else(|| Error::Usage("cases count from 1".into()))?;
    Ok((size, explanation, summary))
}
