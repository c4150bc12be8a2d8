//! A case's values, renumbered from 0.

use super::grid::Cell;

pub type Colour = u16;

#[derive(Default)]
pub struct Colours {
    pub start: Vec<Colour>,
    pub target: Vec<Colour>,
    /// The target's cells by colour, and where each colour's run of them begins.
    places: Vec<Cell>,
    runs: Vec<usize>,
    sorted: [Vec<u64>; 2],
}

impl Colours {
    /// `None` if the boards do not hold the same orbs.
    pub fn number(&mut self, start: &[u32], target: &[u32]) -> Option<()> {
        for (sorted, board) in self.sorted.iter_mut().zip([start, target]) {
            let cells = board.iter().zip(0..);
            sorted.clear();
            sorted.extend(cells.map(|(&value, cell)| u64::from(value) << Cell::BITS | cell));
            sorted.sort_unstable();
        }
        self.start.resize(start.len(), 0);
        self.target.resize(start.len(), 0);
        self.places.clear();
        self.runs.clear();
        let mut previous = None;
        for (&from, &to) in self.sorted[0].iter().zip(&self.sorted[1]) {
            let value = from >> Cell::BITS;
            if value != to >> Cell::BITS {
                return None;
            }
            if previous.replace(value) != Some(value) {
                self.runs.push(self.places.len());
            }
            let colour = (self.runs.len() - 1) as Colour;
            self.start[from as Cell as usize] = colour;
            self.target[to as Cell as usize] = colour;
            self.places.push(to as Cell);
        }
        self.runs.push(self.places.len());
        Some(())
    }

    pub fn count(&self) -> usize {
        self.runs.len() - 1
    }

    /// The cells that have this colour in the target.
    pub fn places(&self, colour: Colour) -> &[Cell] {
        &self.places[self.runs[colour as usize]..self.runs[colour as usize + 1]]
    }
}
