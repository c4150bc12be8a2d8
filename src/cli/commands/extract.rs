use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Streaming;
use crate::cli::args::{Common, InputArg, ProblemArg, Reading, parse_range};
use crate::cli::exit::Exit;
use crate::data_set::Destination;
use crate::failure::Failure;
use crate::jobs::extract::{OutputLayout, extract};

/// Write chosen cases, or a whole messy file, as a clean input in the judge's layout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge extract spot games.in --case 1041 -o one.in")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: InputArg,
    /// One case or a range, counted from 1, both ends included [default: all]
    #[arg(long, value_name = "K|K..L", value_parser = parse_range::<u64>)]
    case: Option<RangeInclusive<u64>>,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.name;
    let options = &args.reading.options(problem, common)?;
    let opened = args.input.open()?;
    let (output, total_bytes) =
        (Destination::open(args.output.as_deref(), Some(&opened))?, opened.len());
    let (input_name, input) = opened.into_input();
    let streaming =
        Streaming { verb: "extracted", input_name: &input_name, total_bytes, common, options };
    streaming.run(output, |output| {
        extract(problem, input, args.case, OutputLayout::Judge, output, options)
    })
}
