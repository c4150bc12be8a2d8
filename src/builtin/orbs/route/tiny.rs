//! Shortest paths on 2 × 2, 2 × 3 and 3 × 2, from a table of every way to rearrange the orbs.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::grid::{Cell, Grid};

pub const MAX_CELLS: usize = 6;

#[derive(Clone)]
struct Rearrangement {
    /// For each cell, where its orb came from.
    sources: [u8; MAX_CELLS],
    path: Vec<Cell>,
}

impl Rearrangement {
    /// The finger has touched a cell, and moved nothing yet.
    fn touching(cell: Cell) -> Self {
        Self { sources: std::array::from_fn(|source| source as u8), path: vec![cell] }
    }

    fn turns_into(&self, start: &[u32], target: &[u32]) -> bool {
        let mut cells = self.sources.iter().zip(target);
        cells.all(|(&source, &wanted)| start[source as usize] == wanted)
    }
}

/// A shortest path between two different boards with both sides at least 2.
pub fn shortest(
    rows: usize,
    cols: usize,
    start: &[u32],
    target: &[u32],
) -> Option<&'static [Cell]> {
    static TABLES: [OnceLock<Vec<Rearrangement>>; 3] = [const { OnceLock::new() }; 3];
    let table = TABLES[2 * (rows - 2) + (cols - 2)].get_or_init(|| shortest_first(rows, cols));
    let found = table.iter().find(|entry| entry.turns_into(start, target))?;
    Some(&found.path)
}

fn shortest_first(rows: usize, cols: usize) -> Vec<Rearrangement> {
    let grid = Grid::new(rows, cols);

    let mut queue: Vec<_> = grid.cells().map(Rearrangement::touching).collect();
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(entry) = queue.get(next).cloned() {
        next += 1;
        let finger = entry.path[entry.path.len() - 1];
        for &cell in grid.neighbours(finger) {
            let mut sources = entry.sources;
            sources.swap(finger as usize, cell as usize);
            if seen.insert((sources, cell)) {
                let path = [&entry.path[..], &[cell]].concat();
                queue.push(Rearrangement { sources, path });
            }
        }
    }
    let mut listed = HashSet::new();
    queue.retain(|entry| listed.insert(entry.sources));
    queue
}
