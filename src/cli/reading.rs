//! The flags for a built-in problem's other layouts and rules.

use clap::{Args, ValueEnum};

use super::args::Common;
use crate::jobs::AnyProblem;
use crate::{Board, Error, Goal, Options};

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
    pub fn options(&self, problem: &AnyProblem, common: &Common) -> Result<Options, Error> {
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
        problem.require_suitable(&options)?;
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
