//! The goal boards.

use crate::builtin::grid::Size;
use crate::options::Goal;

pub fn board(goal: Goal, size: Size) -> Vec<u32> {
    let cells = size.cells() as u32;
    match goal {
        Goal::BlankLast => (1..cells).chain([0]).collect(),
        Goal::BlankFirst => (0..cells).collect(),
        Goal::Spiral => {
            let mut board = Vec::with_capacity(size.cells());
            for row in 0..size.rows {
                board.extend((0..size.cols).map(|col| (spiral_index(size, row, col) + 1) % cells));
            }
            board
        }
    }
}

/// How many cells the spiral passes before this one.
fn spiral_index(size: Size, row: u32, col: u32) -> u32 {
    let ring = row.min(col).min(size.rows - 1 - row).min(size.cols - 1 - col);
    let height = size.rows - 2 * ring;
    let width = size.cols - 2 * ring;
    let row = row - ring;
    let col = col - ring;
    let along_ring =
        if row == 0 || col == width - 1 { row + col } else { 2 * (height + width - 2) - row - col };
    size.cells() as u32 - height * width + along_ring
}

/// The cell of each tile.
#[cfg(feature = "cli")]
pub fn homes(board: &[u32]) -> Vec<u32> {
    let mut homes = vec![0; board.len()];
    for (cell, &tile) in board.iter().enumerate() {
        homes[tile as usize] = cell as u32;
    }
    homes
}
