mod trial;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::BinaryBytes;
use serde::Serialize;

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::Reading;
use crate::cli::report::{Remark, print, print_json, say};
use crate::data_set::{Destination, Opened, find_inputs, would_replace};
use crate::failure::Failure;
use crate::text::{counted, shown};
use trial::{Tester, Trial, TrialVerdict};

const AFTER_HELP: &str = "\
COMMAND runs as you, with no shell and NO SANDBOX: test only code that you trust.

Example:
  gridjudge test puzzle tests --time-limit 2 --save-failure failure.in -- ./solution";

/// Run a solution on each input, and name the first case that it gets wrong
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Input files or folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// End the solution and its children after this long on one input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Write the first wrongly answered case to FILE, as an input of its own
    #[arg(long, value_name = "FILE")]
    save_failure: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    /// The solution and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a positive number of seconds")
}

#[derive(Serialize)]
struct Report {
    problem: &'static str,
    passed: bool,
    files: Vec<FileReport>,
}

#[derive(Default, Serialize)]
struct FileReport {
    input: String,
    verdict: &'static str,
    cpu_seconds: Option<f64>,
    wall_seconds: Option<f64>,
    peak_memory_bytes: Option<u64>,
    case: Option<u64>,
    fails_alone: Option<bool>,
    message: Option<String>,
    error: Option<Remark>,
}

impl FileReport {
    fn row(&self, name: &str, width: usize) -> String {
        let seconds =
            |seconds: Option<f64>| seconds.map_or("-".into(), |seconds| format!("{seconds:.3} s"));
        let memory =
            self.peak_memory_bytes.map_or("-".into(), |bytes| BinaryBytes(bytes).to_string());
        let mut text = row(
            [name, self.verdict, &seconds(self.cpu_seconds), &seconds(self.wall_seconds), &memory],
            width,
        );
        let alone = self.case.zip(self.fails_alone).map(|(case, alone)| match alone {
            true => format!("case {case} fails alone"),
            false => format!(
                "case {case} fails only after earlier cases: is something left over from them?"
            ),
        });
        self.message.iter().chain(&alone).for_each(|line| text += &format!("\n  {line}"));
        text
    }
}

fn row([name, verdict, cpu, wall, memory]: [&str; 5], width: usize) -> String {
    format!("{name:width$}  {verdict:12}  {cpu:>9}  {wall:>9}  {memory:>10}")
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.built_in("name one")?;
    let (options, inputs) = (
        args.reading.options(&crate::jobs::AnyProblem::BuiltIn(problem), common)?,
        find_inputs(&args.paths)?,
    );
    if let Some(path) = &args.save_failure
        && would_replace(path, inputs.iter().map(PathBuf::as_path))
    {
        return Err(Failure::usage(format!(
            "{} is one of the inputs; save the failure elsewhere",
            shown(path)
        )));
    }
    let tester =
        Tester { problem, options: &options, command: &args.command, time_limit: args.time_limit };
    let width =
        inputs.iter().map(|input| shown(input).chars().count()).fold("input".len(), usize::max);
    if !args.json {
        print(row(["input", "verdict", "CPU", "wall", "memory"], width))?;
    }
    let (mut exit, mut files, mut save_to) = (Exit::Done, Vec::new(), args.save_failure.as_deref());
    for input in &inputs {
        let mut report = match tester.prepare(input) {
            Ok(prepared) => test_file(&tester, &prepared, &mut save_to, common)?,
            Err(failure) => {
                exit = exit.max(failure.tell());
                FileReport {
                    verdict: "bad input",
                    error: Some((&failure).into()),
                    ..FileReport::default()
                }
            }
        };
        report.input = input.to_string_lossy().into();
        if !args.json {
            print(report.row(&shown(input), width))?;
        }
        files.push(report);
    }
    let passed = files.iter().filter(|file| file.verdict == TrialVerdict::Accepted.name()).count();
    if passed < files.len() {
        exit = exit.max(Exit::WrongData);
        save_to.inspect(|path| {
            say(format!(
                "warning: nothing was saved to {}, since no single case was answered wrongly",
                shown(path)
            ))
        });
    }
    common.summarise(format!("passed {passed} of {}", counted(files.len() as u64, "input")));
    if args.json {
        print_json(&Report { problem: problem.name(), passed: exit == Exit::Done, files })?;
    }
    Ok(exit)
}

fn test_file(
    tester: &Tester,
    input: &trial::Prepared,
    save_to: &mut Option<&Path>,
    common: &Common,
) -> Result<FileReport, Failure> {
    let Trial { verdict, usage, case, message } = tester.run(input)?;
    let mut fails_alone = None;
    if let Some(case) = case {
        let alone = tester.isolate(input, case)?;
        fails_alone = Some(tester.run(&alone)?.verdict != TrialVerdict::Accepted);
        if let Some(path) = save_to.take() {
            let mut saved = Destination::open(Some(path), None)?;
            let copied = std::io::copy(&mut Opened::new(Some(alone.path()))?.file, &mut saved);
            copied.map_err(|error| Failure::writing(&saved.name, &error))?;
            saved.commit()?;
            common.summarise(format!("saved case {case} to {}", shown(path)));
        }
    }
    Ok(FileReport {
        verdict: verdict.name(),
        cpu_seconds: usage.cpu.map(|cpu| cpu.as_secs_f64()),
        wall_seconds: Some(usage.wall.as_secs_f64()),
        peak_memory_bytes: usage.peak_bytes,
        case,
        fails_alone,
        message,
        ..FileReport::default()
    })
}
