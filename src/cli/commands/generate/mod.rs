mod suite;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::Streaming;
use super::answers::flags::{AnsweringArgs, RuleArg, parse_answer_ending};
use crate::base::Failure;
use crate::cases::Strictness;
use crate::cases::generate::{Amount, Choices, Narrowing};
use crate::cli::args::{
    Common, parse_bytes, parse_range, parse_seconds, refuse_to_replace_program,
};
use crate::cli::exit::Exit;
use crate::cli::problem::{GroupArg, ProblemArg};
use crate::cli::progress::with_status;
use crate::cli::validating::ValidatorArgs;
use crate::dataset::suite::{DEFAULT_SEED, MAX_FILES};
use crate::dataset::{Patience, Sifter};
use crate::files::{AnswerEnding, Destination};
use crate::format::generate::shapes_by_family;
use crate::{Error, Problem, Summary};

/// With a validator.
const PATIENCE: Patience = Patience { draws: 300, wasted_bytes: 256 << 20 };
const SHAPES_PER_LINE: usize = 7;

const EXAMPLES: &str = "
Examples:
  gridjudge gen puzzle --bytes 2G --size 999x999 --answer no -o large.in
  gridjudge gen 'n; a[n] where 1 <= n, a <= 1e5' --set n=5
  gridjudge gen 'n; (u v)[n-1] where 2 <= n <= 1e5; tree(n, u, v)' --shape largest,path";

/// Generate valid input, or a whole suite of inputs and answers
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    group: GroupArg,
    /// The same seed and flags give the same bytes, on any machine and in any release
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// How many cases [default: 10; orbs: 1; a format: a few]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop after the case that reaches this size. K, M, G, T are powers of 1024; KB, MB, GB, TB of 1000
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, conflicts_with = "cases")]
    bytes: Option<u64>,
    /// Narrow a name, as in n=5 or a=1..3; a built-in problem has side, rows and cols. May be repeated
    #[arg(long, value_name = "NAME=RANGE")]
    set: Vec<Narrowing>,
    /// Rows x columns (999x999), both sides (50), or a range for each side (2..50, 2..5x90..99)
    #[arg(long, value_parser = parse_size, conflicts_with = "set")]
    size: Option<(RangeInclusive<u32>, RangeInclusive<u32>)>,
    /// The kind of case; see below. A format takes several, and NAME=SHAPE for one name
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    shape: Vec<String>,
    /// puzzle, orbs: only solvable cases, or only unsolvable ones
    #[arg(long)]
    answer: Option<Solvable>,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a judge-ready set of .in and .ans files into DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "bytes", "size", "shape", "answer", "output"])]
    suite: Option<PathBuf>,
    /// With --suite: about how many inputs it has [default: 60]
    #[arg(long, value_name = "N", requires = "suite", value_parser = clap::value_parser!(u64).range(1..=MAX_FILES as u64))]
    files: Option<u64>,
    /// With --suite: add what your own program prints; {seed} in it is replaced. May be repeated
    #[arg(long, value_name = "CMD", requires = "suite")]
    generator: Vec<String>,
    /// With --suite: add an input that catches each flawed solution in these files and folders
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "suite")]
    solutions: Vec<PathBuf>,
    /// With --solutions: how long each search for such an input may take [default: 10]
    #[arg(long, value_name = "S", value_parser = parse_seconds, requires = "solutions")]
    seconds: Option<Duration>,
    /// With --suite: replace files that it did not write, or that have changed since
    #[arg(long, requires = "suite")]
    force: bool,
    #[command(flatten)]
    validating: ValidatorArgs,
    #[command(flatten)]
    answering: AnsweringArgs,
    /// With --suite: the ending of the answers [default: ans]
    #[arg(long, value_name = "ans|out", value_parser = parse_answer_ending)]
    answer_ext: Option<AnswerEnding>,
    #[command(flatten)]
    rule: RuleArg,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Solvable {
    Yes,
    No,
}

fn after_help() -> String {
    let mut help = String::new();
    for facts in Problem::all().map(Problem::facts) {
        let (least, most) = facts.default_sides;
        help += &format!("Shapes for {} (default size {least}..{most}):\n", facts.name);
        for shape in facts.shapes {
            help += &format!("  {:12} {}\n", shape.name, shape.about);
        }
    }
    help += "Shapes for a format, where it has a place for them:\n";
    for (family, names) in shapes_by_family() {
        for (line, names) in names.chunks(SHAPES_PER_LINE).enumerate() {
            help += &format!("  {:12} {}\n", if line == 0 { family } else { "" }, names.join(" "));
        }
    }
    help + EXAMPLES
}

fn parse_size(text: &str) -> Result<(RangeInclusive<u32>, RangeInclusive<u32>), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X']).unwrap_or((text, text));
    Ok((parse_range(rows)?, parse_range(cols)?))
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.group.narrow(args.problem.resolve()?)?;
    if let Some(folder) = &args.suite {
        return suite::write(&args, &problem, folder, common);
    }
    args.refuse_suite_flags()?;
    args.problem.refuse_to_replace(args.output.as_deref())?;
    let options = &common.options();
    let streaming =
        Streaming { verb: "generated", input_name: "", total_bytes: args.bytes, common, options };
    let source = problem.input_source(args.choices(), options)?;
    let amount = args.cases.map(Amount::Cases).or(args.bytes.map(Amount::Bytes));
    let validator = args.validating.resolve()?;
    let output = Destination::open(args.output.as_deref(), None)?;
    let Some(validator) = validator else {
        return streaming.run(output, |output| {
            Ok(Summary { cases: source.write(args.seed, amount, output)?, ..Summary::default() })
        });
    };
    refuse_to_replace_program(&validator.program, args.output.as_deref())?;
    let source = problem.input_source(args.choices(), &options.with_own_progress())?;
    let draw = |seed: u64, output: &mut dyn Write| source.write(seed, amount, output).map(drop);
    let mut sifter = Sifter::new(&problem, &validator, &args.set, options);
    let status = || "looking for an input that the validator accepts".to_owned();
    let found = with_status(common, status, || sifter.find(&draw, args.seed, amount, PATIENCE))?;
    let text = found.ok_or_else(|| sifter.gave_up())?;
    let input = text.to_input()?;
    streaming.run(output, |output| {
        let summary = problem.validate(input, Strictness::Strict, options)?;
        io::copy(&mut text.reader(), output).map_err(Error::Write)?;
        Ok(summary)
    })
}

impl Args {
    pub fn runs_programs(&self) -> bool {
        self.answering.runs_programs()
            || self.validating.is_given()
            || !self.generator.is_empty()
            || !self.solutions.is_empty()
    }

    fn refuse_suite_flags(&self) -> Result<(), Failure> {
        let flag = self.answering.first_given().or(self.answer_ext.map(|_| "--answer-ext"));
        match flag.or(self.rule.empty_board_seen.then_some("--empty-board-seen")) {
            Some(flag) => {
                Err(Failure::usage(format!("{flag} is about answers, which only --suite writes")))
            }
            None => Ok(()),
        }
    }

    fn choices(&self) -> Choices {
        Choices {
            narrowings: self.set.clone(),
            size: self.size.clone(),
            shapes: self.shape.clone(),
            solvable: self.answer.map(|answer| answer == Solvable::Yes),
        }
    }
}
