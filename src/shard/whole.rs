//! One run on the whole file, which is right by definition, and the case behind its fault.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::context::Context;
use super::input::Intake;
use super::shards::find_culprit;
use super::solver::{Launch, RunEnd, SolverFault, SolverRun};
use crate::base::{Failure, first_true};
use crate::cases::CaseFile;
use crate::exec::StderrUse;

/// Where a time limit is for the file, the search for a slow case may take so many times that.
const TIME_LIMITS_FOR_A_SEARCH: u32 = 8;

/// A successful run on all of the intake. A fault is an error, with its case if one is to blame.
pub fn run_whole(context: &Context, stderr_use: StderrUse) -> Result<SolverRun, Failure> {
    let cases = context.intake.wait_for_all()?;
    let gives_up = |_| context.intake.is_abandoned();
    let whole = WholeRun::new(context, Some(cases), context.intake.envelope().can_split);
    let launch = whole.launch(context.intake.spool.weight_before(cases + 1), stderr_use, &gives_up);
    whole.settle(run_on_all(context, launch)?, launch)
}

/// The same on a clean file, whose cases are taken in only if a fault has to be traced.
pub fn run_file(context: &Context, file: &CaseFile) -> Result<SolverRun, Failure> {
    let whole = WholeRun::new(context, file.cases, file.envelope.can_split);
    let launch = whole.launch(file.text.len(), StderrUse::PassThrough, &|_| false);
    let run = context.pool.run_on(&file.text.to_file()?, launch)?;
    if whole.can_search && matches!(run.end, RunEnd::Fault(fault) if !fault.is_for_any_input()) {
        context.intake.read(context.job, file.text.to_input()?, context.progress);
        context.intake.take_result()?;
    }
    whole.settle(run, launch)
}

/// A run on all of an input that has been read, if it succeeds within `patience`.
pub fn try_whole(context: &Context, patience: Duration) -> Result<Option<SolverRun>, Failure> {
    let gives_up = |elapsed| elapsed > patience || context.intake.is_abandoned();
    let must_read = context.intake.so_far().cases > 1;
    let launch =
        Launch { stderr_use: StderrUse::KeepAll, must_read, ..context.pool.launch(&gives_up) };
    let run = run_on_all(context, launch)?;
    Ok((run.end == RunEnd::Done).then_some(run))
}

fn run_on_all(context: &Context, launch: Launch) -> Result<SolverRun, Failure> {
    context.pool.run(&|file| context.intake.write_whole(file), launch)
}

struct WholeRun<'a> {
    context: &'a Context<'a>,
    /// Unknown for a problem with no format.
    cases: Option<u64>,
    /// Whether parts of the file can be run.
    can_search: bool,
}

impl<'a> WholeRun<'a> {
    fn new(context: &'a Context<'a>, cases: Option<u64>, can_split: bool) -> Self {
        context.progress.is_whole.store(true, Ordering::Relaxed);
        Self { context, cases, can_search: can_split && cases > Some(1) }
    }

    /// Where a case can be blamed, the file first gets the limits of one.
    fn launch<'g>(
        &self,
        input_bytes: u64,
        stderr_use: StderrUse,
        gives_up: &'g (dyn Fn(Duration) -> bool + Sync),
    ) -> Launch<'g> {
        let must_read = self.cases > Some(1);
        let output_limit = self.context.settings.output_limit_for_a_file(input_bytes);
        let launch =
            Launch { stderr_use, must_read, output_limit, ..self.context.pool.launch(gives_up) };
        if self.can_search { launch } else { self.for_all_cases(launch) }
    }

    fn for_all_cases<'g>(&self, launch: Launch<'g>) -> Launch<'g> {
        let cases = self.cases.unwrap_or(1).max(1);
        let time_limits = if self.context.settings.has_time_limit_for_file { 1 } else { cases };
        Launch { time_limits, output_limit: launch.output_limit.saturating_mul(cases), ..launch }
    }

    /// `run` itself if it went well.
    fn settle(&self, run: SolverRun, launch: Launch) -> Result<SolverRun, Failure> {
        let context = self.context;
        match run.end {
            RunEnd::Done => {
                if run.ignored_input {
                    (context.job.warn)(
                        &context.pool.describe(SolverFault::NeverReads { is_silent: false }),
                    );
                } else if run.output.len() == 0 && self.cases != Some(0) {
                    (context.job.warn)(&format!(
                        "nothing was printed for {}: if the program writes a file, give --output-file",
                        context.job.input_name
                    ));
                }
                Ok(run)
            }
            RunEnd::GivenUp => Err(Intake::abandonment()),
            RunEnd::Fault(fault) if !self.can_search || fault.is_for_any_input() => {
                Err(context.blame(fault, self.cases.filter(|&cases| cases == 1)))
            }
            RunEnd::Fault(fault) if fault.is_limit() => self.after_a_limit(fault, launch),
            RunEnd::Fault(fault) => Err(self.explain_crash(fault, launch)?),
        }
    }

    fn all_cases(&self) -> std::ops::Range<u64> {
        1..self.cases.unwrap_or(0) + 1
    }

    fn after_a_limit(&self, fault: SolverFault, launch: Launch) -> Result<SolverRun, Failure> {
        let context = self.context;
        let is_final = match fault {
            SolverFault::TimeLimit => context.settings.has_time_limit_for_file,
            _ => fault == SolverFault::MemoryLimit,
        };
        let limit = context.settings.limits.time.filter(|_| is_final);
        let patience = limit.map(|limit| limit.saturating_mul(TIME_LIMITS_FOR_A_SEARCH));
        let start = Instant::now();
        let gives_up = |elapsed| {
            (launch.gives_up)(elapsed)
                || patience.is_some_and(|patience| start.elapsed() > patience)
        };
        if let Some((case, fault)) = find_culprit(context, self.all_cases(), fault, &gives_up)? {
            return Err(context.blame(fault, Some(case)));
        } else if is_final {
            return Err(
                context.wrong(format!("{} on the whole file", context.pool.describe(fault)))
            );
        }
        // The limit is for one case, and no one case passes it.
        let launch = self.for_all_cases(launch);
        let run = run_on_all(context, launch)?;
        match run.end {
            RunEnd::Fault(fault) if fault.is_limit() => Err(context.blame(fault, None)),
            _ => self.settle(run, launch),
        }
    }

    /// A case may crash alone only because it needs an earlier one, or crash only after one. So the
    /// case that is named is always one that the first cases do fail with.
    fn explain_crash(&self, fault: SolverFault, launch: Launch) -> Result<Failure, Failure> {
        let context = self.context;
        let last = self.all_cases().end - 1;
        let launch = Launch { stderr_use: StderrUse::KeepEnds, ..self.for_all_cases(launch) };
        let fails_through = |case: u64| -> Result<bool, Failure> {
            Ok(matches!(context.run_range(1..case + 1, launch)?.end, RunEnd::Fault(_)))
        };
        let mut passing = 0;
        if let Some((case, fault)) =
            find_culprit(context, self.all_cases(), fault, launch.gives_up)?
        {
            if case == 1 || case == last || fails_through(case)? {
                return Ok(context.blame(fault, Some(case)));
            }
            passing = case;
        }
        let case = first_true(passing, last, fails_through)?;
        let what = context.pool.describe(fault);
        Ok(context.wrong(format!("case {case}: {what} after the cases before it")))
    }
}
