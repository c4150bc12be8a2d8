//! The rectangle that is still to be solved, and the order in which its edges come off.
//!
//! It always holds the blank and the blank's home. Of two opposite edges, at most one has that
//! home on it, so the other can always be finished.

use std::ops::Range;

use super::board::{Direction, SlidingBoard};

/// One side of the region, and the axes that make it the top row.
pub struct RegionEdge {
    /// The cell at the end that is filled first.
    pub corner: usize,
    pub forward: Direction,
    pub inward: Direction,
    /// The cells on the edge: at least 2.
    pub length: isize,
    /// The lines in the region, this one included: at least 3.
    pub depth: isize,
}

pub struct Region {
    rows: Range<usize>,
    cols: Range<usize>,
    stride: usize,
}

impl Region {
    /// The board less the edges that are right already, but no thinner than 2 unless the board is.
    pub fn unsolved(board: &SlidingBoard, rows: usize) -> Self {
        let stride = board.cols();
        let (home_row, home_col) = board.row_and_col(board.blank_home());
        let mut region = Self { rows: 0..rows, cols: 0..stride, stride };
        region.rows = trim(0..rows, home_row as usize, |row| region.row_is_home(board, row));
        region.cols = trim(0..stride, home_col as usize, |col| region.col_is_home(board, col));
        region
    }

    pub fn is_solved(&self, board: &SlidingBoard) -> bool {
        self.rows.clone().all(|row| self.row_is_home(board, row))
    }

    fn row_is_home(&self, board: &SlidingBoard, row: usize) -> bool {
        self.cols.clone().all(|col| is_home(board, row * self.stride + col))
    }

    fn col_is_home(&self, board: &SlidingBoard, col: usize) -> bool {
        self.rows.clone().all(|row| is_home(board, row * self.stride + col))
    }

    pub fn top_left(&self) -> usize {
        self.rows.start * self.stride + self.cols.start
    }

    /// Gives up the next edge to fill, until 2 × 2 is left. Short edges go first, as tiles travel
    /// least in a square.
    pub fn peel(&mut self, board: &SlidingBoard) -> Option<RegionEdge> {
        use Direction::{Down, Left, Right, Up};
        let height = self.rows.len();
        let width = self.cols.len();
        if height.max(width) <= 2 {
            return None;
        }
        let (home_row, home_col) = board.row_and_col(board.blank_home());
        let (row, vertical) = far_end(&self.rows, home_row as usize, Down, Up);
        let (col, horizontal) = far_end(&self.cols, home_col as usize, Right, Left);
        let (forward, inward) =
            if height >= width { (horizontal, vertical) } else { (vertical, horizontal) };
        match inward {
            Down => self.rows.start += 1,
            Up => self.rows.end -= 1,
            Right => self.cols.start += 1,
            Left => self.cols.end -= 1,
        }
        Some(RegionEdge {
            corner: row * self.stride + col,
            forward,
            inward,
            length: height.min(width) as isize,
            depth: height.max(width) as isize,
        })
    }
}

fn is_home(board: &SlidingBoard, cell: usize) -> bool {
    board.place_of(cell) == cell
}

/// Drops finished lines from both ends, but keeps two, `keep` among them.
fn trim(mut lines: Range<usize>, keep: usize, finished: impl Fn(usize) -> bool) -> Range<usize> {
    while lines.len() > 2 && lines.start < keep && finished(lines.start) {
        lines.start += 1;
    }
    while lines.len() > 2 && lines.end - 1 > keep && finished(lines.end - 1) {
        lines.end -= 1;
    }
    lines
}

/// The end of `lines` that is further from `home`, and the direction that leads in from it.
fn far_end(
    lines: &Range<usize>,
    home: usize,
    rising: Direction,
    falling: Direction,
) -> (usize, Direction) {
    let last = lines.end - 1;
    if home - lines.start >= last - home { (lines.start, rising) } else { (last, falling) }
}
