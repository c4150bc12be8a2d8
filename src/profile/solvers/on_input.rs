//! Profiling solvers on an input that the user has.

use std::fs::File;
use std::time::Duration;

use super::figures::SolverFigures;
use super::slowest::{CaseTimer, find_slowest};
use super::stopwatch::{Clock, least_seconds};
use crate::base::Failure;
use crate::cases::{AnyProblem, CaseFile, Stored};
use crate::engine::Part;
use crate::exec::{Executable, Program, StderrUse, Usage};
use crate::shard::{
    Context, Intake, RunEnd, RunJob, RunProgress, RunSettings, SolverFault, SolverPool, run_file,
    run_whole,
};
use crate::{Diagnostic, Input};

pub struct InputProfile {
    /// Unknown for a problem with no format.
    pub cases: Option<u64>,
    pub solvers: Vec<SolverFigures>,
    pub warnings: Vec<Diagnostic>,
}

/// `starting` is told of each solver as its turn comes.
pub fn profile_on_input(
    job: &RunJob,
    input: File,
    executables: &[Executable],
    starting: &dyn Fn(&Program),
) -> Result<InputProfile, Failure> {
    let settings = &RunSettings::new(job.options);
    let progress = &RunProgress::default();
    let intake = &Intake::keeping_all();
    let mut unformatted = None;
    if matches!(job.problem, AnyProblem::Tokens) {
        let text = Stored::of_input(input, job.input_name)?;
        unformatted = Some(CaseFile::read(job.problem, job.options, text, job.input_name)?);
    } else {
        intake.read(job, Input::file(input), progress);
    }
    let warnings = intake.take_result()?;
    let mut solvers = Vec::new();
    for executable in executables {
        let program = &executable.program;
        starting(program);
        let pool = &SolverPool::new(executable.clone(), settings);
        let context = Context { job, settings, pool, progress, intake };
        solvers.push(match &unformatted {
            Some(file) => whole_figures(program, &run_file(&context, file)?.usage),
            None => figures_with_cases(&context, program)?,
        });
    }
    let cases = unformatted.is_none().then(|| intake.so_far().cases);
    Ok(InputProfile { cases, solvers, warnings })
}

pub fn whole_figures(program: &Program, whole: &Usage) -> SolverFigures {
    SolverFigures {
        program: program.clone(),
        cpu_seconds: whole.cpu.as_secs_f64(),
        wall_seconds: whole.wall.as_secs_f64(),
        peak_bytes: whole.peak_bytes,
        clock: Clock::suiting(whole),
        start_seconds: 0.0,
        cases: Vec::new(),
        growth: None,
    }
}

fn figures_with_cases(context: &Context, program: &Program) -> Result<SolverFigures, Failure> {
    let whole = run_whole(context, StderrUse::PassThrough)?.usage;
    let mut figures = whole_figures(program, &whole);
    let clock = figures.clock;
    let whole_seconds = clock.seconds(&whole);
    let cases = context.intake.so_far().cases;
    if cases == 1 {
        figures.start_seconds = start_on_no_case(context, clock, whole.wall)?.min(whole_seconds);
        let timer = CaseTimer { context, clock, start_seconds: figures.start_seconds };
        let case = timer.describe(1, whole_seconds - figures.start_seconds)?;
        figures.cases = vec![case];
    } else if cases > 1 && context.intake.envelope().can_split {
        figures.start_seconds = start_by_repeating(context, clock)?;
        let timer = CaseTimer { context, clock, start_seconds: figures.start_seconds };
        figures.cases = find_slowest(&timer, cases, whole_seconds)?;
    }
    Ok(figures)
}

/// The smallest case once, less what each further copy of it adds. This also takes out a table
/// that the solver only builds when its first case comes.
fn start_by_repeating(context: &Context, clock: Clock) -> Result<f64, Failure> {
    const COPIES: usize = 3;
    let smallest = context.intake.smallest_cases()[0];
    let smallest = context.intake.spool.load_case(smallest).map_err(Failure::of_temporary_file)?;
    let seconds_for = |copies| {
        let cases = std::iter::repeat_n(&smallest, copies);
        let run = context.run_cases(cases, context.pool.launch(&|_| false))?;
        Ok((run.end == RunEnd::Done).then(|| clock.seconds(&run.usage)))
    };
    let Some(once) = least_seconds(|| seconds_for(1))? else { return Ok(0.0) };
    let Some(repeated) = least_seconds(|| seconds_for(COPIES))? else { return Ok(0.0) };
    let each = (repeated - once) / (COPIES - 1) as f64;
    Ok((once - each).clamp(0.0, once))
}

/// For a file of one case, which may not be repeated. A crash on the empty input is as good as an end.
fn start_on_no_case(context: &Context, clock: Clock, patience: Duration) -> Result<f64, Failure> {
    let envelope = context.intake.envelope();
    let gives_up = |elapsed| elapsed > 2 * patience;
    let seconds = least_seconds(|| {
        let write =
            |file: &mut dyn std::io::Write| envelope.write_input([].into_iter(), Part::Last, file);
        let run = context.pool.run(&write, context.pool.launch(&gives_up))?;
        let has_ended = matches!(run.end, RunEnd::Done | RunEnd::Fault(SolverFault::Crash(_)));
        Ok(has_ended.then(|| clock.seconds(&run.usage)))
    })?;
    Ok(seconds.unwrap_or(0.0))
}
