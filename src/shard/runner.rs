//! Choosing how a file is run, and turning to one whole run when the shards are in doubt.

use std::fs::File;
use std::io::{Seek, Write};
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::context::{Context, ShardingError};
use super::difference::require_same;
use super::input::{Intake, ReaderState};
use super::job::{RunJob, RunProgress, RunReport, RunSettings, Splitting};
use super::output::{Labelling, Outlet};
use super::shards::{Joined, run_in_shards};
use super::solver::{Launch, SolverFault, SolverPool, SolverRun};
use super::whole::{run_file, run_whole, try_whole};
use crate::Input;
use crate::base::{Cause, Failure};
use crate::cases::{AnyProblem, CaseFile, Stored};
use crate::exec::{Executable, StderrUse};
use crate::os::temporary::anonymous_file;

/// Learning alone runs this many cases in one process, so shards would gain nothing.
const MAX_CASES_NOT_WORTH_LEARNING: u64 = 3;
/// A file whose whole run takes no longer is always checked against one.
const ALWAYS_CHECKED_SECONDS: f64 = 0.15;
const CHECK_PATIENCE: Duration = Duration::from_secs(1);
/// Among many files, one up to this size is first tried whole, for a few process starts' time.
const SMALL_FILE_BYTES: u64 = 4 << 20;
const SMALL_FILE_STARTS: u32 = 4;
const SMALL_FILE_MIN_PATIENCE: Duration = Duration::from_millis(200);
const SMALL_FILE_MAX_PATIENCE: Duration = Duration::from_secs(2);

/// One solver and its pool of processes, which any number of files may share at once.
pub struct Runner {
    settings: RunSettings,
    pool: SolverPool,
    progress: RunProgress,
}

impl Runner {
    pub fn new(solver: Executable, settings: RunSettings) -> Self {
        let pool = SolverPool::new(solver, &settings);
        Self { settings, pool, progress: RunProgress::default() }
    }

    pub fn progress(&self) -> &RunProgress {
        &self.progress
    }

    pub fn solver(&self) -> &Executable {
        &self.pool.solver
    }

    pub fn describe(&self, fault: SolverFault) -> String {
        self.pool.describe(fault)
    }

    /// One run on an input that is clean already. No case is sought for a fault.
    pub fn run_once(
        &self,
        input: &Stored,
        gives_up: &(dyn Fn(Duration) -> bool + Sync),
    ) -> Result<SolverRun, Failure> {
        let output_limit = self.settings.output_limit_for_a_file(input.len());
        self.pool.run_on(&input.to_file()?, Launch { output_limit, ..self.pool.launch(gives_up) })
    }

    /// Writes what one run of the solver on all of `input` prints.
    pub fn run(
        &self,
        job: &RunJob,
        input: File,
        output: &mut dyn Write,
    ) -> Result<RunReport, Failure> {
        let context = &Context {
            job,
            settings: &self.settings,
            pool: &self.pool,
            progress: &self.progress,
            intake: &Intake::new(&self.settings),
        };
        if self.settings.splitting == Splitting::Never || matches!(job.problem, AnyProblem::Tokens)
        {
            return run_in_one_process(context, input, output);
        }
        let shards = std::thread::scope(|scope| {
            let read = || context.intake.read(job, Input::file(input), &self.progress);
            std::thread::Builder::new().spawn_scoped(scope, read).map_err(Failure::no_thread)?;
            let shards = run_cases(context, output);
            context.intake.abandon();
            shards
        });
        // A fault in the input goes first, since it is what stopped everything else.
        let warnings = context.intake.take_result()?;
        Ok(RunReport { cases: Some(context.intake.so_far().cases), shards: shards?, warnings })
    }
}

fn run_in_one_process(
    context: &Context,
    input: File,
    output: &mut dyn Write,
) -> Result<RunReport, Failure> {
    let RunJob { problem, options, input_name, .. } = *context.job;
    context.progress.is_whole.store(true, Ordering::Relaxed);
    let file = CaseFile::read(problem, options, Stored::of_input(input, input_name)?, input_name)?;
    if let Some(cases) =
        file.separable_cases().filter(|&cases| cases > MAX_CASES_NOT_WORTH_LEARNING)
    {
        (context.job.could_split)(cases);
    }
    send(context, &run_file(context, &file)?.output, output)?;
    Ok(RunReport { cases: file.cases, shards: 1, warnings: file.warnings })
}

/// Gives the number of shards.
fn run_cases(context: &Context, output: &mut dyn Write) -> Result<u64, Failure> {
    let so_far = context.intake.wait_for_samples()?;
    let is_learned = matches!(context.settings.labelling, Labelling::Learned);
    let few_cases = if is_learned { MAX_CASES_NOT_WORTH_LEARNING } else { 1 };
    let whole = if so_far.reader == ReaderState::Done && so_far.cases <= few_cases {
        run_whole(context, StderrUse::PassThrough)?.output
    } else if !context.intake.envelope().can_split {
        announce_whole(context, "its count of cases also sizes something else");
        run_whole(context, StderrUse::PassThrough)?.output
    } else if context.settings.splitting == Splitting::Verified {
        return run_and_verify(context, output);
    } else if let Some(whole) = try_small_file(context)? {
        whole
    } else {
        return run_with_fallback(context, output);
    };
    send(context, &whole, output)?;
    Ok(1)
}

