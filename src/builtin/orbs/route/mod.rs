//! Finds a short finger path from one board of orbs to another.
//!
//! The finger holds one orb throughout, and each step moves one other orb by one cell, so a path
//! is short when nearly every step brings an orb nearer to its place. A beam search finds such
//! steps until the board is nearly right. The rest is repaired inside the path, not after it: going
//! round a triangle exchanges two orbs and changes nothing else, so two orbs can trade their final
//! places at whichever moment the finger passed closest to both, often for one extra step.

mod assign;
mod beam;
#[cfg(feature = "cli")]
mod bound;
mod colours;
mod detour;
mod direct;
mod grid;
mod mend;
mod roam;
mod search;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod tiny;

#[cfg(feature = "cli")]
pub use bound::lower_bound;
use colours::Colours;
use grid::{Cell, Grid};
use search::PathSearch;

/// Scratch memory, reused from case to case. No result depends on an earlier case.
#[derive(Default)]
pub struct Planner {
    grid: Grid,
    colours: Colours,
    search: PathSearch,
    path: Vec<Cell>,
}

impl Planner {
    /// The first cell and then each step, as row-major indices, or `None` if there is no path.
    /// The path is a shortest one on lines, on equal boards and on boards of up to 6 cells.
    pub fn plan(
        &mut self,
        rows: usize,
        cols: usize,
        start: &[u32],
        target: &[u32],
    ) -> Option<&[u16]> {
        self.path.clear();
        if start == target {
            self.grid.reshape(rows, cols);
            direct::stay(&self.grid, start, &mut self.path)?;
        } else if rows == 1 || cols == 1 {
            let (from, to) = direct::carry(start, target)?;
            self.path.extend(from.min(to)..=from.max(to));
            if from > to {
                self.path.reverse();
            }
        } else if start.len() <= tiny::MAX_CELLS {
            self.path.extend(tiny::shortest(rows, cols, start, target)?);
        } else {
            self.colours.number(start, target)?;
            self.grid.reshape(rows, cols);
            self.search.run(&self.grid, &self.colours, &mut self.path);
        }
        Some(&self.path)
    }
}
