use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Streaming;
use crate::cli::args::{Common, parse_range};
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::data_set::Destination;
use crate::failure::Failure;
use crate::jobs::data::suite::{self, DEFAULT_SEED};
use crate::text::{counted, shown};
use crate::{Generator, Problem};

/// Generate valid input, or a whole suite of inputs and answers
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// The same seed and flags give the same bytes, on any machine and in any release
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// How many cases [default: 10; orbs: 1]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop after the case that reaches this size. K, M, G, T are powers of 1024; KB, MB, GB, TB of 1000
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, conflicts_with = "cases")]
    bytes: Option<u64>,
    /// Rows x columns (999x999), both sides (50), or a range for each side (2..50, 2..5x90..99)
    #[arg(long, value_parser = parse_size)]
    size: Option<(RangeInclusive<u32>, RangeInclusive<u32>)>,
    /// The kind of case; see below [default: random]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// puzzle, orbs: only solvable cases, or only unsolvable ones
    #[arg(long, value_parser = ["yes", "no"])]
    answer: Option<String>,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a judge-ready set of .in and .ans files into DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "bytes", "size", "shape", "answer", "output"])]
    suite: Option<PathBuf>,
}

fn after_help() -> String {
    let mut help = String::new();
    for facts in Problem::all().map(Problem::facts) {
        let _ = writeln!(
            help,
            "Shapes for {} (default size {}..{}):",
            facts.name, facts.default_sides.0, facts.default_sides.1
        );
        facts
            .shapes
            .iter()
            .for_each(|shape| _ = writeln!(help, "  {:12} {}", shape.name, shape.about));
    }
    help + "\nExample:\n  gridjudge gen puzzle --bytes 2G --size 999x999 --answer no -o large.in"
}

fn parse_size(text: &str) -> Result<(RangeInclusive<u32>, RangeInclusive<u32>), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X']).unwrap_or((text, text));
    Ok((parse_range(rows)?, parse_range(cols)?))
}

pub fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let power = ["K", "M", "G", "T"]
        .iter()
        .position(|prefix| unit.starts_with(prefix))
        .map_or(0, |index| index as i32 + 1);
    let base = match &unit[usize::from(power > 0)..] {
        "" | "IB" => Some(1024f64),
        "B" => Some(1000f64),
        _ => None,
    };
    let bytes =
        number.parse::<f64>().ok().zip(base).map(|(number, base)| number * base.powi(power));
    let bytes = bytes.filter(|bytes| (1.0..2f64.powi(63)).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or("expected a size such as 4096, 500M or 2G")
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let (problem, options) = (args.problem.built_in("name one")?, &common.options());
    if let Some(folder) = args.suite {
        let inputs = suite::write(problem, args.seed, &folder, &folder, options)?;
        common.summarise(format!(
            "wrote {} and their answers to {}",
            counted(inputs as u64, "input"),
            shown(&folder)
        ));
        return Ok(Exit::Done);
    }
    let generator = Generator::new(args.seed);
    let generator = args.cases.into_iter().fold(generator, Generator::cases);
    let generator = args.bytes.into_iter().fold(generator, Generator::bytes);
    let generator =
        args.size.into_iter().fold(generator, |generator, (rows, cols)| generator.size(rows, cols));
    let generator = args.shape.as_deref().into_iter().fold(generator, Generator::shape);
    let generator =
        args.answer.iter().map(|answer| answer == "yes").fold(generator, Generator::solvable);
    let output = Destination::open(args.output.as_deref(), None)?;
    let streaming =
        Streaming { verb: "generated", input_name: "", total_bytes: args.bytes, common, options };
    streaming.run(output, |output| problem.generate(&generator, output, options))
}
