//! The exact count, on a textbook Fenwick tree. It shares nothing with the fast path, so it can verify it.

use super::goal;
use crate::builtin::grid::{GridCase, Size};
use crate::options::Goal;

/// The two numbers that the rule needs, for one board.
pub struct InversionCounts {
    /// Pairs of tiles, the blank aside, with the larger first.
    pub inversions: u64,
    pub blank_cell: usize,
}

impl InversionCounts {
    /// `tiles` must be a permutation of `0..cells`.
    pub fn of(cells: usize, tiles: impl Iterator<Item = u32>) -> Self {
        let mut tree = vec![0u32; cells];
        let mut inversions = 0;
        let mut blank_cell = 0;
        let mut placed = 0;
        for (cell, tile) in tiles.map(|tile| tile as usize).enumerate() {
            if tile == 0 {
                blank_cell = cell;
                continue;
            }
            let mut smaller = 0;
            let mut node = tile;
            while node > 0 {
                smaller += tree[node];
                node &= node - 1;
            }
            inversions += u64::from(placed - smaller);
            placed += 1;
            node = tile;
            while node < cells {
                tree[node] += 1;
                node += node & node.wrapping_neg();
            }
        }
        Self { inversions, blank_cell }
    }

    pub fn of_goal(goal: Goal, size: Size) -> Self {
        Self::of(size.cells(), goal::board(goal, size).into_iter())
    }

    pub fn rows_below_blank(&self, size: Size) -> u64 {
        u64::from(size.rows) - 1 - size.locate(self.blank_cell).0 as u64
    }

    /// The number whose parity no slide changes.
    pub fn total(&self, size: Size) -> u64 {
        self.inversions + if size.cols.is_multiple_of(2) { self.rows_below_blank(size) } else { 0 }
    }

    pub fn reaches(&self, goal: &Self, size: Size) -> bool {
        if size.is_line() {
            self.inversions == 0
        } else {
            self.total(size) % 2 == goal.total(size) % 2
        }
    }
}

pub fn is_solvable(case: &GridCase, goal: Goal) -> bool {
    InversionCounts::of(case.size.cells(), case.tokens())
        .reaches(&InversionCounts::of_goal(goal, case.size), case.size)
}
