use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Options;
use crate::cli::args::Common;
use crate::cli::each_input::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::report::{Remark, print, print_json, say};
use crate::data_set::find_inputs;
use crate::failure::Failure;
use crate::jobs::data::validate::validate_file;
use crate::text::{counted, shown};

/// Hold inputs to the judge's limits and exact layout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge validate puzzle data/secret")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Files or folders [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Act as a judge's input validator
    #[arg(long, conflicts_with = "json")]
    protocol: Option<Protocol>,
    #[command(flatten)]
    _polygon: super::check::PolygonFlags,
    #[arg(long = "testOverviewLogFileName", hide = true)]
    _overview_log: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// Exit 0 in silence, or 3 with `FAIL` and the reason
    Testlib,
    /// Exit 42 if valid, 43 if not
    Kattis,
}

#[derive(Serialize)]
struct Report {
    problem: &'static str,
    valid: bool,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    path: String,
    valid: bool,
    cases: Option<u64>,
    error: Option<Remark>,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let (problem, options) = (args.problem.built_in("name one")?, common.options());
    if let Some(protocol) = args.protocol {
        if args.paths.len() > 1 {
            return Err(Failure::usage("with --protocol, give one input on standard input"));
        }
        return match (
            protocol,
            validate_file(problem, args.paths.first().map(PathBuf::as_path), &options),
        ) {
            (Protocol::Testlib, result) => result.map(|_| Exit::Done),
            (Protocol::Kattis, Ok(_)) => Ok(Exit::KattisYes),
            (Protocol::Kattis, Err(failure)) if failure.exit() == Exit::WrongData => {
                say(failure.rendered());
                Ok(Exit::KattisNo)
            }
            (Protocol::Kattis, Err(failure)) => Err(failure),
        };
    }

    let inputs = if args.paths.is_empty() { vec!["-".into()] } else { find_inputs(&args.paths)? };
    let (mut exit, mut files, mut printed) = (Exit::Done, Vec::new(), Ok(()));
    let work = |index: usize, options: &Options| {
        (&inputs[index], validate_file(problem, Some(&inputs[index]), options))
    };
    for_each_input(&inputs, common, &options, work, |(path, result)| {
        let name = if path == Path::new("-") { "<stdin>".into() } else { shown(path) };
        if let Err(failure) = &result {
            exit = exit.max(if args.json { failure.exit() } else { failure.tell() });
        }
        if !args.json && printed.is_ok() {
            printed = print(match &result {
                Ok(cases) => format!("{name}: valid, {}", counted(*cases, "case")),
                Err(failure) => format!(
                    "{name}: {}",
                    if failure.exit() == Exit::WrongData { "invalid" } else { "unreadable" }
                ),
            });
        }
        let (path, error) =
            (path.to_string_lossy().into(), result.as_ref().err().map(Remark::from));
        files.push(FileReport { path, valid: result.is_ok(), cases: result.ok(), error });
    })?;
    printed?;
    let (all, bad) = (files.len() as u64, files.iter().filter(|file| !file.valid).count());
    if args.json {
        print_json(&Report { problem: problem.name(), valid: bad == 0, files })?;
    } else if all > 1 {
        common.summarise(format!("{}, {bad} bad", counted(all, "file")));
    }
    Ok(exit)
}
