//! POJ 2893: the M × N sliding puzzle.
//!
//! A slide along a row keeps the tiles' order. A slide along a column carries a tile past N - 1
//! others and moves the blank one row. So the parity of the inversions, plus the blank's row when N
//! is even, never changes, and a board can reach exactly the boards that agree with it on that.

#[cfg(feature = "cli")]
mod explain;
mod generate;
mod goal;
pub mod inversions;
#[cfg(feature = "cli")]
mod package;
pub mod parity;
mod replay;
#[cfg(feature = "cli")]
mod shrink;
mod slides;
pub mod solver;
#[cfg(test)]
mod tests;

use super::grid::{BodyShape, CasesEnd, Fault, GridCase, Header, Size, SizeLimits};
use super::rules::{Facts, Reads, Rules, ServesCommands, Solves};
use super::solver::Solver;
use crate::options::{Flag, Settings};
use crate::simd::Kernel;

pub struct Puzzle;

const MAX_CELLS: u32 = 100_000_000;

static FACTS: Facts = Facts {
    name: "puzzle",
    alias: "poj2893",
    header: Header::RowsAndColumns,
    body: BodyShape { tokens_per_cell: 1, tokens_per_row: 0, line_width: None, has_signs: false },
    ending: CasesEnd::Terminator,
    judge_limits: SizeLimits { needs_odd_side: true, ..SizeLimits::sides(2, 999) },
    limits: SizeLimits { max_cells: MAX_CELLS as u64, ..SizeLimits::sides(1, MAX_CELLS) },
    flags: &[Flag::Counted, Flag::Board, Flag::Numbered, Flag::Goal, Flag::Moves, Flag::Answer],
    shapes: generate::SHAPES,
    default_sides: (2, 9),
};

impl ServesCommands for Puzzle {}

impl Rules for Puzzle {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }
}

impl Reads for Puzzle {
    fn expected(&self, size: Size, index: usize, _: &Settings) -> String {
        format!("a tile from 0 to {} for {}", size.cells() - 1, size.name_cell(index))
    }

    fn first_fault(&self, case: &GridCase, settings: &Settings) -> Option<Fault> {
        let cells = case.size.cells();
        // Zeroed memory costs nothing until it is touched, so a header alone takes no room.
        let mut seen = vec![0u8; cells.div_ceil(8)];
        let is_seen = |seen: &[u8], tile: usize| seen[tile / 8] >> (tile % 8) & 1 == 1;
        let mut first_bad = None;
        for (index, tile) in case.tokens().map(|tile| tile as usize).enumerate() {
            if tile < cells && !is_seen(&seen, tile) {
                seen[tile / 8] |= 1 << (tile % 8);
            } else {
                first_bad.get_or_insert((index, tile));
            }
        }
        let (index, tile) = first_bad?;
        let mut fault = if tile < cells {
            Fault::new(index, "each tile once".into()).found(format!("tile {tile} again"))
        } else {
            Fault::new(index, self.expected(case.size, index, settings))
        };
        fault.repeats = case.tokens().take(index).position(|other| other as usize == tile);
        if case.tokens().count() == cells {
            fault.hint = match (0..cells).find(|&tile| !is_seen(&seen, tile)) {
                Some(0) if tile == cells => Some(format!("the blank is written 0, not {cells}")),
                Some(0) => Some("the blank, 0, is missing".into()),
                Some(missing) => Some(format!("tile {missing} is missing")),
                None => None,
            };
        }
        Some(fault)
    }
}

impl Solves for Puzzle {
    fn solver(&self, settings: &Settings, kernel: Kernel) -> Box<dyn Solver> {
        Box::new(solver::PuzzleSolver::new(*settings, kernel))
    }

    fn answers_vary(&self, settings: &Settings) -> bool {
        settings.moves
    }
}
