use std::io::Write;
use std::path::PathBuf;

use crate::Problem;
use crate::base::Failure;
use crate::builtin::jobs::explain::explain;
use crate::cli::args::{Common, InputArg};
use crate::cli::draw::{svg, terminal};
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::progress::with_bar;
use crate::cli::reading::ReadingFlags;
use crate::cli::report::{unless_pipe_closed, warn};
use crate::files::Destination;

/// Show why one case has its answer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge explain spot games.in --case 3 --svg game.svg")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: InputArg,
    /// The case, counted from 1
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    case: u64,
    /// Also draw it as a self-contained picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let any_problem = args.problem.resolve()?;
    let Some(problem) = any_problem.built_in() else { return Err(refusal()) };
    let options = args.reading.options(&any_problem, common)?;
    let opened = args.input.open()?;
    let picture = args.svg.as_deref().map(|path| Destination::open(Some(path), Some(&opened)));
    let picture = picture.transpose()?;
    let total_bytes = opened.len();
    let (name, input) = opened.into_input();
    let result =
        with_bar(common, &options, total_bytes, || explain(problem, input, args.case, &options));
    let (size, explanation, warnings) = result.map_err(|error| Failure::of(error, &name, ""))?;
    warn(&warnings, &name);
    let heading = format!("{problem}, case {} ({size}): {}", args.case, explanation.answer);
    if let Some(picture) = picture {
        picture.finish_with(svg::draw(&heading, &explanation).as_bytes())?;
    }
    if args.svg.is_none_or(|path| path.as_os_str() != "-") {
        let text = terminal::draw(&heading, &explanation);
        unless_pipe_closed(anstream::stdout().write_all(text.as_bytes()))?;
    }
    Ok(Exit::Done)
}

fn refusal() -> Failure {
    let names: Vec<&str> = Problem::all().map(Problem::name).collect();
    Failure::usage(format!(
        "only the answers of a built-in problem can be explained: {}\n  \
         hint: with a format, `gridjudge extract PROBLEM INPUT --case K` shows one case",
        names.join(", ")
    ))
}
