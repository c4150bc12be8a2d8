use std::path::PathBuf;

use super::answers::flags::{AnsweringArgs, RuleArg};
use crate::base::{Failure, counted, shown};
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::report::say_warning;
use crate::package::export::{Export, ExportTarget, PackageFormat};

const AFTER_HELP: &str = "\
A package's validators run a copy of this binary, so the judge needs this operating system and
CPU architecture, and a C library at least as new as the one that it was built against.

Examples:
  gridjudge export orbs orbs --to kattis
  gridjudge export sum.format data.zip --to pairs --data tests --reference ./solution";

/// Write a problem package for Kattis, DOMjudge or BAPCtools, or numbered files for other judges
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// A new or empty folder; for pairs, also a new file whose name ends in .zip
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// What to write
    #[arg(long)]
    to: TargetArg,
    /// Use the inputs in this folder or archive in place of the generated suite
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    #[command(flatten)]
    pub answering: AnsweringArgs,
    #[command(flatten)]
    rule: RuleArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TargetArg {
    /// A package in the legacy format, for problemtools and DOMjudge
    Kattis,
    /// A package in format 2025-09, for BAPCtools
    Icpc,
    /// 1.in, 1.out and so on, for Hydro, Luogu, HUSTOJ and DMOJ
    Pairs,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.resolve()?;
    let target = match args.to {
        TargetArg::Kattis => ExportTarget::Package(PackageFormat::Kattis),
        TargetArg::Icpc => ExportTarget::Package(PackageFormat::Icpc),
        TargetArg::Pairs => ExportTarget::Pairs,
    };
    let options = args.rule.options(&problem, common)?;
    let answerer = args.answering.answerer(&problem, &options, None)?;
    let export = Export {
        problem: &problem,
        target,
        output: &args.output,
        data: args.data.as_deref(),
        answerer: answerer.as_ref(),
        options: &options,
        warn: &say_warning,
    };
    let inputs = export.run()? as u64;
    let output = shown(&args.output);
    common.summarise(match target {
        ExportTarget::Pairs => format!("exported {} to {output}", counted(inputs, "pair")),
        ExportTarget::Package(_) => format!(
            "exported {} with {} to {output}; its validators run on {} {} only",
            problem.name(),
            counted(inputs, "input"),
            std::env::consts::OS,
            std::env::consts::ARCH
        ),
    });
    Ok(Exit::Done)
}
