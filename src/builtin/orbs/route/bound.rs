//! A lower bound on the length of any path.

use super::colours::{Colour, Colours};
use super::direct;
use super::grid::{Cell, Grid};

/// No path is shorter: the king's distances that the orbs must travel, less the one carried free.
///
/// A step moves the held orb and one other by one cell each. The finger must also span the cells
/// that change. The result is at least 1, and exact on lines and on equal boards.
pub fn lower_bound(rows: usize, cols: usize, start: &[u32], target: &[u32]) -> usize {
    let grid = Grid::new(rows, cols);
    if start == target {
        let mut path = Vec::new();
        return direct::stay(&grid, start, &mut path).map_or(1, |()| path.len() - 1);
    }
    let mut forward = Colours::default();
    let mut backward = Colours::default();
    if forward.number(start, target).and(backward.number(target, start)).is_none() {
        return 1;
    }
    let changed = grid.cells().filter(|&cell| start[cell as usize] != target[cell as usize]);
    let span = extent(cols, changed);
    let nearest = to_nearest_places(&grid, &forward).max(to_nearest_places(&grid, &backward));
    span.max(nearest).max(by_transport(cols, &forward, &backward))
}

/// Each orb travels at least to the nearest place of its colour.
fn to_nearest_places(grid: &Grid, colours: &Colours) -> usize {
    let mut total = 0;
    let mut longest = 0;
    for (cell, &colour) in grid.cells().zip(&colours.start) {
        if colour != colours.target[cell as usize] {
            let places = colours.places(colour).iter();
            let distance = places.map(|&place| grid.distance(cell, place)).min();
            total += distance.unwrap_or(0) as usize;
            longest = longest.max(distance.unwrap_or(0) as usize);
        }
    }
    total - longest
}

/// Equal orbs cannot share a place. Along one axis, matching them in order is cheapest, and a
/// king's distance is at least the gap in rows, the gap in columns, and the mean gap on the two
/// diagonals. The held orb saves at most the extent of its colour, and at most half of the total.
fn by_transport(cols: usize, forward: &Colours, backward: &Colours) -> usize {
    let mut total = 0;
    let mut free = 0;
    for colour in 0..forward.count() as Colour {
        let sides = [backward.places(colour), forward.places(colour)];
        let along = |per_row, per_col| transport_along(cols, sides, per_row, per_col);
        let diagonal = (along(1, 1) + along(1, -1)).div_ceil(2);
        total += diagonal.max(along(1, 0)).max(along(0, 1));
        free = free.max(extent(cols, sides.into_iter().flatten().copied()));
    }
    total.saturating_sub(free).max(total.div_ceil(2))
}

/// The least total distance from one set of cells to the other, as seen along one axis.
fn transport_along(cols: usize, [from, to]: [&[Cell]; 2], per_row: isize, per_col: isize) -> usize {
    let project = |&cell: &Cell| {
        let row = cell as usize / cols;
        let col = cell as usize % cols;
        per_row * row as isize + per_col * col as isize
    };
    let mut from: Vec<isize> = from.iter().map(project).collect();
    let mut to: Vec<isize> = to.iter().map(project).collect();
    from.sort_unstable();
    to.sort_unstable();
    from.iter().zip(&to).map(|(from, to)| from.abs_diff(*to)).sum()
}

/// The greatest king's distance between two of the cells.
fn extent(cols: usize, cells: impl Iterator<Item = Cell> + Clone) -> usize {
    let row_spread = spread(cells.clone().map(|cell| cell as usize / cols));
    let col_spread = spread(cells.map(|cell| cell as usize % cols));
    row_spread.max(col_spread)
}

fn spread(values: impl Iterator<Item = usize> + Clone) -> usize {
    values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
}
