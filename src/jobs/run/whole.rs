//! One run on the whole file, which is right by definition.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::context::Context;
use super::input::Intake;
use super::shards::find_culprit;
use super::solver::{Errors, Launch, RunEnd, SolverRun};
use crate::failure::Failure;
use crate::jobs::stored::Stored;

/// A successful run on the whole file. A fault is an error, with its case if one is to blame.
pub fn run_whole(context: &Context, errors: Errors) -> Result<SolverRun, Failure> {
    let cases = context.intake.wait_for_all()?;
    context.progress.is_whole.store(true, Ordering::Relaxed);
    let gives_up = |_| context.intake.is_abandoned();
    let mut launch = Launch { errors, must_read: cases > 1, ..context.pool.launch(&gives_up) };
    let can_search = cases > 1 && context.intake.envelope().can_split;
    if !can_search {
        launch = for_all(launch, cases);
    }
    let run = run_on_all(context, launch)?;
    let fault = match run.end {
        RunEnd::Done => return Ok(run),
        RunEnd::GivenUp => return Err(Intake::abandonment()),
        RunEnd::Fault(fault) => fault,
    };
    if !can_search || fault.is_for_any_input() {
        return Err(context.blame(fault, (cases == 1).then_some(1)));
    }
    if let Some((case, fault)) = find_culprit(context, 1..cases + 1, fault, &gives_up)? {
        return Err(context.blame(fault, Some(case)));
    }
    // Limits are for one case, and no one case passes them.
    let run = if fault.is_limit() { run_on_all(context, for_all(launch, cases))? } else { run };
    match run.end {
        RunEnd::Done => Ok(run),
        RunEnd::GivenUp => Err(Intake::abandonment()),
        RunEnd::Fault(fault) => {
            let what = context.pool.describe(fault);
            Err(context.wrong(format!("{what} on the whole file, but on no case alone")))
        }
    }
}

/// As [`run_whole`], for the text of a problem with no format.
pub fn run_unformatted(context: &Context, text: &Stored) -> Result<SolverRun, Failure> {
    context.progress.is_whole.store(true, Ordering::Relaxed);
    let launch = Launch { errors: Errors::PassThrough, ..context.pool.launch(&|_| false) };
    let run = context.pool.run(&|file| text.copy_all(file), launch)?;
    match run.end {
        RunEnd::Fault(fault) => Err(context.blame(fault, None)),
        RunEnd::Done | RunEnd::GivenUp => Ok(run),
    }
}

/// A run on all of an input that has been read, if it succeeds within `patience`.
pub fn try_whole(context: &Context, patience: Duration) -> Result<Option<SolverRun>, Failure> {
    let gives_up = |elapsed| elapsed > patience || context.intake.is_abandoned();
    let must_read = context.intake.so_far().cases > 1;
    let launch = Launch { errors: Errors::Keep, must_read, ..context.pool.launch(&gives_up) };
    let run = run_on_all(context, launch)?;
    Ok((run.end == RunEnd::Done).then_some(run))
}

fn for_all(launch: Launch, cases: u64) -> Launch {
    let cases = cases.max(1);
    Launch { time_limits: cases, output_limit: launch.output_limit.saturating_mul(cases), ..launch }
}

fn run_on_all(context: &Context, launch: Launch) -> Result<SolverRun, Failure> {
    context.pool.run(&|file| context.intake.write_whole(file), launch)
}
