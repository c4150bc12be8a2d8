//! The general case: drafts a path in up to three ways, repairs each, and keeps the shortest.

use super::assign::Assigner;
use super::beam::{Beam, STEP_PRICE};
use super::colours::{Colour, Colours};
use super::detour::Detours;
use super::grid::{Cell, Grid, replay};
use super::mend::Mender;
use super::roam::Roamer;

/// The most states that one search should visit. Its width is that divided by the expected steps.
const MAX_EFFORT: usize = 100_000;
const MIN_WIDTH: usize = 5;
const MAX_WIDTH: usize = 256;
/// Most attempts to resume fail, so they get a narrow beam and few tries.
const MAX_RESUME_WIDTH: usize = 16;
const CELLS_PER_RETRY: usize = 32;
/// The mean strain above which a board counts as well mixed.
const MIXED_STRAIN: usize = 4;
const UNKNOWN: u16 = u16::MAX;

#[derive(Default)]
pub struct PathSearch {
    assigner: Assigner,
    beam: Beam,
    roamer: Roamer,
    detours: Detours,
    mender: Mender,
    draft: Vec<Cell>,
    /// The board that the draft leaves, and where each of its orbs should go.
    board: Vec<Colour>,
    goals: Vec<Cell>,
    start_goals: Vec<Cell>,
    /// By colour and cell, the strain to that colour's nearest place. Filled on demand.
    nearest: Vec<u16>,
    tried: Vec<bool>,
}

impl PathSearch {
    /// Fills the empty `best`. The boards must differ, and have both sides at least 2.
    pub fn run(&mut self, grid: &Grid, colours: &Colours, best: &mut Vec<Cell>) {
        let cells = colours.start.len();
        self.assigner.assign(grid, colours, &colours.start, &mut self.start_goals);
        let mut strays = 0;
        let mut distance = 0;
        for (cell, &goal) in grid.cells().zip(&self.start_goals) {
            strays += usize::from(cell != goal);
            distance += grid.distance(cell, goal) as usize;
        }
        let effort = (cells * cells).min(MAX_EFFORT);
        let width = (effort / (strays + distance)).clamp(MIN_WIDTH, MAX_WIDTH);

        // An assignment hides the short cuts that equal colours offer. While the orbs are near
        // their places, they do not compete for them much, so try without one first.
        if colours.count() < cells && distance <= 2 * cells {
            if self.draft_by_colour(grid, colours, width) == 0 {
                return best.clone_from(&self.draft);
            }
            self.resume(grid, colours, width);
            self.finish(grid, colours, best);
        }

        self.draft.clear();
        let strain = |goal, cell| grid.strain(goal, cell);
        let left = self.beam.descend(grid, &self.start_goals, width, strain, &mut self.draft);
        if left > 0 {
            if left as usize > MIXED_STRAIN * cells {
                self.review(grid, colours);
                self.roamer.roam(grid, &mut self.beam, width, &mut self.goals, &mut self.draft);
            }
            self.resume(grid, colours, width);
        }
        self.finish(grid, colours, best);

        // A few faults far apart are best mended by a finger that ends where it began.
        if left > 0 && 2 * strays <= cells {
            let is_right = |cell: &Cell| self.start_goals[*cell as usize] == *cell;
            let borders_fault = |&cell: &Cell| !grid.neighbours(cell).iter().all(is_right);
            if let Some(cell) = grid.cells().filter(is_right).find(borders_fault) {
                self.draft.clear();
                self.draft.push(cell);
                self.finish(grid, colours, best);
            }
        }
    }

    fn draft_by_colour(&mut self, grid: &Grid, colours: &Colours, width: usize) -> u32 {
        let cells = colours.start.len();
        self.nearest.clear();
        self.nearest.resize(colours.count() * cells, UNKNOWN);
        let strain = |colour: Colour, cell: Cell| {
            let known = &mut self.nearest[colour as usize * cells + cell as usize];
            if *known == UNKNOWN {
                *known = least_strain(grid, cell, colours.places(colour)) as u16;
            }
            u32::from(*known)
        };
        self.draft.clear();
        self.beam.descend(grid, &colours.start, width, strain, &mut self.draft)
    }

    /// The beam stalls once the finger's surroundings are in order. This walks on to orbs that are
    /// still far from home and searches again, keeping each attempt that pays.
    fn resume(&mut self, grid: &Grid, colours: &Colours, width: usize) {
        let width = width.min(MAX_RESUME_WIDTH);
        self.review(grid, colours);
        self.tried.clear();
        self.tried.resize(self.goals.len(), false);
        let mut failures = 0;
        while failures < self.goals.len() / CELLS_PER_RETRY {
            let kept = self.draft.len();
            let finger = self.draft[kept - 1];
            let strain_at = |cell: Cell| grid.strain(cell, self.goals[cell as usize]);
            let others = grid.cells().filter(|&cell| cell != finger);
            let before: u32 = others.clone().map(strain_at).sum();
            let untried = others.filter(|&cell| !self.tried[cell as usize] && strain_at(cell) > 0);
            let appeal = |&cell: &Cell| 64 * strain_at(cell) / (4 + grid.distance(finger, cell));
            let Some(cell) = untried.max_by_key(appeal) else {
                break;
            };
            let sides = grid.neighbours(cell).iter().copied();
            let side = sides.min_by_key(|&side| grid.strain(side, finger));
            grid.walk(&mut self.draft, side.unwrap_or(cell));
            replay(&mut self.goals, &self.draft[kept - 1..]);
            let arrived = self.draft.len();
            let strain = |goal, cell| grid.strain(goal, cell);
            let left = self.beam.descend(grid, &self.goals, width, strain, &mut self.draft);
            if left + STEP_PRICE * ((self.draft.len() - kept) as u32) < before {
                replay(&mut self.goals, &self.draft[arrived - 1..]);
                self.tried.fill(false);
                failures = 0;
            } else {
                self.draft[kept - 1..arrived].reverse();
                replay(&mut self.goals, &self.draft[kept - 1..arrived]);
                self.draft.truncate(kept - 1);
                self.draft.push(finger);
                self.tried[cell as usize] = true;
                failures += 1;
            }
        }
    }

    /// Repairs the draft, which replaces `best` if it is the first or the shorter.
    fn finish(&mut self, grid: &Grid, colours: &Colours, best: &mut Vec<Cell>) {
        let limit = if best.is_empty() { usize::MAX } else { best.len() };
        self.review(grid, colours);
        let finger = self.draft[self.draft.len() - 1];
        let home = self.goals[finger as usize];
        if home != finger {
            grid.walk(&mut self.draft, home);
            self.review(grid, colours);
        }
        self.detours.improve(grid, &mut self.goals, &mut self.draft);
        self.mender.mend(grid, &mut self.goals, &mut self.draft, limit);
        if self.draft.len() < limit {
            best.clone_from(&self.draft);
        }
    }

    /// Brings `board` and `goals` up to date with the draft.
    fn review(&mut self, grid: &Grid, colours: &Colours) {
        self.board.clone_from(&colours.start);
        replay(&mut self.board, &self.draft);
        self.assigner.assign(grid, colours, &self.board, &mut self.goals);
    }
}

fn least_strain(grid: &Grid, cell: Cell, places: &[Cell]) -> u32 {
    places.iter().map(|&place| grid.strain(cell, place)).min().unwrap_or(0)
}
