mod for_judge;
mod report;

use std::path::PathBuf;

use crate::Options;
use crate::base::{Failure, counted};
use crate::cases::{AnyProblem, Strictness};
use crate::cli::args::Common;
use crate::cli::each_input::for_each_entry;
use crate::cli::exit::Exit;
use crate::cli::problem::{GroupArg, ProblemArg};
use crate::cli::report::{print_json, say_warning};
use crate::cli::validating::ValidatorArgs;
use crate::dataset::{ValidTest, Validation, Workload, require_fixable};
use crate::files::{DataSet, Entry};
use crate::judge::validator::ValidatorProtocol;
use for_judge::{JudgeCall, TestlibFlags};
use report::{GroupRow, ValidationReport, ValidationRow};

const AFTER_HELP: &str = "\
Examples:
  gridjudge validate puzzle data/secret
  gridjudge validate 't cases: n; a[n] where 1 <= n <= 1e5' data.zip
  gridjudge validate graph.format tests --group small --validator ./validator";

/// Hold inputs to a problem's limits and exact layout
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    group: GroupArg,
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
    pub validating: ValidatorArgs,
    #[command(flatten)]
    testlib: TestlibFlags,
}

pub fn run(mut args: Args, common: &Common) -> Result<Exit, Failure> {
    let mut problem = args.problem.resolve()?;
    // Polygon names a test's group to every validator, whether that knows of groups or not.
    if args.protocol.is_none() || !problem.groups().is_empty() {
        problem = args.group.narrow(problem)?;
    }
    if args.paths.is_empty() {
        args.paths.push("-".into());
    }
    let validation = Validation {
        problem: &problem,
        strictness: if args.loose { Strictness::Loose } else { Strictness::Strict },
        validator: args.validating.resolve()?,
        named_paths: args.protocol.is_none().then_some(&args.paths),
    };
    validation.require_rules()?;
    let Some(protocol) = args.protocol else { return report_on_files(&args, &validation, common) };
    let call = JudgeCall { protocol, paths: &args.paths, testlib: &args.testlib };
    for_judge::run(&call, &validation, &common.options())
}

fn report_on_files(args: &Args, validation: &Validation, common: &Common) -> Result<Exit, Failure> {
    let problem = validation.problem;
    if args.fix && matches!(problem, AnyProblem::Tokens) {
        return Err(Failure::usage("--fix needs a format, such as 't cases: n; a[n]'"));
    } else if args.fix {
        require_fixable(&args.paths)?;
    }
    let set = DataSet::find(&args.paths)?;
    let work = |entry: &Entry, options: &Options| match args.fix {
        true => validation.check_or_fix(&entry.input, options),
        false => validation.check(&entry.input, options),
    };
    let mut exit = Exit::Done;
    let mut files = Vec::new();
    let mut printed = Ok(());
    let report = |entry: &Entry, result: Result<ValidTest, Failure>| {
        if let Err(failure) = &result {
            exit = exit.max(failure.exit());
        }
        let row = ValidationRow::new(problem, &entry.input, &result);
        if !args.json && printed.is_ok() {
            printed = row.print(&entry.input.name(), &result, !problem.groups().is_empty());
        }
        files.push(row);
    };
    for_each_entry(&set, Workload::Threads, common, &common.options(), work, report);
    printed?;

    let groups: Vec<GroupRow> =
        problem.groups().iter().map(|group| GroupRow::new(group, &files)).collect();
    let mut warnings = Vec::new();
    // One file, or the files of one group, need not have a test for every group.
    if !set.is_one_named_file(&args.paths) && args.group.name().is_empty() {
        warnings.extend(groups.iter().filter_map(GroupRow::warning));
    }
    warnings.iter().for_each(|warning| say_warning(warning));
    let report = ValidationReport {
        problem: problem.name(),
        valid: files.iter().all(|file| file.valid),
        files,
        groups,
        warnings: [set.warnings, warnings].concat(),
    };
    if args.json {
        print_json(&report)?;
    } else if report.files.len() > 1 {
        summarise(&report, args.fix, common);
    }
    Ok(exit)
}

fn summarise(report: &ValidationReport, was_fixing: bool, common: &Common) {
    report.groups.iter().for_each(|group| common.summarise(group.summary()));
    let bad = report.files.iter().filter(|file| !file.valid).count();
    let fixed = report.files.iter().filter(|file| file.fixed).count();
    let fixed = if was_fixing { format!(", {fixed} fixed") } else { String::new() };
    common.summarise(format!("{}{fixed}, {bad} bad", counted(report.files.len() as u64, "file")));
}
