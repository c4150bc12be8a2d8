//! Three reports under one command: on a built-in solver, on the user's solvers, and on a format's data.

mod built_in;
mod described;
mod layout;
mod solvers;
mod worst;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::Failure;
use crate::cli::args::{Common, parse_seconds};
use crate::cli::exit::Exit;
use crate::cli::named_files::NamedFileArgs;
use crate::cli::problem::{GroupArg, ProblemArg};
use crate::cli::reading::ReadingFlags;
use crate::files::Opened;
use crate::format::generate::Narrowing;
use layout::ReportForm;

const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(20);

const EXAMPLES: &str = "\
Examples:
  gridjudge profile puzzle boards.in --trace trace.json
  gridjudge profile sum.format tests/
  gridjudge profile sum.format big.in --solver ./fast --solver 'python3 slow.py'
  gridjudge profile sum.format --solver ./fast --grow n --svg growth.svg
  gridjudge profile sum.format --solver ./fast --worst -o worst.in";

/// Report where a solver's time goes, and what the data holds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(clap::ArgGroup::new("generating").args(["grow", "worst"])))]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    group: GroupArg,
    /// The input; or, for a format's data, any files, folders and archives [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Profile this program of yours; repeat it to compare several
    #[arg(long, value_name = "CMD", num_args = 1..)]
    solver: Vec<String>,
    /// In place of an input, generate cases with NAME ever larger (`side` for a built-in problem)
    #[arg(long, value_name = "NAME", requires = "solver", conflicts_with_all = ["paths", "counted", "board"])]
    grow: Option<String>,
    /// In place of an input, search for the valid one on which the solver takes most CPU time
    #[arg(long, requires = "solver", conflicts_with_all = ["paths", "svg"])]
    worst: bool,
    /// With --worst: how long the search takes at most [default: 20]
    #[arg(long, value_name = "S", requires = "worst", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// With --worst: write the input to FILE
    #[arg(short, long, value_name = "FILE", requires = "worst")]
    output: Option<PathBuf>,
    /// With --worst, or --grow and a format: narrow a name, as in `m=5` or `a=1..3`
    #[arg(long, value_name = "NAME=RANGE", requires = "generating")]
    set: Vec<Narrowing>,
    /// Plot the solvers' time against size
    #[arg(long, value_name = "FILE", requires = "solver")]
    svg: Option<PathBuf>,
    /// Write a Chrome trace of the built-in solver, which Perfetto opens
    #[arg(long, value_name = "FILE", conflicts_with = "solver")]
    trace: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    named_files: NamedFileArgs,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Args {
    /// `--solver` takes any number of commands, and so also an input that is named right after it.
    fn reclaim_input(&mut self) {
        if self.paths.is_empty() && self.grow.is_none() && !self.worst && self.solver.len() > 1 {
            self.paths
                .extend(self.solver.pop_if(|last| is_data_file(Path::new(last))).map(Into::into));
        }
    }

    fn open_input(&self) -> Result<Opened, Failure> {
        match &self.paths[..] {
            [] => Opened::new(None),
            [path] if !path.is_dir() => Opened::new(Some(path)),
            _ => Err(Failure::usage(
                "a solver is profiled on one input file; only a format with no --solver takes a data set",
            )),
        }
    }
}

#[cfg(unix)]
fn is_data_file(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let is_data =
        |file: std::fs::Metadata| !file.is_dir() && file.permissions().mode() & 0o111 == 0;
    path == Path::new("-") || path.metadata().is_ok_and(is_data)
}

#[cfg(not(unix))]
fn is_data_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let has_program_ending = ["exe", "com", "bat", "cmd"].iter().any(|known| extension == *known);
    // A command may leave out `.exe`.
    let is_program =
        has_program_ending || extension.is_empty() && path.with_extension("exe").is_file();
    path == Path::new("-") || path.is_file() && !is_program
}

pub fn run(mut args: Args, common: &Common) -> Result<Exit, Failure> {
    args.reclaim_input();
    let problem = args.group.narrow(args.problem.resolve()?)?;
    let options = &args.reading.options(&problem, common)?;
    args.problem.refuse_to_replace(args.svg.as_deref())?;
    let style = if args.json { ReportForm::Json } else { ReportForm::Table };
    if !args.solver.is_empty() {
        let request = solvers::SolverRequest {
            problem: &problem,
            options,
            commands: &args.solver,
            named_files: args.named_files.names()?,
            svg: args.svg.as_deref(),
            style,
        };
        if args.worst {
            args.problem.refuse_to_replace(args.output.as_deref())?;
            let time = args.seconds.unwrap_or(DEFAULT_SEARCH_TIME);
            let search =
                worst::WorstRequest { narrowings: &args.set, time, output: args.output.as_deref() };
            return worst::run(&request, &search, common);
        }
        match &args.grow {
            Some(name) => request.on_growing(name, &args.set, common)?,
            None => request.on_input(args.open_input()?, common)?,
        }
    } else if let Some(problem) = problem.built_in() {
        built_in::run(problem, args.open_input()?, args.trace.as_deref(), style, options, common)?;
    } else if args.trace.is_some() {
        return Err(Failure::usage("--trace applies only to built-in problems"));
    } else if let Some(format) = problem.format() {
        let paths = if args.paths.is_empty() { &["-".into()] } else { &args.paths[..] };
        let request = described::DataRequest { format, group: args.group.name(), paths, style };
        return described::run(&request, options, common);
    } else {
        return Err(Failure::usage("with no format, there is only a --solver to profile"));
    }
    Ok(Exit::Done)
}
