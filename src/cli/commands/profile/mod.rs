mod report;
mod table;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use serde_json::json;

use crate::cli::args::{Common, InputArg};
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::progress::with_bar;
use crate::cli::reading::Reading;
use crate::cli::report::{print, print_json, say, warn};
use crate::cpu::Kernel;
use crate::data_set::Destination;
use crate::engine::probe::Timings;
use crate::failure::Failure;
use crate::jobs::profile::profile;
use report::{Report, STAGE_NAMES, thread_name};

/// Solve an input, and report where the time went and what the data holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge profile puzzle boards.in --trace trace.json")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: InputArg,
    /// Write a Chrome trace, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.built_in("name one")?;
    let (options, opened) = (
        args.reading.options(&crate::jobs::AnyProblem::BuiltIn(problem), common)?,
        args.input.open()?,
    );
    let trace = args
        .trace
        .as_deref()
        .map(|path| Destination::open(Some(path), Some(&opened)))
        .transpose()?;
    let mut nowhere =
        Destination::open(Some(if cfg!(windows) { "NUL" } else { "/dev/null" }.as_ref()), None)?;
    let (total_bytes, (name, input)) = (opened.len(), opened.into_input());
    let result =
        with_bar(common, &options, total_bytes, || profile(problem, input, &mut nowhere, &options));
    let profile = result.map_err(|error| Failure::of(error, &name, &nowhere.name))?;
    warn(&profile.summary.warnings, &name);
    let report = Report::new(
        problem,
        name,
        options.progress.bytes.load(Ordering::Relaxed),
        Kernel::select()?,
        &profile,
    );
    if let Some(trace) = trace {
        trace.finish_with(chrome_trace(&profile.timings).as_bytes())?;
        if profile.timings.spans_dropped > 0 {
            say(format!(
                "warning: the trace holds only the first {} steps",
                profile.timings.spans.len()
            ));
        }
    }
    if args.json { print_json(&report) } else { print(table::draw(&report).trim_end()) }?;
    Ok(Exit::Done)
}

fn chrome_trace(timings: &Timings) -> String {
    let names = (0..timings.totals.len())
        .map(|thread| json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": thread + 1, "args": {"name": thread_name(timings, thread)}}));
    let spans = timings.spans.iter().map(|span| {
        let (start, length) = (span.start.as_nanos() as f64 / 1e3, span.length.as_nanos() as f64 / 1e3);
        json!({"ph": "X", "name": STAGE_NAMES[span.stage as usize], "pid": 1, "tid": span.thread + 1, "ts": start, "dur": length})
    });
    let events: Vec<String> = names.chain(spans).map(|event| event.to_string()).collect();
    format!("{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}\n]}}\n", events.join(",\n"))
}
