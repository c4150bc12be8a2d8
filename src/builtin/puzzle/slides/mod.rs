//! The slides that take a sliding puzzle to its goal.
//!
//! A finished edge line never has to move again, so the board is peeled a line at a time, from
//! whichever sides lead to the goal's blank, until a 2 × 2 square is left to turn into place. That
//! alone averages 8n³/3 slides on an n × n board (Parberry's method). The saving comes from the
//! blank's walk to each tile: of the many shortest ways, it takes one that shifts the tiles it
//! passes towards their homes.

mod board;
mod line;
mod region;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use board::{Direction, SlideBuffers, SlidingBoard};
use line::EdgeFiller;
use region::Region;

/// Writes solutions. It keeps its memory from case to case, so use one per thread.
#[derive(Default)]
pub struct Slider {
    buffers: SlideBuffers,
}

impl Slider {
    /// Writes a letter a slide (`U`, `D`, `L` or `R`, the way the blank goes) and no line end.
    ///
    /// `start` and `goal` are row-major permutations of `0..rows * cols`, 0 being the blank.
    ///
    /// # Errors
    ///
    /// The first error from `out`, or `InvalidInput` if the goal is out of reach. That shows only
    /// at the end, so some letters may have been written by then.
    pub fn write(
        &mut self,
        rows: usize,
        cols: usize,
        start: impl Iterator<Item = u32>,
        goal: &[u32],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        debug_assert_eq!(goal.len(), rows * cols);
        solve(SlidingBoard::new(&mut self.buffers, cols, start, goal, out), rows)
    }
}

fn solve(mut board: SlidingBoard, rows: usize) -> io::Result<()> {
    board.retrace()?;
    let mut region = Region::unsolved(&board, rows);
    if !region.is_solved(&board) {
        // Tiles cannot pass each other on one row or column, so retracing was all there is to do.
        if rows == 1 || board.cols() == 1 {
            return Err(out_of_reach());
        }
        while let Some(edge) = region.peel(&board) {
            EdgeFiller::new(&mut board, edge).fill()?;
        }
        turn_square(&mut board, region.top_left())?;
        if !region.is_solved(&board) {
            return Err(out_of_reach());
        }
    }
    board.flush()
}

/// Takes the blank round a 2 × 2 square the shorter way, until it and one tile are home. The other
/// two tiles are then home too, unless the goal is out of reach.
fn turn_square(board: &mut SlidingBoard, top_left: usize) -> io::Result<()> {
    use Direction::{Down, Left, Right, Up};
    const CLOCKWISE: [Direction; 4] = [Right, Down, Left, Up];
    /// Each lap of four slides moves the three tiles on by one place.
    const PERIOD: usize = 12;

    let bottom_left = top_left + board.cols();
    let corners = [top_left, top_left + 1, bottom_left + 1, bottom_left];

    let blank = corner_of(corners, board.blank());
    let blank_home = corner_of(corners, board.blank_home());
    let tile_home = (blank_home + 1) % 4;
    let tile = corner_of(corners, board.place_of(corners[tile_home]));

    // The tile is passed after `lead` slides and then after every third, each time going back one.
    let lead = (tile + 4 - blank) % 4;
    let to_blank_home = (blank_home + 4 - blank) % 4;
    let clockwise = (to_blank_home..PERIOD)
        .step_by(4)
        .find(|slides| (tile + 4 - (slides + 3 - lead) / 3) % 4 == tile_home)
        .ok_or_else(out_of_reach)?;
    if clockwise <= PERIOD / 2 {
        (0..clockwise).try_for_each(|done| board.slide(CLOCKWISE[(blank + done) % 4]))
    } else {
        (clockwise..PERIOD)
            .rev()
            .try_for_each(|undone| board.slide(CLOCKWISE[(blank + undone) % 4].opposite()))
    }
}

fn corner_of(corners: [usize; 4], cell: usize) -> usize {
    corners.iter().take_while(|&&corner| corner != cell).count()
}

fn out_of_reach() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "no slides take this board to its goal")
}
