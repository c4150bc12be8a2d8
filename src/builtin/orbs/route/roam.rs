//! Stirs a well-mixed board towards order, everywhere at once.
//!
//! Orbs near an edge mostly want to go inwards, which pushes a greedy finger outwards until it is
//! stuck in a corner. That gain is only a loan, repaid on the way back. So each cell gets a toll
//! that cancels the part of the gain that depends on the finger's position alone (the solution of
//! a Poisson equation), and grows with each visit, so that the finger keeps moving on.

use super::beam::{Beam, STEP_PRICE};
use super::grid::{Cell, Grid, replay};

/// The tolls are renewed this often in as many steps as there are cells.
const LEGS_PER_ROUND: usize = 24;
const MIN_LEG: usize = 8;
/// What a step adds to the tolls around it, as a share of a typical orb's distance from home.
const TREAD: f32 = 0.075;
const WEAR_KEPT_PER_LEG: f32 = 0.95;
const RELAXATION_SWEEPS: usize = 3;
const OVER_RELAXATION: f32 = 1.8;

#[derive(Default)]
pub struct Roamer {
    slopes: Vec<f32>,
    heights: Vec<f32>,
    wear: Vec<f32>,
    tolls: Vec<u32>,
}

impl Roamer {
    /// Extends `path`, which is not empty, for as long as that pays. `goals[cell]` is where the orb
    /// that it leaves on `cell` belongs, and is out of date afterwards.
    pub fn roam(
        &mut self,
        grid: &Grid,
        beam: &mut Beam,
        width: usize,
        goals: &mut [Cell],
        path: &mut Vec<Cell>,
    ) {
        let cells = goals.len();
        for field in [&mut self.heights, &mut self.wear] {
            field.clear();
            field.resize(cells, 0.0);
        }
        let leg = (cells / LEGS_PER_ROUND).max(MIN_LEG);
        let mut best_price = usize::MAX;
        let mut best_len = path.len();
        let mut idle_steps = 0;
        while idle_steps < cells {
            let finger = path[path.len() - 1];
            let others = grid.cells().filter(|&cell| cell != finger);
            let strain: u32 = others.map(|cell| grid.strain(cell, goals[cell as usize])).sum();
            self.level(grid, goals);
            let price = strain as usize + STEP_PRICE as usize * path.len();
            if price < best_price {
                best_price = price;
                best_len = path.len();
                idle_steps = 0;
            }
            idle_steps += leg;
            let first = path.len() - 1;
            beam.travel(grid, goals, width, leg, &self.tolls, path);
            replay(goals, &path[first..]);
            let tread = (strain as f32 / cells as f32).sqrt() * TREAD;
            for wear in &mut self.wear {
                *wear *= WEAR_KEPT_PER_LEG;
            }
            for &cell in &path[first + 1..] {
                for &near in grid.neighbours(cell) {
                    self.wear[near as usize] += tread;
                }
                self.wear[cell as usize] += tread;
            }
        }
        path.truncate(best_len);
    }

    /// Brings the tolls up to date, by over-relaxation from the heights of the last leg.
    fn level(&mut self, grid: &Grid, goals: &[Cell]) {
        self.slopes.clear();
        self.slopes.resize(goals.len(), 0.0);
        for (cell, &goal) in grid.cells().zip(goals) {
            let here = grid.strain(cell, goal) as f32;
            for &near in grid.neighbours(cell) {
                let rise = (grid.strain(near, goal) as f32 - here) / 2.0;
                self.slopes[near as usize] += rise;
                self.slopes[cell as usize] -= rise;
            }
        }
        for _ in 0..RELAXATION_SWEEPS {
            for (cell, slope) in grid.cells().zip(&self.slopes) {
                let near = grid.neighbours(cell);
                let around: f32 = near.iter().map(|&near| self.heights[near as usize]).sum();
                let height = &mut self.heights[cell as usize];
                *height += OVER_RELAXATION * ((around + slope) / near.len() as f32 - *height);
            }
        }
        let tolls = self.heights.iter().zip(&self.wear).map(|(height, wear)| height + wear);
        let lowest = tolls.clone().fold(f32::MAX, f32::min);
        self.tolls.clear();
        self.tolls.extend(tolls.map(|toll| (toll - lowest) as u32));
    }
}