/// Once the solver has run on another file, there is a measure of what counts as quick.
fn try_small_file(context: &Context) -> Result<Option<Stored>, Failure> {
    let Some(quickest) = context.pool.quickest_run() else { return Ok(None) };
    if !context.intake.ends_within(SMALL_FILE_BYTES)? {
        return Ok(None);
    }
    let patience = quickest * SMALL_FILE_STARTS;
    let patience = patience.clamp(SMALL_FILE_MIN_PATIENCE, SMALL_FILE_MAX_PATIENCE);
    let Some(run) = try_whole(context, patience)? else { return Ok(None) };
    run.pass_errors_on();
    Ok(Some(run.output))
}

fn run_with_fallback(context: &Context, output: &mut dyn Write) -> Result<u64, Failure> {
    let cannot_write = |error| Failure::writing(context.job.output_name, &error);
    let mut outlet = Outlet::new(output);
    let whole = match run_in_shards(context, &mut outlet) {
        Ok(joined) => match contradicting_whole(context, &joined, &outlet)? {
            Some(whole) => whole,
            None => return outlet.flush().map(|()| joined.shards).map_err(cannot_write),
        },
        Err(ShardingError::Failed(failure)) => {
            // The cases before a fault were answered, and a whole run would have printed them too.
            if failure.cause == Cause::WrongData {
                let _ = outlet.flush();
            }
            return Err(failure);
        }
        Err(ShardingError::Untrusted(reason)) => take_over(context, &reason, &outlet)?,
    };
    outlet.finish_as(&whole).map_err(cannot_write)?;
    Ok(1)
}

/// The output of a whole run, if that is so quick as to be made anyway and it differs.
fn contradicting_whole(
    context: &Context,
    joined: &Joined,
    outlet: &Outlet,
) -> Result<Option<Stored>, Failure> {
    let is_learned = matches!(context.settings.labelling, Labelling::Learned);
    let is_cheap = joined.whole_seconds <= ALWAYS_CHECKED_SECONDS;
    let Some(held) = outlet.held().filter(|_| is_learned && is_cheap) else { return Ok(None) };
    let Some(whole) = try_whole(context, CHECK_PATIENCE)? else { return Ok(None) };
    let whole = whole.output;
    if whole.len() == held.len() as u64
        && whole.has_at(0, held).map_err(Failure::of_temporary_file)?
    {
        return Ok(None);
    }
    announce_whole(context, "the solver prints something else for it in shards");
    Ok(Some(whole))
}

/// The output of a whole run, which goes on from whatever the shards have already sent.
fn take_over(context: &Context, reason: &str, outlet: &Outlet) -> Result<Stored, Failure> {
    let too_late = |why: &str| {
        let advice = "without --independent, a file is run whole";
        context.wrong(format!("{reason}, and {why}\n  hint: {advice}"))
    };
    if !context.intake.spool.holds_all() {
        return Err(too_late("the input is too long to have been kept for a whole run"));
    }
    announce_whole(context, reason);
    let whole = run_whole(context, StderrUse::PassThrough)?.output;
    if !outlet.can_become(&whole).map_err(Failure::of_temporary_file)? {
        return Err(too_late("the output that was already written is not that of a whole run"));
    }
    Ok(whole)
}

/// Nothing is written unless the shards and a whole run agree.
fn run_and_verify(context: &Context, output: &mut dyn Write) -> Result<u64, Failure> {
    let mut file = anonymous_file().map_err(Failure::of_temporary_file)?;
    let mut outlet = Outlet::new(&mut file);
    let shards = match run_in_shards(context, &mut outlet) {
        Ok(joined) => joined.shards,
        Err(ShardingError::Failed(failure)) => return Err(failure),
        Err(ShardingError::Untrusted(reason)) => {
            announce_whole(context, &reason);
            send(context, &run_whole(context, StderrUse::PassThrough)?.output, output)?;
            return Ok(1);
        }
    };
    outlet.flush().map_err(Failure::of_temporary_file)?;
    let len = file.stream_position().map_err(Failure::of_temporary_file)?;
    let joined = Stored::keep(file, len).map_err(Failure::of_temporary_file)?;
    require_same(context, &run_whole(context, StderrUse::KeepEnds)?.output, &joined)?;
    send(context, &joined, output)?;
    Ok(shards)
}

fn announce_whole(context: &Context, reason: &str) {
    if !context.intake.is_abandoned() {
        (context.job.warn)(&format!("running {} whole, because {reason}", context.job.input_name));
    }
}

fn send(context: &Context, printed: &Stored, output: &mut dyn Write) -> Result<(), Failure> {
    printed.copy_all(output).map_err(|error| Failure::writing(context.job.output_name, &error))
}
