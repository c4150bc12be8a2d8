//! Decides which of the orbs of one colour goes to which of that colour's places.

use super::colours::{Colour, Colours};
use super::grid::{Cell, Grid};

/// Later passes find next to nothing, and each is quadratic.
const MAX_TRADING_PASSES: usize = 6;

#[derive(Default)]
pub struct Assigner {
    strays: Vec<(Colour, Cell)>,
    vacancies: Vec<Cell>,
}

impl Assigner {
    /// Sets `goals[cell]` to where the orb on `cell` should end. An orb on its own colour stays.
    /// The others take the nearest vacancy, and then trade in pairs while that lowers the strain.
    pub fn assign(
        &mut self,
        grid: &Grid,
        colours: &Colours,
        board: &[Colour],
        goals: &mut Vec<Cell>,
    ) {
        let is_wrong = |cell: &Cell| board[*cell as usize] != colours.target[*cell as usize];
        goals.clear();
        goals.extend(grid.cells());
        self.strays.clear();
        for cell in grid.cells().filter(is_wrong) {
            let colour = board[cell as usize];
            match colours.places(colour) {
                &[only] => goals[cell as usize] = only,
                _ => self.strays.push((colour, cell)),
            }
        }
        self.strays.sort_unstable();
        for strays in self.strays.chunk_by(|a, b| a.0 == b.0) {
            let places = colours.places(strays[0].0).iter().copied();
            self.vacancies.clear();
            self.vacancies.extend(places.filter(is_wrong));
            take_nearest(grid, strays, &mut self.vacancies);
            for _ in 0..MAX_TRADING_PASSES {
                if !trade(grid, strays, &mut self.vacancies) {
                    break;
                }
            }
            for (&(_, cell), &goal) in strays.iter().zip(&self.vacancies) {
                goals[cell as usize] = goal;
            }
        }
    }
}

fn take_nearest(grid: &Grid, strays: &[(Colour, Cell)], goals: &mut [Cell]) {
    for (index, &(_, cell)) in strays.iter().enumerate() {
        let nearest = (index..goals.len()).min_by_key(|&other| grid.strain(cell, goals[other]));
        goals.swap(index, nearest.unwrap_or(index));
    }
}

fn trade(grid: &Grid, strays: &[(Colour, Cell)], goals: &mut [Cell]) -> bool {
    let mut traded = false;
    for (i, &(_, a)) in strays.iter().enumerate() {
        for (j, &(_, b)) in strays[..i].iter().enumerate() {
            let kept = grid.strain(a, goals[i]) + grid.strain(b, goals[j]);
            if grid.strain(a, goals[j]) + grid.strain(b, goals[i]) < kept {
                goals.swap(i, j);
                traded = true;
            }
        }
    }
    traded
}
