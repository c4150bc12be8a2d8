//! The cases that need no search: equal boards, and boards of one row or column.

use super::grid::{Cell, Grid};

/// Writes a shortest path that leaves the board as it is. A single cell has none.
pub fn stay(grid: &Grid, board: &[u32], path: &mut Vec<Cell>) -> Option<()> {
    for cell in grid.cells() {
        for &near in grid.neighbours(cell) {
            if board[near as usize] == board[cell as usize] {
                path.extend([cell, near]);
                return Some(());
            }
        }
    }
    path.extend([0, *grid.neighbours(0).first()?, 0]);
    Some(())
}

/// From where to where one orb must be carried to turn a line into a different one.
///
/// The finger has to visit the first and the last difference, and going beyond them could only
/// move equal orbs past each other.
pub fn carry(start: &[u32], target: &[u32]) -> Option<(Cell, Cell)> {
    let differs = |&cell: &usize| start[cell] != target[cell];
    let first = (0..start.len()).find(differs)?;
    let last = (0..start.len()).rfind(differs)?;
    let moves_right = |before: &[u32], after: &[u32]| {
        before[first] == after[last] && before[first + 1..=last] == after[first..last]
    };
    if moves_right(start, target) {
        Some((first as Cell, last as Cell))
    } else {
        moves_right(target, start).then_some((last as Cell, first as Cell))
    }
}
