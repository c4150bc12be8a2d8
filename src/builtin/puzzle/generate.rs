//! Making boards.

use super::solver::PuzzleSolver;
use crate::base::Random;
use crate::builtin::grid::{GridCase, Size};
use crate::builtin::recipe::Solvability::{self, Either, Solvable, Unsolvable};
use crate::builtin::recipe::{CaseMaker, Generates, Shape};
use crate::options::Settings;
use crate::simd::Kernel;

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    Random,
    Solved,
    Scrambled,
    Swap,
    Reversed,
    Cycle,
}

pub const RANDOM: Shape = Shape::new("random", &Arrangement::Random, "any order of the tiles");
pub const SOLVED: Shape = Shape::new("solved", &Arrangement::Solved, "the goal itself");
pub const SCRAMBLED: Shape = Shape::new(
    "scrambled",
    &Arrangement::Scrambled,
    "the goal after real slides, so always solvable",
);
pub const SWAP: Shape =
    Shape::new("swap", &Arrangement::Swap, "the goal with two tiles exchanged, so never solvable");
pub const REVERSED: Shape = Shape::new(
    "reversed",
    &Arrangement::Reversed,
    "the tiles in falling order, for the most inversions",
);
pub const CYCLE: Shape =
    Shape::new("cycle", &Arrangement::Cycle, "all the tiles in one long cycle");

pub const SHAPES: &[Shape] = &[RANDOM, SOLVED, SCRAMBLED, SWAP, REVERSED, CYCLE];

const SLIDES_PER_CELL: usize = 8;

impl Generates for Arrangement {
    fn fit(&self, size: Size, wanted: Solvability) -> Option<Size> {
        let has_two_tiles = size.cells() >= 3;
        let can_be_made = match (self, wanted) {
            (Self::Solved | Self::Scrambled, _) => wanted != Unsolvable,
            (Self::Swap, _) => has_two_tiles && wanted != Solvable,
            (_, Unsolvable) => has_two_tiles,
            (Self::Reversed | Self::Cycle, Solvable) => !size.is_line(),
            _ => true,
        };
        can_be_made.then_some(size)
    }

    fn case_maker(&self, wanted: Solvability) -> Box<dyn CaseMaker> {
        let solver = PuzzleSolver::new(Settings::default(), Kernel::fastest());
        Box::new(BoardMaker { arrangement: *self, wanted, solver })
    }
}

struct BoardMaker {
    arrangement: Arrangement,
    wanted: Solvability,
    solver: PuzzleSolver,
}

impl CaseMaker for BoardMaker {
    fn make(&mut self, size: Size, random: &mut Random, board: &mut Vec<u32>) {
        write_goal(size.cells(), board);
        self.arrange(size, random, board);
        if self.wanted == Either {
            return;
        }
        let case = GridCase { number: 1, size, parts: &[board] };
        if self.solver.is_solvable(&case) != Some(self.wanted == Solvable) {
            // Exchanging any two tiles flips the answer.
            let mut last_tiles = board.iter_mut().rev().filter(|tile| **tile != 0);
            if let Some((last, before)) = last_tiles.next().zip(last_tiles.next()) {
                std::mem::swap(last, before);
            }
        }
    }
}

/// Fills the empty `board` with 1, 2, 3, … and the blank.
fn write_goal(cells: usize, board: &mut Vec<u32>) {
    const SMALL: usize = 64;
    if cells <= SMALL {
        // Making too many takes no branch on the size, which could not be predicted.
        board.extend(1..SMALL as u32 + 1);
        board.truncate(cells - 1);
    } else {
        board.extend(1..cells as u32);
    }
    board.push(0);
}

impl BoardMaker {
    /// `board` starts as the goal.
    fn arrange(&self, size: Size, random: &mut Random, board: &mut [u32]) {
        let tiles = board.len() - 1;
        match self.arrangement {
            // On a line, only the blank's place is free.
            Arrangement::Random if size.is_line() && self.wanted == Solvable => {
                board[random.below(tiles + 1)..].rotate_right(1);
            }
            Arrangement::Random => random.shuffle(board),
            Arrangement::Solved => {}
            Arrangement::Scrambled => scramble(size, random, board),
            Arrangement::Swap => {
                let first = random.below(tiles);
                board.swap(first, (first + 1 + random.below(tiles - 1)) % tiles);
            }
            Arrangement::Reversed => board[..tiles].reverse(),
            // This is Sattolo's shuffle.
            Arrangement::Cycle => {
                for last in (1..tiles).rev() {
                    board.swap(last, random.below(last));
                }
            }
        }
    }
}

fn scramble(size: Size, random: &mut Random, board: &mut [u32]) {
    let mut row = size.rows - 1;
    let mut col = size.cols - 1;
    for _ in 0..SLIDES_PER_CELL * size.cells() {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][random.below(4)];
        let next_row = row.wrapping_add_signed(down);
        let next_col = col.wrapping_add_signed(right);
        if next_row < size.rows && next_col < size.cols {
            let blank = row * size.cols + col;
            let next = next_row * size.cols + next_col;
            board.swap(blank as usize, next as usize);
            row = next_row;
            col = next_col;
        }
    }
}
