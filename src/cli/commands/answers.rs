use std::path::PathBuf;

use serde::Serialize;

use crate::Options;
use crate::cli::args::Common;
use crate::cli::each_input::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::Reading;
use crate::cli::report::{Remark, print, print_json, say, warn};
use crate::data_set::{Conventions, Destination, find_inputs, refuse_clashes};
use crate::failure::Failure;
use crate::jobs::data::answers::{Mode, Outcome, Status, update};
use crate::jobs::data::manifest::manifest_line;
use crate::text::{counted, shown};

/// Write the expected output for every input in some folders, keeping those that are already right
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge answers spot data --manifest SHA256SUMS")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Input files or folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write nothing; exit 1 if an answer is missing or wrong
    #[arg(long, conflicts_with_all = ["force", "manifest"])]
    check: bool,
    /// Replace wrong answers
    #[arg(long)]
    force: bool,
    /// List each input and right answer in FILE, for `sha256sum -c` from the current folder
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
struct Report {
    problem: &'static str,
    ok: bool,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    input: String,
    answer: String,
    status: &'static str,
    case: Option<u64>,
    message: Option<String>,
    error: Option<Remark>,
    warnings: Vec<Remark>,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.built_in("name one")?;
    let (options, inputs) = (
        args.reading.options(&crate::jobs::AnyProblem::BuiltIn(problem), common)?,
        find_inputs(&args.paths)?,
    );
    let answers = Conventions::answers(&inputs);
    refuse_clashes(&inputs, &answers, args.manifest.as_deref())?;
    let mode = match (args.check, args.force) {
        (true, _) => Mode::CheckOnly,
        (_, true) => Mode::ReplaceWrong,
        _ => Mode::WriteMissing,
    };
    let work = |index: usize, options: &Options| {
        let (input, answer) = (&inputs[index], &answers[index]);
        let result = update(problem, input, answer, mode, options).and_then(|outcome| {
            let is_listed = args.manifest.is_some() && outcome.status.is_good();
            Ok((
                if is_listed {
                    [manifest_line(input)?, manifest_line(answer)?].concat()
                } else {
                    Vec::new()
                },
                outcome,
            ))
        });
        (input, answer, result)
    };

    let (mut exit, mut files, mut manifest, mut printed) =
        (Exit::Done, Vec::new(), Vec::new(), Ok(()));
    for_each_input(&inputs, common, &options, work, |(input, answer, result)| {
        let error = result.as_ref().err().map(Remark::from);
        let (lines, Outcome { status, mismatch, warnings }) = result.unwrap_or_else(|failure| {
            exit = exit.max(failure.tell());
            (Vec::new(), Outcome { status: Status::Failed, mismatch: None, warnings: Vec::new() })
        });
        warn(&warnings, &shown(input));
        exit = exit.max(if status.is_good() { Exit::Done } else { Exit::WrongData });
        manifest.extend(lines);
        let (message, case) =
            mismatch.map_or((None, None), |(message, case)| (Some(message), case));
        if !args.json && printed.is_ok() {
            let reason = message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
            printed =
                print(format!("{:8} {}{reason}", Status::NAMES[status as usize], shown(answer)));
        }
        let (input, answer) = (input.to_string_lossy().into(), answer.to_string_lossy().into());
        files.push(FileReport {
            input,
            answer,
            status: Status::NAMES[status as usize],
            case,
            message,
            error,
            warnings: warnings.iter().map(Remark::from).collect(),
        });
    })?;
    printed?;
    if let Some(path) = &args.manifest {
        Destination::put(path, &manifest)?;
        if exit != Exit::Done {
            say(format!("warning: {} lists only the inputs whose answers are right", shown(path)));
        }
    }
    common.summarise(summary(&files, mode));
    if args.json {
        print_json(&Report { problem: problem.name(), ok: exit == Exit::Done, files })?;
    }
    Ok(exit)
}

fn summary(files: &[FileReport], mode: Mode) -> String {
    let count =
        |status: usize| files.iter().filter(|file| file.status == Status::NAMES[status]).count();
    let present = Status::NAMES.iter().enumerate().filter(|&(status, _)| count(status) > 0);
    let counts: Vec<String> =
        present.map(|(status, name)| format!("{} {name}", count(status))).collect();
    let advice = if mode == Mode::WriteMissing && count(Status::Wrong as usize) > 0 {
        " (--force replaces wrong answers)"
    } else {
        ""
    };
    format!("{}: {}{advice}", counted(files.len() as u64, "input"), counts.join(", "))
}
