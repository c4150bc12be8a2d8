pub mod flags;

use std::path::PathBuf;

use serde::Serialize;

use self::flags::{AnsweringArgs, parse_answer_ending};
use crate::Options;
use crate::base::{Failure, counted, shown};
use crate::cli::args::{Common, refuse_to_replace_program};
use crate::cli::each_input::for_each_entry;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::ReadingFlags;
use crate::cli::report::{Remark, print, print_json, say_warning, warn};
use crate::dataset::{AnswerMode, AnswerStatus, AnswerUpdate, find_data, manifest_lines, update};
use crate::files::{AnswerEnding, Destination, Entry};

const AFTER_HELP: &str = "\
Examples:
  gridjudge answers spot data --manifest SHA256SUMS
  gridjudge answers 't cases: n; a[n]' data.zip --check --reference ./solution";

/// Write the expected output for every input in some folders, keeping those that are already right
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Input files or folders; with --check, also zip or tar files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub answering: AnsweringArgs,
    /// Write nothing; exit 1 if an answer is missing or wrong
    #[arg(long, conflicts_with_all = ["force", "manifest"])]
    check: bool,
    /// Replace wrong answers
    #[arg(long)]
    force: bool,
    /// The ending of new answers [default: as the other answers, or else ans]
    #[arg(long, value_name = "ans|out", value_parser = parse_answer_ending)]
    answer_ext: Option<AnswerEnding>,
    /// List each input and right answer in FILE, for `sha256sum -c` from the current folder
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Serialize)]
struct AnswersReport<'a> {
    problem: &'a str,
    ok: bool,
    files: Vec<AnswerRow>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct AnswerRow {
    input: String,
    answer: String,
    status: &'static str,
    case: Option<u64>,
    message: Option<String>,
    error: Option<Remark>,
    warnings: Vec<Remark>,
}

/// What one entry came to, and its lines for the manifest.
type Updated = Result<(AnswerUpdate, Vec<u8>), Failure>;

/// Prints each result as it comes, and keeps what the end needs.
struct AnswersTally {
    prints_rows: bool,
    exit: Exit,
    rows: Vec<AnswerRow>,
    manifest: Vec<u8>,
    printed: Result<(), Failure>,
}

impl AnswersTally {
    fn add(&mut self, entry: &Entry, result: Updated) {
        let error = result.as_ref().err().map(Remark::from);
        let (update, manifest_lines) = result.unwrap_or_else(|failure| {
            self.exit = self.exit.max(failure.tell());
            (AnswerUpdate::only(AnswerStatus::Failed), Vec::new())
        });
        warn(&update.warnings, &entry.input.name());
        if !update.status.is_good() {
            self.exit = self.exit.max(Exit::WrongData);
        }
        self.manifest.extend(manifest_lines);
        let status = update.status.name();
        if self.prints_rows && self.printed.is_ok() {
            let reason = update.fault.as_ref().map(|fault| format!(": {}", fault.message));
            let answer = shown(&entry.answer_path);
            self.printed = print(format!("{status:8} {answer}{}", reason.unwrap_or_default()));
        }
        self.rows.push(AnswerRow {
            input: entry.input.path().to_string_lossy().into(),
            answer: entry.answer_path.to_string_lossy().into(),
            status,
            case: update.fault.as_ref().and_then(|fault| fault.case),
            message: update.fault.map(|fault| fault.message),
            error,
            warnings: update.warnings.iter().map(Remark::from).collect(),
        });
    }
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.resolve()?;
    let options = args.reading.options(&problem, common)?;
    let answerer = args.answering.answerer(&problem, &options)?.ok_or_else(|| {
        Failure::usage("only a built-in problem has a solver: give --reference CMD")
    })?;
    let mode = match (args.check, args.force) {
        (true, _) => AnswerMode::CheckOnly,
        (_, true) => AnswerMode::ReplaceWrong,
        _ => AnswerMode::WriteMissing,
    };
    args.problem.refuse_to_replace(args.manifest.as_deref())?;
    let set = find_data(&args.paths, mode, args.answer_ext, args.manifest.as_deref())?;
    if let Some(reference) = answerer.jury.reference_program() {
        refuse_to_replace_program(reference, args.manifest.as_deref())?;
        for entry in set.entries.iter().filter(|_| args.force) {
            refuse_to_replace_program(reference, Some(&entry.answer_path))?;
        }
    }
    let work = |entry: &Entry, options: &Options| -> Updated {
        let update = update(entry, &answerer, mode, options)?;
        let is_listed = args.manifest.is_some() && update.status.is_good();
        Ok((update, if is_listed { manifest_lines(entry)? } else { Vec::new() }))
    };
    let mut tally = AnswersTally {
        prints_rows: !args.json,
        exit: Exit::Done,
        rows: Vec::new(),
        manifest: Vec::new(),
        printed: Ok(()),
    };
    let report = |entry: &Entry, result| tally.add(entry, result);
    for_each_entry(&set, answerer.workload(), common, &options, work, report);
    tally.printed?;

    let ok = tally.exit == Exit::Done;
    if let Some(path) = &args.manifest {
        Destination::put(path, &tally.manifest)?;
        if !ok {
            say_warning(&format!("{} lists only the inputs whose answers are right", shown(path)));
        }
    }
    common.summarise(summary(&tally.rows, mode));
    if args.json {
        let warnings = &set.warnings;
        print_json(&AnswersReport { problem: problem.name(), ok, files: tally.rows, warnings })?;
    }
    Ok(tally.exit)
}

fn summary(rows: &[AnswerRow], mode: AnswerMode) -> String {
    let count =
        |status: AnswerStatus| rows.iter().filter(|row| row.status == status.name()).count();
    let present = AnswerStatus::ALL.into_iter().filter(|&status| count(status) > 0);
    let counts: Vec<_> =
        present.map(|status| format!("{} {}", count(status), status.name())).collect();
    let mut summary = format!("{}: {}", counted(rows.len() as u64, "input"), counts.join(", "));
    if mode == AnswerMode::WriteMissing && count(AnswerStatus::Wrong) > 0 {
        summary += " (--force replaces wrong answers)";
    }
    summary
}
