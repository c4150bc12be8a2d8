//! The geometry of a board on which a step is a king's move.

/// A row-major index.
pub type Cell = u16;

#[derive(Default)]
pub struct Grid {
    shape: (usize, usize),
    places: Vec<(u8, u8)>,
    neighbours: Vec<([Cell; 8], u8)>,
}

impl Grid {
    pub fn new(rows: usize, cols: usize) -> Self {
        let mut grid = Self::default();
        grid.reshape(rows, cols);
        grid
    }

    pub fn reshape(&mut self, rows: usize, cols: usize) {
        if self.shape == (rows, cols) {
            return;
        }
        self.shape = (rows, cols);
        self.places.clear();
        self.neighbours.clear();
        for row in 0..rows {
            for col in 0..cols {
                let mut list = [0; 8];
                let mut count = 0;
                for near_row in row.saturating_sub(1)..rows.min(row + 2) {
                    for near_col in col.saturating_sub(1)..cols.min(col + 2) {
                        if (near_row, near_col) != (row, col) {
                            list[count] = (near_row * cols + near_col) as Cell;
                            count += 1;
                        }
                    }
                }
                self.places.push((row as u8, col as u8));
                self.neighbours.push((list, count as u8));
            }
        }
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.places.len() as Cell
    }

    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        let (list, count) = &self.neighbours[cell as usize];
        &list[..*count as usize]
    }

    /// How many rows and how many columns apart two cells are.
    pub fn gaps(&self, a: Cell, b: Cell) -> (u32, u32) {
        let a = self.places[a as usize];
        let b = self.places[b as usize];
        (a.0.abs_diff(b.0).into(), a.1.abs_diff(b.1).into())
    }

    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        let (rows, cols) = self.gaps(a, b);
        rows.max(cols)
    }

    /// What it costs to leave an orb at `a` when it belongs at `b`. The squares make the farthest
    /// orbs move first, so that none is left to be hauled across a finished board.
    pub fn strain(&self, a: Cell, b: Cell) -> u32 {
        let (rows, cols) = self.gaps(a, b);
        3 * rows.max(cols) + rows * rows + cols * cols
    }

    /// Extends a path that is not empty to `goal`, by the fewest steps.
    pub fn walk(&self, path: &mut Vec<Cell>, goal: Cell) {
        let mut finger = path[path.len() - 1];
        while finger != goal {
            let nearest = self.neighbours(finger).iter().copied();
            finger = nearest.min_by_key(|&cell| self.strain(cell, goal)).unwrap_or(goal);
            path.push(finger);
        }
    }
}

pub fn replay<T>(board: &mut [T], path: &[Cell]) {
    for step in path.windows(2) {
        board.swap(step[0] as usize, step[1] as usize);
    }
}

/// Adds a step, or takes the last one back if the two would cancel.
pub fn push_step(path: &mut Vec<Cell>, cell: Cell) {
    if path.len() >= 2 && path[path.len() - 2] == cell {
        path.pop();
    } else {
        path.push(cell);
    }
}
