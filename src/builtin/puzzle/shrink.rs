//! Simpler sliding puzzles. The other variant of each edit has the other parity.

use std::ops::Range;

use super::Puzzle;
use crate::builtin::grid::Size;
use crate::builtin::shrink::edits::{Shrinks, Variant, cut_board, ranks};
use crate::builtin::shrink::form::BoardCase;

impl Shrinks for Puzzle {
    fn places(&self, size: Size) -> usize {
        size.cells()
    }

    fn disorder(&self, case: &BoardCase) -> u64 {
        let board = &case.body;
        (0..board.len()).filter(|&cell| board[cell] != tile_of(cell, board)).count() as u64
    }

    /// The tiles that are left keep their order. If the blank is cut, the least of them is the new one.
    fn cut(
        &self,
        case: &BoardCase,
        rows: &Range<usize>,
        cols: &Range<usize>,
        variant: Variant,
    ) -> Vec<u32> {
        let mut board = ranks(&cut_board(&case.body, case.size, rows, cols));
        if variant == Variant::Other {
            exchange_two_tiles(&mut board);
        }
        board
    }

    /// Brings home the tiles of these cells.
    fn tidy(&self, case: &BoardCase, places: Range<usize>, variant: Variant) -> Vec<u32> {
        let mut board = case.body.clone();
        let mut cell_of = vec![0; board.len()];
        for (cell, &tile) in board.iter().enumerate() {
            cell_of[tile as usize] = cell;
        }
        for cell in places {
            let from = cell_of[tile_of(cell, &board) as usize];
            cell_of[board[cell] as usize] = from;
            board.swap(cell, from);
        }
        if variant == Variant::Other {
            exchange_two_tiles(&mut board);
        }
        board
    }
}

/// The tile that a solved board has in this cell.
fn tile_of(cell: usize, board: &[u32]) -> u32 {
    ((cell + 1) % board.len()) as u32
}

/// Flips the parity, with tiles that are out of place anyway if there are such.
fn exchange_two_tiles(board: &mut [u32]) {
    let tiles = (0..board.len()).rev().filter(|&cell| board[cell] != 0);
    let misplaced = tiles.clone().filter(|&cell| board[cell] != tile_of(cell, board));
    let at_home = tiles.filter(|&cell| board[cell] == tile_of(cell, board));
    let chosen: Vec<usize> = misplaced.chain(at_home).take(2).collect();
    if let [first, second] = chosen[..] {
        board.swap(first, second);
    }
}
