//! A beam search for steps that lower the total strain of the orbs that the finger is not holding.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::grid::{Cell, Grid};
use crate::base::mix;

/// The strain that a step must remove, on average, to beat leaving the work to the repairs.
pub const STEP_PRICE: u32 = 2;
const MAX_STEPS_WITHOUT_PROGRESS: u32 = 16;
const SEEN_SLOTS_PER_STATE: usize = 32;

#[derive(Clone, Copy)]
struct BeamState {
    strain: u32,
    hash: u64,
    finger: Cell,
    came_from: Cell,
    /// Its entry in the history.
    record: u32,
}

/// The states at one depth, and their boards end to end.
#[derive(Default)]
struct Layer {
    states: Vec<BeamState>,
    boards: Vec<u16>,
}

impl Layer {
    fn clear(&mut self) {
        self.states.clear();
        self.boards.clear();
    }
}

/// A rank, the state to step from and the cell to step to, packed to compare as one word.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedStep(Reverse<u64>);

impl RankedStep {
    fn new(rank: u32, parent: usize, cell: Cell) -> Self {
        let packed = u64::from(rank) << 32 | (parent as u64) << 16 | u64::from(cell);
        Self(Reverse(packed))
    }

    fn unpack(self) -> (u32, usize, Cell) {
        let Reverse(packed) = self.0;
        let parent = (packed >> 16) as u16;
        ((packed >> 32) as u32, parent.into(), packed as Cell)
    }
}

#[derive(Default)]
pub struct Beam {
    layer: Layer,
    next: Layer,
    candidates: BinaryHeap<RankedStep>,
    /// Each kept state's parent and cell. A first cell is its own parent.
    history: Vec<(u32, Cell)>,
    /// Hashes of recent states, one to a slot.
    seen: Vec<u64>,
}

impl Beam {
    /// Extends `path`, whose result is `board`, for as long as that pays, and returns the strain
    /// left. An empty path may begin anywhere. `strain(orb, cell)` is 0 only where `orb` may end.
    pub fn descend(
        &mut self,
        grid: &Grid,
        board: &[u16],
        width: usize,
        mut strain: impl FnMut(u16, Cell) -> u32,
        path: &mut Vec<Cell>,
    ) -> u32 {
        self.begin(grid, board, width, &mut strain, path.pop());
        let mut best = self.layer.states[0];
        let mut best_price = u32::MAX;
        let mut best_depth = 0;
        let steps_allowed = MAX_STEPS_WITHOUT_PROGRESS.min(board.len() as u32 / 2);
        for depth in 0.. {
            for state in &self.layer.states {
                let price = match state.strain {
                    0 => 0,
                    left => left + STEP_PRICE * depth,
                };
                if price < best_price {
                    best = *state;
                    best_price = price;
                    best_depth = depth;
                }
            }
            if best_price == 0 || depth - best_depth >= steps_allowed {
                break;
            }
            self.propose(grid, board.len(), &mut strain, |_| 0);
            self.advance(board.len(), width, |_| 0);
        }
        self.trace(best.record, path);
        best.strain
    }

    /// Extends `path` by `steps`, or fewer at a dead end, towards a low sum of the strain and the
    /// toll of the finger's cell. `goals[cell]` is where the orb now on `cell` belongs.
    pub fn travel(
        &mut self,
        grid: &Grid,
        goals: &[Cell],
        width: usize,
        steps: usize,
        tolls: &[u32],
        path: &mut Vec<Cell>,
    ) {
        let mut strain = |goal, cell| grid.strain(goal, cell);
        let toll = |cell: Cell| tolls[cell as usize];
        self.begin(grid, goals, width, &mut strain, path.pop());
        let mut leader = 0;
        for _ in 0..steps {
            self.propose(grid, goals.len(), &mut strain, toll);
            self.advance(goals.len(), width, toll);
            leader = self.layer.states.first().map_or(leader, |state| state.record);
        }
        self.trace(leader, path);
    }

    fn begin(
        &mut self,
        grid: &Grid,
        board: &[u16],
        width: usize,
        strain: &mut impl FnMut(u16, Cell) -> u32,
        finger: Option<Cell>,
    ) {
        let mut strain_at = |cell: Cell| strain(board[cell as usize], cell);
        let total: u32 = grid.cells().map(&mut strain_at).sum();
        let touches = finger.map_or(grid.cells(), |cell| cell..cell + 1);
        self.candidates.clear();
        self.candidates
            .extend(touches.map(|cell| RankedStep::new(total - strain_at(cell), 0, cell)));
        self.seen.clear();
        self.seen.resize((SEEN_SLOTS_PER_STATE * width).next_power_of_two(), 0);
        self.history.clear();
        self.layer.clear();
        for record in 0..2 * width as u32 {
            let Some(candidate) = self.candidates.pop() else {
                break;
            };
            let (strain, _, finger) = candidate.unpack();
            self.history.push((record, finger));
            self.layer.boards.extend(board);
            self.layer.states.push(BeamState {
                strain,
                hash: 0,
                finger,
                came_from: finger,
                record,
            });
        }
    }

    fn propose(
        &mut self,
        grid: &Grid,
        cells: usize,
        strain: &mut impl FnMut(u16, Cell) -> u32,
        toll: impl Fn(Cell) -> u32,
    ) {
        let mut candidates = std::mem::take(&mut self.candidates).into_vec();
        candidates.clear();
        for (parent, state) in self.layer.states.iter().enumerate() {
            let board = &self.layer.boards[parent * cells..][..cells];
            for &cell in grid.neighbours(state.finger) {
                if cell != state.came_from {
                    let orb = board[cell as usize];
                    let after = state.strain + strain(orb, state.finger) - strain(orb, cell);
                    candidates.push(RankedStep::new(after + toll(cell), parent, cell));
                }
            }
        }
        self.candidates = candidates.into();
    }

    /// Makes the best new candidates the next layer.
    fn advance(&mut self, cells: usize, width: usize, toll: impl Fn(Cell) -> u32) {
        self.next.clear();
        while self.next.states.len() < width {
            let Some(candidate) = self.candidates.pop() else {
                break;
            };
            let (rank, parent, cell) = candidate.unpack();
            let from = self.layer.states[parent];
            let board = &self.layer.boards[parent * cells..][..cells];
            let key =
                |orb: Cell, at: Cell| mix(u64::from(board[orb as usize]) << 16 | u64::from(at));
            let moved = |orb| key(orb, from.finger) ^ key(orb, cell);
            let hash = from.hash ^ moved(cell) ^ moved(from.finger);
            let identity = hash ^ mix(!u64::from(cell));
            let slot = identity as usize & (self.seen.len() - 1);
            if std::mem::replace(&mut self.seen[slot], identity) == identity {
                continue;
            }
            let offset = self.next.boards.len();
            self.next.boards.extend(board);
            self.next.boards[offset..].swap(from.finger as usize, cell as usize);
            self.next.states.push(BeamState {
                strain: rank - toll(cell),
                hash,
                finger: cell,
                came_from: from.finger,
                record: self.history.len() as u32,
            });
            self.history.push((from.record, cell));
        }
        std::mem::swap(&mut self.layer, &mut self.next);
    }

    fn trace(&self, mut record: u32, path: &mut Vec<Cell>) {
        let first = path.len();
        loop {
            let (parent, cell) = self.history[record as usize];
            path.push(cell);
            if parent == record {
                break;
            }
            record = parent;
        }
        path[first..].reverse();
    }
}
