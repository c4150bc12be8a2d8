//! The input on which the user's solver is slowest. The report's field names are the `--json` interface.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::Serialize;

use super::layout::{ReportForm, time};
use super::solvers::SolverRequest;
use crate::base::{Failure, counted, escape, grouped};
use crate::cases::generate::Narrowing;
use crate::cli::args::{Common, refuse_to_replace_program};
use crate::cli::exit::Exit;
use crate::cli::progress::with_status;
use crate::cli::report::say;
use crate::cli::sizes::{SizeJson, describe_sizes};
use crate::cli::table::aligned;
use crate::files::Destination;
use crate::profile::solvers::worst::{Comparison, Timing, TimingEnd, find_worst};

/// Less than this many times a random input's time may be noise.
const CLEAR_RATIO: f64 = 1.5;

pub struct WorstRequest<'a> {
    pub narrowings: &'a [Narrowing],
    pub time: Duration,
    pub output: Option<&'a Path>,
}

#[derive(Serialize)]
struct WorstReport {
    problem: String,
    command: String,
    runs: u64,
    shape: String,
    seed: u64,
    /// Why the solver crashed on the input, if it did.
    crash: Option<String>,
    #[serde(flatten)]
    found: ComparisonReport,
    in_search: Option<ComparisonReport>,
}

#[derive(Serialize)]
struct ComparisonReport {
    cases: u64,
    sizes: Vec<SizeJson>,
    bytes: u64,
    #[serde(skip)]
    size_in_words: String,
    worst: RunReport,
    random: Option<RunReport>,
    /// Unknown if the random input's run was cut short.
    ratio: Option<f64>,
}

#[derive(Serialize)]
struct RunReport {
    cpu_seconds: f64,
    /// It would have taken longer.
    was_cut_short: bool,
}

pub fn run(
    solver: &SolverRequest,
    request: &WorstRequest,
    common: &Common,
) -> Result<Exit, Failure> {
    let [program] = &solver.programs()?[..] else {
        return Err(Failure::usage(
            "--worst takes one --solver, in quotes if its command has several words",
        ));
    };
    refuse_to_replace_program(&program.program, request.output)?;
    let source = solver.problem.input_source(request.narrowings.into(), solver.options)?;
    let output = request.output.map(|path| Destination::open(Some(path), None)).transpose()?;
    let runs = AtomicU64::new(0);
    let status = || {
        format!("looking for the slowest input: {}", counted(runs.load(Ordering::Relaxed), "run"))
    };
    let progress = |count| runs.store(count, Ordering::Relaxed);
    let threads = solver.options.thread_count();
    let worst = with_status(common, status, || {
        find_worst(&*source, program, request.time, threads, &progress)
    })?;
    if let Some(mut output) = output {
        worst
            .found
            .worst
            .input
            .copy_all(&mut output)
            .map_err(|error| Failure::writing(&output.name, &error))?;
        output.commit()?;
    }
    let report = WorstReport {
        problem: solver.problem.name().into(),
        command: program.to_string(),
        runs: worst.runs,
        shape: worst.shapes.join(","),
        seed: worst.seed,
        crash: if let TimingEnd::Crashed(reason) = &worst.found.worst.end {
            Some(reason.clone())
        } else {
            None
        },
        found: (&worst.found).into(),
        in_search: worst.in_search.as_ref().map(Into::into),
    };
    if request.output != Some(Path::new("-")) {
        solver.style.print(&report, draw)?;
    } else if matches!(solver.style, ReportForm::Table) {
        say(draw(&report));
    }
    Ok(if report.crash.is_some() { Exit::WrongData } else { Exit::Done })
}

impl From<&Comparison> for ComparisonReport {
    fn from(Comparison { worst, random }: &Comparison) -> Self {
        let run = |timing: &Timing| RunReport {
            cpu_seconds: timing.cpu_seconds,
            was_cut_short: timing.end == TimingEnd::CutShort,
        };
        let finished = random
            .as_ref()
            .filter(|random| random.end == TimingEnd::Finished && random.cpu_seconds > 0.0);
        Self {
            cases: worst.written.cases,
            sizes: worst.written.sizes.iter().map(Into::into).collect(),
            bytes: worst.input.len(),
            size_in_words: describe_sizes(&worst.written.sizes, worst.input.len()),
            worst: run(worst),
            random: random.as_ref().map(run),
            ratio: finished.map(|random| worst.cpu_seconds / random.cpu_seconds),
        }
    }
}

fn draw(report: &WorstReport) -> String {
    let row = |label: &str, value: String| vec![label.to_owned(), value];
    let shape = format!(
        "{} (seed {}, {})",
        escape(report.shape.as_bytes()),
        report.seed,
        counted(report.found.cases, "case")
    );
    let mut rows = vec![row("shape", shape), row("size", report.found.size_in_words.clone())];
    if let Some(reason) = &report.crash {
        return format!(
            "{} crashes on a valid input: {reason}\n\n{}",
            report.command,
            aligned(rows, 2).join("\n")
        );
    }
    rows.push(row("CPU time", seconds_of(&report.found.worst)));
    rows.extend(
        report.found.random.as_ref().map(|random| row("a random input's", seconds_of(random))),
    );
    rows.extend(ratio_of(&report.found).map(|ratio| row("ratio", ratio)));
    // Where the time ran out at the limits, the smaller inputs may show more.
    let shows_more = |smaller: &&ComparisonReport| {
        report.found.worst.was_cut_short && smaller.ratio > report.found.ratio
    };
    if let Some(smaller) = report.in_search.as_ref().filter(shows_more) {
        rows.extend(
            ratio_of(smaller).map(|ratio| {
                row("in the search", format!("{ratio}, with {}", smaller.size_in_words))
            }),
        );
    }
    let mut text = format!(
        "the slowest input for {}, after {}\n\n{}",
        report.command,
        counted(report.runs, "run"),
        aligned(rows, 2).join("\n")
    );
    if report.found.ratio.is_some_and(|ratio| ratio < CLEAR_RATIO)
        && !report.found.worst.was_cut_short
    {
        text += "\n\nNo shape is clearly slower than a random input.";
    }
    text
}

fn seconds_of(run: &RunReport) -> String {
    if run.was_cut_short {
        format!("over {}, when it was stopped", time(run.cpu_seconds))
    } else {
        time(run.cpu_seconds)
    }
}

fn ratio_of(comparison: &ComparisonReport) -> Option<String> {
    let over = if comparison.worst.was_cut_short { "over " } else { "" };
    Some(match comparison.ratio? {
        ratio @ ..10.0 => format!("{over}{ratio:.1}"),
        ratio => format!("{over}{}", grouped(ratio as u64)),
    })
}
