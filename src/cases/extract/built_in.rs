//! Writing cases out again in strict form.

use std::io::Write;

use crate::builtin::grid::{GridWorker, Halt, Trailing, write_lines};
use crate::builtin::jobs::run_grid::run;
use crate::engine::{CaseList, WriteTo, no_such_case, write_now};
use crate::{Error, Input, Options, Problem, Summary};

/// Writes the `chosen` cases, or all, in the judge's layout. Reading stops after the last one chosen.
pub fn extract(
    problem: Problem,
    input: Input,
    chosen: Option<&CaseList>,
    output: &mut (dyn Write + Send),
    options: &Options,
) -> Result<Summary, Error> {
    let trailing = if chosen.is_some() { Trailing::Warn } else { Trailing::Refuse };
    let mut plan = options.plan(problem, trailing)?;
    plan.grid.batch_tokens = usize::MAX;
    plan.grid.last_case = chosen.map_or(u64::MAX, CaseList::last);
    let layout = problem.layout(false);
    let new_worker = |_| -> GridWorker {
        let mut solver = plan.rules.solver(plan.settings, plan.grid.kernel);
        Box::new(move |batch, output| {
            batch.try_for_each(|case| {
                if !solver.is_legal(case) {
                    return Err(Halt::BadCase);
                } else if chosen.is_some_and(|chosen| !chosen.contains(case.number)) {
                    return Ok(());
                }
                layout.write_header(case.size, &mut output.bytes);
                let width = layout.line_width(case.size);
                let mut written = 0;
                for part in case.parts {
                    write_lines(part, width, written % width, &mut output.bytes);
                    written += part.len();
                    output.spill_if_large()?;
                }
                Ok(())
            })
        })
    };
    let mut summary = run(&plan, input, &new_worker, &mut WriteTo(output))?;
    if let Some(chosen) = chosen {
        if summary.cases < chosen.greatest_named() {
            return Err(no_such_case(chosen.greatest_named(), &summary));
        }
        summary.cases = chosen.count_among(summary.cases);
    }
    let mut ending = Vec::new();
    layout.write_ending(&mut ending);
    write_now(output, &ending)?;
    Ok(summary)
}
