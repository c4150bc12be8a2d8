//! Where the walls of a grid are.

use crate::base::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellShape {
    Sparse,
    Dense,
    /// One corridor from the first cell, to and fro through the whole grid.
    Winding,
}

/// The share of cells that differ from the rest of a sparse or a dense grid.
const ONE_IN: usize = 12;

impl CellShape {
    /// `line` and `column` count from 0.
    #[inline]
    pub fn is_wall(self, line: u64, column: u64, line_length: u64, random: &mut Random) -> bool {
        match self {
            Self::Sparse => random.below(ONE_IN) == 0,
            Self::Dense => random.below(ONE_IN) != 0,
            Self::Winding => match line % 4 {
                1 => column + 1 != line_length,
                3 => column != 0,
                _ => false,
            },
        }
    }
}
