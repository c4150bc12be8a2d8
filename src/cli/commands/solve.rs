use std::path::PathBuf;

use super::Streaming;
use crate::base::Failure;
use crate::builtin::jobs::solve::solve_leniently;
use crate::cases::AnyProblem;
use crate::cli::args::{Common, InputArg};
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::ReadingFlags;
use crate::files::Destination;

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
    reading: ReadingFlags,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem =
        args.problem.built_in("`gridjudge run PROBLEM INPUT -- COMMAND` runs your own")?;
    let options = &args
        .reading
        .options(&AnyProblem::BuiltIn(problem), common)?
        .verify(args.verify)
        .moves(args.moves);
    let opened = args.input.open()?;
    let output = Destination::open(args.output.as_deref(), Some(&opened))?;
    let total_bytes = opened.len();
    let (input_name, input) = opened.into_input();
    let verb = if args.verify { "solved and verified" } else { "solved" };
    Streaming { verb, input_name: &input_name, total_bytes, common, options }
        .run(output, |output| solve_leniently(problem, input, output, options))
}
