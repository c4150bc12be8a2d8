//! Repairs that cost one step or save one.
//!
//! If three cells all touch, `a → b → c` and `a → c` differ only in that the orbs from `b` and `c`
//! are exchanged. So adding or cutting such a corner makes two orbs trade their final cells.

use super::grid::{Cell, Grid, push_step, replay};

#[derive(Default)]
pub struct Detours {
    /// For each cell, where the rest of the path will take the orb now on it.
    ends: Vec<Cell>,
    old_path: Vec<Cell>,
}

impl Detours {
    /// `goals[cell]` is where the orb that `path` leaves on `cell` belongs. Both are updated.
    pub fn improve(&mut self, grid: &Grid, goals: &mut [Cell], path: &mut Vec<Cell>) {
        // The best trades go first, since each one changes what the others are worth.
        for slack in [-2, -1, 0] {
            while !grid.cells().eq(goals.iter().copied()) && self.pass(grid, goals, path, slack) {}
        }
    }

    /// Makes the trades that add at most `slack` to the distance left. False if there was none.
    fn pass(&mut self, grid: &Grid, goals: &mut [Cell], path: &mut Vec<Cell>, slack: i32) -> bool {
        let Self { ends, old_path } = self;
        std::mem::swap(path, old_path);
        ends.clear();
        ends.extend(grid.cells());
        for step in old_path.windows(2).rev() {
            replay(ends, step);
        }
        path.clear();
        path.push(old_path[0]);
        let mut traded = false;
        for &next in &old_path[1..] {
            let mut finger = path[path.len() - 1];
            if goals[ends[next as usize] as usize] != ends[next as usize] {
                for &corner in grid.neighbours(finger) {
                    let a = ends[corner as usize];
                    let b = ends[next as usize];
                    if grid.distance(corner, next) == 1 && is_useful(grid, goals, a, b, slack) {
                        goals.swap(a as usize, b as usize);
                        ends.swap(corner as usize, next as usize);
                        ends.swap(finger as usize, corner as usize);
                        push_step(path, corner);
                        finger = corner;
                        traded = true;
                        break;
                    }
                }
            }
            ends.swap(finger as usize, next as usize);
            push_step(path, next);
        }
        traded
    }
}

/// An exchange within a cycle splits it, which leaves one exchange fewer to make.
fn is_useful(grid: &Grid, goals: &[Cell], a: Cell, b: Cell, slack: i32) -> bool {
    let goal_a = goals[a as usize];
    let goal_b = goals[b as usize];
    if goal_a == a {
        return false;
    }
    let before = grid.distance(a, goal_a) + grid.distance(b, goal_b);
    let after = grid.distance(b, goal_a) + grid.distance(a, goal_b);
    if after as i32 - before as i32 > slack {
        return false;
    }
    let mut cell = goal_a;
    while cell != a && cell != b {
        cell = goals[cell as usize];
    }
    cell == b
}
