use std::path::PathBuf;

use super::Streaming;
use crate::cli::args::{Common, InputArg, ProblemArg, Reading};
use crate::cli::exit::Exit;
use crate::data_set::Destination;
use crate::failure::Failure;

/// Print the answer to every case
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge solve puzzle boards.in.zst -o boards.ans")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: InputArg,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Work each answer out again by an independent, slower method
    #[arg(long)]
    verify: bool,
    /// puzzle: follow each YES with the slides that solve the board (U, D, L, R: where the blank goes)
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.name;
    let options = &args.reading.options(problem, common)?.verify(args.verify).moves(args.moves);
    let opened = args.input.open()?;
    let (output, total_bytes) =
        (Destination::open(args.output.as_deref(), Some(&opened))?, opened.len());
    let (input_name, input) = opened.into_input();
    let verb = if args.verify { "solved and verified" } else { "solved" };
    Streaming { verb, input_name: &input_name, total_bytes, common, options }
        .run(output, |output| problem.solve(input, output, options))
}
