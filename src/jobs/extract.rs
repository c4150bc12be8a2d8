//! Writing cases out again in strict form.

use std::io::Write;
use std::ops::RangeInclusive;

use super::run_grid::run;
use crate::engine::{WriteTo, write_now};
use crate::framing::grid::{Ending, GridWorker, Halt, Trailing, write_lines};
use crate::text::counted;
use crate::{Error, Input, Options, Problem, Summary};

/// The layout to write.
#[derive(Clone, Copy)]
pub enum OutputLayout {
    Judge,
    /// The input's own, optional terminator included. A count of cases must be known beforehand.
    AsRead {
        count: u64,
    },
}

/// Writes the `chosen` cases, or all. For the judge's layout, reading stops after the last one chosen.
pub fn extract(
    problem: Problem,
    input: Input,
    chosen: Option<RangeInclusive<u64>>,
    target: OutputLayout,
    output: &mut (dyn Write + Send),
    options: &Options,
) -> Result<Summary, Error> {
    let mut plan =
        options.plan(problem, if chosen.is_some() { Trailing::Warn } else { Trailing::Refuse })?;
    let (first, last) = chosen.clone().map_or((1, u64::MAX), RangeInclusive::into_inner);
    plan.grid.batch_tokens = usize::MAX;
    let mut layout = match target {
        OutputLayout::Judge => {
            plan.grid.last_case = last;
            problem.layout(false)
        }
        OutputLayout::AsRead { count } => {
            if plan.grid.layout.ending == Ending::Counted {
                write_now(output, format!("{count}\n").as_bytes())?;
            }
            plan.grid.layout
        }
    };
    let new_worker = |_| -> GridWorker {
        let mut solver = plan.rules.solver(plan.settings, plan.grid.kernel);
        Box::new(move |job, output| {
            job.try_for_each(|case| {
                if !solver.is_legal(case) {
                    return Err(Halt::BadCase);
                } else if !(first..=last).contains(&case.number) {
                    return Ok(());
                }
                layout.write_header(case.size, &mut output.bytes);
                let (width, mut written) = (layout.line_width(case.size), 0);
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
    if chosen.is_some() && summary.cases < last {
        return Err(no_such_case(last, &summary));
    }
    if matches!(target, OutputLayout::AsRead { .. }) && summary.had_terminator {
        layout.ending = Ending::Terminator;
    }
    let mut ending = Vec::new();
    layout.write_ending(&mut ending);
    write_now(output, &ending)?;
    summary.cases = summary.cases.min(last) - (first - 1);
    Ok(summary)
}

pub(super) fn no_such_case(case: u64, summary: &Summary) -> Error {
    let warnings: String = summary.warnings.iter().map(|warning| format!(" ({warning})")).collect();
    Error::Usage(format!(
        "there is no case {case}: the input has {}{warnings}",
        counted(summary.cases, "case")
    ))
}
