//! UVa 141: the Spot Game.
//!
//! A pattern's fingerprint is the same for all four of its rotations, and a move updates it in
//! constant time. Fingerprints only nominate a repeat: the patterns themselves confirm it.

mod explain;
mod generate;
pub mod referee;
mod solver;
#[cfg(test)]
mod tests;
mod whole_boards;

use super::figure::Explanation;
use super::recipe::{Recipe, SuiteFile};
use super::{Facts, Rules, Settings, Solver};
use crate::cpu::Kernel;
use crate::framing::grid::{Body, Case, Ending, Fault, Header, Limits, Size};
use crate::random::Random;
use crate::scan::{MINUS, PLUS};
use referee::{Hashed, Outcome};

pub struct Spot;

/// A row, a column and a sign, as they stand in the input.
type Move = [u32; 3];

static FACTS: Facts = Facts {
    name: "spot",
    alias: "uva141",
    title: "The Spot Game",
    origin: "UVa 141",
    header: Header::Side,
    body: Body { tokens_per_cell: 0, tokens_per_row: 6, line_width: Some(3), has_signs: true },
    ending: Ending::Terminator,
    judge_limits: Limits::sides(2, 50),
    limits: Limits::sides(1, 4096),
    flags: &["--empty-board-seen"],
    shapes: generate::SHAPES,
    default_sides: (2, 50),
    samples: &[include_str!("../../../data/spot/sample.in")],
    statement: include_str!("statement.tex"),
    accepted_solution: include_str!("accepted.cpp"),
};

/// Where a cell, counted from 1, goes in a quarter turn clockwise.
fn turned(side: u32, (row, col): (u32, u32)) -> (u32, u32) {
    (col, side + 1 - row)
}

/// The player who did not make the move with this number.
fn winner(losing_move: usize) -> usize {
    losing_move % 2 + 1
}

impl Rules for Spot {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn solver(&self, settings: &Settings, kernel: Kernel) -> Box<dyn Solver> {
        Box::new(solver::SpotSolver::new(settings, kernel))
    }

    fn expected(&self, size: Size, index: usize, _: &Settings) -> String {
        let number = index / 3 + 1;
        match index % 3 {
            0 => format!("a row from 1 to {} for move {number} of {}", size.rows, 2 * size.rows),
            1 => format!("a column from 1 to {} for move {number}", size.rows),
            _ => format!("`+` or `-` for move {number}"),
        }
    }

    fn first_fault(&self, case: &Case, settings: &Settings) -> Option<Fault> {
        let side = case.size.rows;
        let tokens = case.joined();
        let is_well_formed = |(index, token): (usize, &u32)| match index % 3 {
            2 => [PLUS, MINUS].contains(token),
            _ => (1..=side).contains(token),
        };
        let malformed = tokens.iter().enumerate().position(|token| !is_well_formed(token));
        let (moves, _) = tokens[..malformed.unwrap_or(tokens.len())].as_chunks();
        match Hashed::new(settings).play(side, moves) {
            Outcome::Illegal(number) => {
                let [row, col, sign] = moves[number - 1];
                let (expected, verb) = match sign {
                    PLUS => ("an empty square", "puts a spot on an occupied square"),
                    _ => ("an occupied square", "takes a spot off an empty square"),
                };
                let found = format!("that move {number} {verb} (row {row}, column {col})");
                Some(Fault::new(3 * (number - 1), expected.into()).found(found))
            }
            _ => {
                malformed.map(|index| Fault::new(index, self.expected(case.size, index, settings)))
            }
        }
    }

    fn kind_of_answer(&self, answer: &[u8]) -> &'static str {
        ["Player 1 wins", "Player 2 wins"]
            .into_iter()
            .find(|kind| answer.starts_with(kind.as_bytes()))
            .unwrap_or("Draw")
    }

    fn explain(&self, case: &Case, settings: &Settings) -> Explanation {
        explain::explain(case, settings)
    }

    fn fit(&self, recipe: Recipe, size: Size) -> Option<Size> {
        (size.rows >= generate::smallest_side(recipe.shape)).then_some(size)
    }

    fn generate(&self, recipe: Recipe, size: Size, random: &mut Random, body: &mut Vec<u32>) {
        body.extend(generate::generate(recipe.shape, size.rows, random).as_flattened());
    }

    fn suite(&self) -> Vec<SuiteFile> {
        generate::suite()
    }
}
