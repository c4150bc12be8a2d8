use std::path::PathBuf;

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::report::say;
use crate::failure::Failure;
use crate::jobs::data::export::{Target, export};
use crate::text::{counted, shown};

const AFTER_HELP: &str = "\
The validators run a copy of this binary, so the judge needs this operating system and
CPU architecture, and a C library at least as new as the one that it was built against.

Example:
  gridjudge export orbs orbs --to kattis";

/// Write a complete problem package for Kattis, DOMjudge or BAPCtools
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// A new or empty folder, named in lower-case letters and digits
    dir: PathBuf,
    /// The package format
    #[arg(long)]
    to: TargetArg,
    /// Use the inputs in this folder in place of the generated suite
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TargetArg {
    /// The legacy format, for problemtools
    Kattis,
    /// Format 2025-09, for BAPCtools
    Icpc,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.built_in("name one")?;
    let name = shown(&args.dir);
    let target = match args.to {
        TargetArg::Kattis => Target::Kattis,
        TargetArg::Icpc => Target::Icpc,
    };
    let inputs = export(problem, &args.dir, target, args.data, &common.options(), &say)?;
    let (inputs, os, arch) =
        (counted(inputs as u64, "input"), std::env::consts::OS, std::env::consts::ARCH);
    common.summarise(format!(
        "exported {problem} with {inputs} to {name}; its validators run on {os} {arch} only"
    ));
    Ok(Exit::Done)
}
