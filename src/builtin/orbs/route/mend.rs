//! Repairs that always work, on any board with both sides at least 2.
//!
//! The finger leaves its path, brings two orbs together, exchanges them by going round a triangle,
//! and retraces its steps, which puts every other orb back. Later excursions branch off earlier
//! ones, so scattered faults cost about twice the tree that joins them.

use super::grid::{Cell, Grid, push_step};

/// The steps that move an orb by one cell: two to get round it, and one to swap.
const HAUL_STEPS: u32 = 3;
const UNREACHED: Cell = Cell::MAX;

#[derive(Default)]
pub struct Mender {
    /// The cells left wrong, each with its distance from the path.
    faults: Vec<(Cell, u32)>,
    on_path: Vec<bool>,
    excursion: Vec<Cell>,
    tail: Vec<Cell>,
    queue: Vec<Cell>,
    came_from: Vec<Cell>,
}

impl Mender {
    /// `goals[cell]` is where the orb that `path` leaves on `cell` belongs, and the held orb must
    /// be in place. Brings every orb home, unless `path` reaches `limit` cells first.
    pub fn mend(&mut self, grid: &Grid, goals: &mut [Cell], path: &mut Vec<Cell>, limit: usize) {
        let wrong = grid.cells().filter(|&cell| goals[cell as usize] != cell);
        self.faults.clear();
        self.faults.extend(wrong.map(|cell| (cell, u32::MAX)));
        self.on_path.clear();
        self.on_path.resize(goals.len(), false);
        self.came_from.resize(goals.len(), UNREACHED);
        self.excursion.clone_from(path);
        while path.len() < limit {
            self.note_excursion(grid);
            let cheapest = self.faults.iter().min_by_key(|&&(cell, remoteness)| {
                remoteness + HAUL_STEPS * grid.distance(cell, goals[cell as usize])
            });
            let Some(&(cell, _)) = cheapest else { break };
            let goal = goals[cell as usize];
            let (moment, pair) = best_moment(grid, path, [cell, goal]);
            let pair = self.gather(grid, path[moment], pair);
            self.splice(path, moment, pair);
            goals.swap(cell as usize, goal as usize);
            self.faults.retain(|&(cell, _)| goals[cell as usize] != cell);
        }
    }

    fn note_excursion(&mut self, grid: &Grid) {
        for &cell in &self.excursion {
            if !std::mem::replace(&mut self.on_path[cell as usize], true) {
                for (fault, remoteness) in &mut self.faults {
                    *remoteness = grid.distance(cell, *fault).min(*remoteness);
                }
            }
        }
    }

    /// Plans an excursion after which the finger and both orbs all touch, and says where they are.
    fn gather(&mut self, grid: &Grid, finger: Cell, [mut near, far]: [Cell; 2]) -> [Cell; 2] {
        self.excursion.clear();
        self.excursion.push(finger);
        while grid.distance(near, far) > 1 {
            let (rows, cols) = grid.gaps(near, far);
            let ahead = self.approach(grid, [near, far], |cell| {
                let (new_rows, new_cols) = grid.gaps(cell, far);
                grid.distance(cell, near) == 1
                    && new_rows.max(new_cols) < rows.max(cols)
                    && new_rows + new_cols < rows + cols
            });
            self.excursion.push(near);
            near = ahead;
        }
        self.approach(grid, [near, far], |cell| {
            grid.distance(cell, near) == 1 && grid.distance(cell, far) == 1
        });
        [near, far]
    }

    /// Extends the excursion to the nearest wanted cell, around `pair`. Two orbs can cut a board
    /// only when they span its width, and then cells that touch both lie on either side.
    fn approach(&mut self, grid: &Grid, pair: [Cell; 2], wanted: impl Fn(Cell) -> bool) -> Cell {
        let first = self.excursion.len();
        let finger = self.excursion[first - 1];
        self.queue.clear();
        self.queue.push(finger);
        self.came_from[finger as usize] = finger;
        let mut head = 0;
        while !wanted(self.queue[head]) {
            let cell = self.queue[head];
            for &next in grid.neighbours(cell) {
                if self.came_from[next as usize] == UNREACHED && !pair.contains(&next) {
                    self.came_from[next as usize] = cell;
                    self.queue.push(next);
                }
            }
            head += 1;
        }
        let mut cell = self.queue[head];
        while cell != finger {
            self.excursion.push(cell);
            cell = self.came_from[cell as usize];
        }
        self.excursion[first..].reverse();
        for &cell in &self.queue {
            self.came_from[cell as usize] = UNREACHED;
        }
        self.queue[head]
    }

    /// Inserts the excursion, the triangle and the way back after `path[moment]`.
    fn splice(&mut self, path: &mut Vec<Cell>, moment: usize, mut pair: [Cell; 2]) {
        self.tail.clear();
        self.tail.extend(path.drain(moment + 1..));
        for &cell in &self.excursion[1..] {
            push_step(path, cell);
        }
        // Either way round does the job, and one of them may cancel a step.
        if path.iter().rev().nth(1) == Some(&pair[1]) || self.tail.first() == Some(&pair[0]) {
            pair.reverse();
        }
        for &cell in pair.iter().chain(self.excursion.iter().rev()) {
            push_step(path, cell);
        }
        let mut tail = &self.tail[..];
        while !tail.is_empty() && path.iter().rev().nth(1) == tail.first() {
            path.pop();
            tail = &tail[1..];
        }
        path.extend(tail);
    }
}

/// When the orbs that end on `pair` are cheapest to exchange, and where they are then, the one
/// nearer to the finger first.
fn best_moment(grid: &Grid, path: &[Cell], mut pair: [Cell; 2]) -> (usize, [Cell; 2]) {
    let haul_of = |[a, b]: [Cell; 2]| HAUL_STEPS * (grid.distance(a, b) - 1);
    let mut haul = haul_of(pair);
    let mut best = (0, pair);
    let mut best_price = u32::MAX;
    let mut later = path[path.len() - 1];
    for (moment, &finger) in path.iter().enumerate().rev() {
        if pair.contains(&finger) {
            pair[usize::from(pair[1] == finger)] = later;
            haul = haul_of(pair);
        }
        later = finger;
        if haul + 2 < best_price {
            let [a, b] = pair.map(|cell| grid.distance(finger, cell));
            let price = haul + a.min(b) + a.max(b).min(a.min(b) + 1);
            if price < best_price {
                let nearer_first = if a <= b { pair } else { [pair[1], pair[0]] };
                best = (moment, nearer_first);
                best_price = price;
            }
        }
    }
    best
}
