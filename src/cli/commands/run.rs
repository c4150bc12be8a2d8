use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::base::{Failure, counted};
use crate::cli::args::{Common, InputArg, parse_bytes, parse_seconds, refuse_to_replace_program};
use crate::cli::exit::Exit;
use crate::cli::named_files::NamedFileArgs;
use crate::cli::problem::ProblemArg;
use crate::cli::progress::{AboveBar, with_case_bar};
use crate::cli::reading::ReadingFlags;
use crate::cli::report::{say_warning, warn};
use crate::exec::{Executable, Limits, Program, build};
use crate::files::{Destination, Opened};
use crate::shard::{Labelling, RunJob, RunReport, RunSettings, Runner, Splitting};

const AFTER_HELP: &str = "\
Examples:
  gridjudge run 't cases: n; (x y)[n]' big.in -o big.out --independent -- python3 slow.py
  gridjudge run 't cases: n; (x y)[n]' small.in --verify -- python3 slow.py";

/// Run your own solver on a file: on every core, if its cases are independent
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: InputArg,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// No case's output depends on the other cases, so spread them over the cores
    #[arg(long)]
    independent: bool,
    /// Run the file both in shards and whole, and fail if the outputs differ
    #[arg(long)]
    verify: bool,
    /// As --independent, and each case's output opens with this, such as 'Case #{}:'
    #[arg(long, value_name = "TEXT|none", allow_hyphen_values = true)]
    label: Option<Labelling>,
    /// The seconds that one case may take [default: no limit]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The most that one case may print [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    output_limit: Option<u64>,
    #[command(flatten)]
    named_files: NamedFileArgs,
    #[command(flatten)]
    reading: ReadingFlags,
    /// The solver and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let start = Instant::now();
    let problem = args.problem.resolve()?;
    let options = args.reading.options(&problem, common)?;
    let program = build::ready(Program::from_words(args.command), None)?;
    args.problem.refuse_to_replace(args.output.as_deref())?;
    refuse_to_replace_program(&program, args.output.as_deref())?;
    let opened = args.input.open()?;
    let mut output = Destination::open(args.output.as_deref(), Some(&opened))?;
    let total_bytes = opened.len();
    let Opened { name: input_name, file: input } = opened;

    let splitting = if args.verify {
        Splitting::Verified
    } else if args.independent || args.label.is_some() {
        Splitting::Trusted
    } else {
        Splitting::Never
    };
    let settings = RunSettings {
        splitting,
        labelling: args.label.unwrap_or(Labelling::Learned),
        limits: Limits { time: args.time_limit, memory_bytes: None },
        output_limit: args.output_limit,
        ..RunSettings::new(&options)
    };
    let runner = Runner::new(Executable::new(program, args.named_files.names()?), settings);
    let job = RunJob {
        problem: &problem,
        options: &options,
        input_name: &input_name,
        output_name: &output.name.clone(),
        warn: &say_warning,
        could_split: &|cases| offer_splitting(cases, options.thread_count(), common),
    };
    let result = with_case_bar(common, &options, total_bytes, runner.progress(), || {
        if output.is_terminal() {
            runner.run(&job, input, &mut AboveBar(&mut output))
        } else {
            runner.run(&job, input, &mut output)
        }
    });
    let report = match result {
        Err(failure) if failure.is_closed_pipe => return Ok(Exit::Done),
        result => result?,
    };
    output.commit()?;
    warn(&report.warnings, &input_name);
    common.summarise(summary(&report, args.verify, start.elapsed()));
    Ok(Exit::Done)
}

fn offer_splitting(cases: u64, processes: usize, common: &Common) {
    let gain = cases.min(processes as u64);
    if gain > 1 {
        common.summarise(format!(
            "note: running {} in one process. If none depends on the others, --independent \
             makes this up to {gain} times as fast",
            counted(cases, "case")
        ));
    }
}

fn summary(report: &RunReport, is_verified: bool, elapsed: Duration) -> String {
    let what = report.cases.map_or("the file".into(), |cases| counted(cases, "case"));
    let how = match report.shards {
        1 => "in one process".into(),
        shards if is_verified => format!("in {}, verified", counted(shards, "shard")),
        shards => format!("in {}", counted(shards, "shard")),
    };
    format!("ran {what} {how} ({:.2} s)", elapsed.as_secs_f64())
}
