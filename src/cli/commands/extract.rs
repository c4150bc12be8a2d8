use std::path::PathBuf;

use super::Streaming;
use crate::base::Failure;
use crate::cli::args::{Common, InputArg};
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::ReadingFlags;
use crate::engine::CaseList;
use crate::files::Destination;

/// Write chosen cases, or a whole messy file, as a clean input in the judge's layout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge extract spot games.in --case 1041 -o one.in")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: InputArg,
    /// Cases counted from 1, such as `3`, `3..7`, `38..` or `3,5..7` [default: all]
    #[arg(long, value_name = "LIST")]
    case: Option<CaseList>,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.resolve()?;
    let options = &args.reading.options(&problem, common)?;
    args.problem.refuse_to_replace(args.output.as_deref())?;
    let opened = args.input.open()?;
    let output = Destination::open(args.output.as_deref(), Some(&opened))?;
    let total_bytes = opened.len();
    let (input_name, input) = opened.into_input();
    let streaming =
        Streaming { verb: "extracted", input_name: &input_name, total_bytes, common, options };
    streaming.run(output, |output| problem.extract(input, args.case.as_ref(), output, options))
}
