use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Options;
use crate::base::{Cause, Failure, counted, shown};
use crate::cases::{AnyProblem, Strictness};
use crate::cli::args::Common;
use crate::cli::each_input::for_each_entry;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::report::{Remark, print, print_json, say, warn};
use crate::dataset::{
    Validated, Workload, require_fixable, require_rules, validate, validate_or_fix,
    write_case_alone,
};
use crate::files::{DataFile, DataSet, Destination, Entry};

const AFTER_HELP: &str = "\
Examples:
  gridjudge validate puzzle data/secret
  gridjudge validate 't cases: n; a[n] where 1 <= n <= 1e5' data.zip";

/// Hold inputs to a problem's limits and exact layout
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Files, folders, or zip or tar files [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check the counts, limits and rules, but not the layout
    #[arg(long)]
    loose: bool,
    /// Rewrite the files whose only fault is their layout, and leave the rest alone
    #[arg(long, conflicts_with_all = ["loose", "protocol"])]
    fix: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Act as a judge's input validator
    #[arg(long, conflicts_with = "json")]
    protocol: Option<ValidatorProtocol>,
    #[command(flatten)]
    testlib: TestlibFlags,
}

/// Polygon passes these to a validator.
#[derive(clap::Args)]
struct TestlibFlags {
    #[command(flatten)]
    _groups: super::check::PolygonFlags,
    #[arg(long = "testOverviewLogFileName", hide = true)]
    _overview_log: Option<PathBuf>,
    #[arg(long = "testMarkupFileName", hide = true)]
    _markup: Option<PathBuf>,
    #[arg(long = "testCase", hide = true, requires = "protocol", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,
    #[arg(long = "testCaseFileName", hide = true)]
    case_file: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ValidatorProtocol {
    /// Exit 0 in silence, or 3 with `FAIL` and the reason
    Testlib,
    /// Exit 42 if valid, 43 if not
    Kattis,
}

#[derive(Serialize)]
struct ValidationReport<'a> {
    problem: &'a str,
    valid: bool,
    files: Vec<ValidationRow>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct ValidationRow {
    path: String,
    valid: bool,
    fixed: bool,
    original: Option<String>,
    cases: Option<u64>,
    error: Option<Remark>,
    warnings: Vec<Remark>,
}

impl ValidationRow {
    fn new(file: &DataFile, result: &Result<Validated, Failure>) -> Self {
        let validated = result.as_ref().ok();
        let warnings = validated.iter().flat_map(|validated| &validated.summary.warnings);
        Self {
            path: file.path().to_string_lossy().into(),
            valid: result.is_ok(),
            fixed: validated.is_some_and(|validated| validated.was_fixed),
            original: validated
                .and_then(|validated| validated.original.as_ref())
                .map(|path| path.to_string_lossy().into()),
            cases: validated.map(|validated| validated.summary.cases),
            error: result.as_ref().err().map(Remark::from),
            warnings: warnings.map(Remark::from).collect(),
        }
    }
}

pub fn run(mut args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.resolve()?;
    require_rules(&problem)?;
    if args.paths.is_empty() {
        args.paths.push("-".into());
    }
    let strictness = if args.loose { Strictness::Loose } else { Strictness::Strict };
    let Some(protocol) = args.protocol else {
        return report_on_files(&args, &problem, strictness, common);
    };
    match (protocol, validate_for_judge(&args, &problem, strictness, &common.options())) {
        (ValidatorProtocol::Testlib, result) => result.map(|()| Exit::Done),
        (ValidatorProtocol::Kattis, Ok(())) => Ok(Exit::KattisYes),
        (ValidatorProtocol::Kattis, Err(failure)) if failure.cause == Cause::WrongData => {
            say(failure.rendered());
            Ok(Exit::KattisNo)
        }
        (ValidatorProtocol::Kattis, Err(failure)) => Err(failure),
    }
}

fn validate_for_judge(
    args: &Args,
    problem: &AnyProblem,
    strictness: Strictness,
    options: &Options,
) -> Result<(), Failure> {
    let mut paths: Vec<&Path> = args.paths.iter().map(PathBuf::as_path).collect();
    if matches!(args.protocol, Some(ValidatorProtocol::Kattis)) {
        // A package gives all of its validators the same arguments, such as `max=5`.
        paths.retain(|path| path.exists() && !path.is_dir());
    }
    let path = match paths[..] {
        [] => Path::new("-"),
        [path] => path,
        _ => return Err(Failure::usage("with --protocol, give one input on standard input")),
    };
    let file = DataFile::at(path);
    let Some(case) = args.testlib.case else {
        return validate(problem, &file, strictness, options).map(drop);
    };
    // Opening keeps a copy of a stream, which is read twice.
    file.open()?;
    if case > validate(problem, &file, strictness, options)?.summary.cases {
        // testlib writes nothing for a case that is not there.
        return Ok(());
    }
    // testlib takes these two names for the streams.
    let path = args.testlib.case_file.as_deref().filter(|path| *path != Path::new("stdout"));
    match path {
        Some(path) if path == Path::new("stderr") => {
            write_case_alone(problem, &file, case, &mut io::stderr(), "<stderr>", options)
        }
        Some(path) if file.is_at(path) => {
            Err(Failure::usage(format!("{} is the input; write to another file", shown(path))))
        }
        _ => {
            let mut output = Destination::open(path, None)?;
            let name = output.name.clone();
            write_case_alone(problem, &file, case, &mut output, &name, options)?;
            output.commit()
        }
    }
}

fn report_on_files(
    args: &Args,
    problem: &AnyProblem,
    strictness: Strictness,
    common: &Common,
) -> Result<Exit, Failure> {
    if args.fix {
        require_fixable(&args.paths)?;
    }
    let set = DataSet::find(&args.paths)?;
    let work = |entry: &Entry, options: &Options| {
        if args.fix {
            validate_or_fix(problem, &entry.input, options)
        } else {
            validate(problem, &entry.input, strictness, options)
        }
    };
    let mut exit = Exit::Done;
    let mut rows = Vec::new();
    let mut printed = Ok(());
    let report = |entry: &Entry, result: Result<Validated, Failure>| {
        if let Err(failure) = &result {
            exit = exit.max(failure.exit());
        }
        if !args.json && printed.is_ok() {
            printed = print_result(&entry.input.name(), &result);
        }
        rows.push(ValidationRow::new(&entry.input, &result));
    };
    for_each_entry(&set, Workload::Threads, common, &common.options(), work, report);
    printed?;

    let bad = rows.iter().filter(|row| !row.valid).count();
    if args.json {
        let warnings = &set.warnings;
        print_json(&ValidationReport {
            problem: problem.name(),
            valid: bad == 0,
            files: rows,
            warnings,
        })?;
    } else if rows.len() > 1 {
        let fixed = rows.iter().filter(|row| row.fixed).count();
        let fixed = if args.fix { format!(", {fixed} fixed") } else { String::new() };
        common.summarise(format!("{}{fixed}, {bad} bad", counted(rows.len() as u64, "file")));
    }
    Ok(exit)
}

fn print_result(name: &str, result: &Result<Validated, Failure>) -> Result<(), Failure> {
    match result {
        Ok(Validated { summary, was_fixed, original }) => {
            warn(&summary.warnings, name);
            let verdict = if *was_fixed { "fixed" } else { "valid" };
            let kept = original.as_ref().map(|path| format!("; the original is {}", shown(path)));
            let cases = counted(summary.cases, "case");
            print(format!("{name}: {verdict}, {cases}{}", kept.unwrap_or_default()))
        }
        Err(failure) => {
            let verdict = if failure.tell() == Exit::WrongData { "invalid" } else { "unreadable" };
            print(format!("{name}: {verdict}"))
        }
    }
}
