//! Arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::report::say;
use crate::data_set::Opened;
use crate::failure::Failure;
use crate::{Board, Error, Goal, Options, Problem};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Worker threads [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// No progress bar or summary; warnings stay
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Common {
    pub fn options(&self) -> Options {
        Options::new().threads(self.threads.unwrap_or(0) as usize)
    }

    pub fn summarise(&self, summary: impl std::fmt::Display) {
        if !self.quiet {
            say(summary);
        }
    }
}

/// The problems' names and aliases, with `extra` beside them.
pub fn problem_names(extra: Option<PossibleValue>) -> PossibleValuesParser {
    let value = |problem: Problem| {
        let facts = problem.facts();
        PossibleValue::new(facts.name)
            .alias(facts.alias)
            .help(format!("{}, {} (or {})", facts.origin, facts.title, facts.alias))
    };
    Problem::all().map(value).chain(extra).into()
}

#[derive(Args)]
pub struct ProblemArg {
    /// The problem
    #[arg(value_name = "PROBLEM", ignore_case = true, value_parser = problem_names(None).try_map(|name| name.parse::<Problem>()))]
    pub name: Problem,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalArg {
    BlankLast,
    BlankFirst,
    Spiral,
}

#[derive(Args)]
pub struct Reading {
    /// The first number is the count of cases, and there is no terminator
    #[arg(long, help_heading = "Other layouts and rules")]
    counted: bool,
    /// puzzle: `square` for headers of one number, or a size such as `4x4` for no headers
    #[arg(long, value_name = "square|RxC", value_parser = parse_board, help_heading = "Other layouts and rules")]
    board: Option<Board>,
    /// puzzle: the board to reach [default: blank-last]
    #[arg(long, help_heading = "Other layouts and rules")]
    goal: Option<GoalArg>,
    /// spot: the empty board counts as seen from the start
    #[arg(long, help_heading = "Other layouts and rules")]
    empty_board_seen: bool,
}

impl Reading {
    /// Fails at once if a flag does not suit the problem.
    pub fn options(&self, problem: Problem, common: &Common) -> Result<Options, Error> {
        let goal = match self.goal {
            None | Some(GoalArg::BlankLast) => Goal::BlankLast,
            Some(GoalArg::BlankFirst) => Goal::BlankFirst,
            Some(GoalArg::Spiral) => Goal::Spiral,
        };
        let options = common
            .options()
            .counted(self.counted)
            .goal(goal)
            .empty_board_seen(self.empty_board_seen);
        let options = self.board.into_iter().fold(options, Options::board);
        options.plan(problem, crate::framing::grid::Trailing::Warn)?;
        Ok(options)
    }
}

fn parse_board(text: &str) -> Result<Board, &'static str> {
    let fixed = text
        .split_once(['x', 'X'])
        .and_then(|(rows, cols)| Some(Board::Fixed(rows.parse().ok()?, cols.parse().ok()?)));
    fixed
        .or((text == "square").then_some(Board::Square))
        .ok_or("expected `square` or a size such as `4x4`")
}

/// `K` or `K..L`, counted from 1, both ends included.
pub fn parse_range<T: FromStr + PartialOrd + From<u8>>(
    text: &str,
) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if T::from(1) <= low && low <= high => Ok(low..=high),
        _ => Err("expected a number from 1 up, or a rising range such as `2..50`"),
    }
}

#[derive(Args)]
pub struct InputArg {
    /// The input, which may be gzip or zstd [default: standard input]
    #[arg(value_name = "INPUT")]
    path: Option<PathBuf>,
}

impl InputArg {
    pub fn open(&self) -> Result<Opened, Failure> {
        Opened::new(self.path.as_deref())
    }
}
