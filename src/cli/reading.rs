//! The flags for a built-in problem's other layouts and rules.

use clap::{Args, ValueEnum};

use super::args::Common;
use crate::cases::AnyProblem;
use crate::{Board, Error, Goal, Options};

#[derive(Clone, Copy, ValueEnum)]
enum GoalArg {
    BlankLast,
    BlankFirst,
    Spiral,
}

#[derive(Args)]
pub struct ReadingFlags {
    /// The first number is the count of cases, and there is no terminator
    #[arg(long, help_heading = "Other layouts and rules")]
    counted: bool,
    /// puzzle: `square` for headers of one number, or a size such as `4x4` for no headers. Boards may then have brackets, `x` for the blank, or a digit a tile
    #[arg(long, value_name = "square|RxC", value_parser = parse_board, help_heading = "Other layouts and rules")]
    board: Option<Board>,
    /// puzzle, with --board: each board follows its own number
    #[arg(long, help_heading = "Other layouts and rules")]
    numbered: bool,
    /// puzzle: the board to reach [default: blank-last]
    #[arg(long, help_heading = "Other layouts and rules")]
    goal: Option<GoalArg>,
    /// spot: the empty board counts as seen from the start
    #[arg(long, help_heading = "Other layouts and rules")]
    empty_board_seen: bool,
}

impl ReadingFlags {
    /// Fails at once if a flag does not suit the problem.
    pub fn options(&self, problem: &AnyProblem, common: &Common) -> Result<Options, Error> {
        let goal = match self.goal {
            None | Some(GoalArg::BlankLast) => Goal::BlankLast,
            Some(GoalArg::BlankFirst) => Goal::BlankFirst,
            Some(GoalArg::Spiral) => Goal::Spiral,
        };
        let mut options = common
            .options()
            .counted(self.counted)
            .numbered(self.numbered)
            .goal(goal)
            .empty_board_seen(self.empty_board_seen);
        if let Some(board) = self.board {
            options = options.board(board);
        }
        problem.require_suitable(&options)?;
        Ok(options)
    }
}

fn parse_board(text: &str) -> Result<Board, &'static str> {
    const EXPECTED: &str = "expected `square` or a size such as `4x4`";
    if text == "square" {
        return Ok(Board::Square);
    }
    let (rows, cols) = text.split_once(['x', 'X']).ok_or(EXPECTED)?;
    match (rows.parse(), cols.parse()) {
        (Ok(rows), Ok(cols)) => Ok(Board::Fixed(rows, cols)),
        _ => Err(EXPECTED),
    }
}
