//! UVa 141: the Spot Game.
//!
//! A pattern's fingerprint is the same for all four of its rotations, and a move updates it in
//! constant time. Fingerprints only nominate a repeat: the patterns themselves confirm it.

mod bit_board;
#[cfg(feature = "cli")]
mod explain;
pub mod game;
mod generate;
#[cfg(feature = "cli")]
mod package;
pub mod referee;
#[cfg(feature = "cli")]
mod shrink;
mod solver;
#[cfg(test)]
mod tests;
mod whole_boards;

use super::grid::{BodyShape, CasesEnd, Fault, GridCase, Header, Size, SizeLimits};
use super::rules::{Facts, Reads, Rules, ServesCommands, Solves};
use super::solver::Solver;
use crate::options::{Flag, Settings};
use crate::simd::Kernel;
use crate::simd::numbers::{MINUS, PLUS};
use game::{GameEnd, JUDGE_MAX_SIDE, Move};
use referee::HashingReferee;

pub struct Spot;

static FACTS: Facts = Facts {
    name: "spot",
    alias: "uva141",
    header: Header::Side,
    body: BodyShape { tokens_per_cell: 0, tokens_per_row: 6, line_width: Some(3), has_signs: true },
    ending: CasesEnd::Terminator,
    judge_limits: SizeLimits::sides(2, JUDGE_MAX_SIDE),
    limits: SizeLimits::sides(1, 4096),
    flags: &[Flag::Counted, Flag::EmptyBoardSeen],
    shapes: generate::SHAPES,
    default_sides: (2, 50),
};

impl ServesCommands for Spot {}

impl Rules for Spot {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }
}

impl Reads for Spot {
    fn expected(&self, size: Size, index: usize, _: &Settings) -> String {
        let number = index / 3 + 1;
        match index % 3 {
            0 => format!("a row from 1 to {} for move {number} of {}", size.rows, 2 * size.rows),
            1 => format!("a column from 1 to {} for move {number}", size.rows),
            _ => format!("`+` or `-` for move {number}"),
        }
    }

    fn first_fault(&self, case: &GridCase, settings: &Settings) -> Option<Fault> {
        let side = case.size.rows;
        let tokens = case.joined();
        let malformed =
            (0..tokens.len()).find(|&index| !fits_its_field(side, index, tokens[index]));
        let (moves, _) = tokens[..malformed.unwrap_or(tokens.len())].as_chunks();
        if let GameEnd::Illegal(number) = HashingReferee::new(settings).play(side, moves) {
            return Some(illegal_move(number, moves[number - 1]));
        }
        malformed.map(|index| Fault::new(index, self.expected(case.size, index, settings)))
    }
}

fn fits_its_field(side: u32, index: usize, token: u32) -> bool {
    match index % 3 {
        2 => token == PLUS || token == MINUS,
        _ => (1..=side).contains(&token),
    }
}

fn illegal_move(number: usize, [row, col, sign]: Move) -> Fault {
    let (expected, verb) = match sign {
        PLUS => ("an empty square", "puts a spot on an occupied square"),
        _ => ("an occupied square", "takes a spot off an empty square"),
    };
    let found = format!("that move {number} {verb} (row {row}, column {col})");
    Fault::new(3 * (number - 1), expected.into()).found(found)
}

impl Solves for Spot {
    fn solver(&self, settings: &Settings, kernel: Kernel) -> Box<dyn Solver> {
        Box::new(solver::SpotSolver::new(settings, kernel))
    }
}
