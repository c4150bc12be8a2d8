//! A board that spells out its slides as they are made.
//!
//! A tile is named by its home, the cell where the goal has it, so every goal looks the same.

use std::io::{self, Write};

/// Letters are passed on once this many are waiting.
const FLUSH_AT: usize = 64 * 1024;
/// Rounds of a long run between two looks at the buffer.
const ROUNDS_PER_RUN: usize = 512;
/// How much a walk favours the axis with more steps left, since its choices end when either axis
/// runs out. Weights from 2 to 4 give the fewest slides on random boards.
const SLANT_WEIGHT: isize = 2;

/// The way the blank goes.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Direction {
    Up = b'U',
    Down = b'D',
    Left = b'L',
    Right = b'R',
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The change in a cell's row-major index.
    pub fn offset(self, cols: usize) -> isize {
        match self {
            Self::Up => -(cols as isize),
            Self::Down => cols as isize,
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}

#[derive(Default)]
pub struct SlideBuffers {
    tiles: Vec<u32>,
    places: Vec<u32>,
    letters: Vec<u8>,
}

pub struct SlidingBoard<'a> {
    cols: usize,
    /// The tile on each cell. The entry under the blank is stale.
    tiles: &'a mut [u32],
    /// The cell of each tile. The blank's entry is stale.
    places: &'a mut [u32],
    blank: usize,
    blank_home: usize,
    letters: &'a mut Vec<u8>,
    out: &'a mut dyn Write,
}

impl<'a> SlidingBoard<'a> {
    pub fn new(
        buffers: &'a mut SlideBuffers,
        cols: usize,
        start: impl Iterator<Item = u32>,
        goal: &[u32],
        out: &'a mut dyn Write,
    ) -> Self {
        let SlideBuffers { tiles, places, letters } = buffers;
        // `places` first serves as the table from numbers to homes, which saves a third array.
        places.resize(goal.len(), 0);
        for (home, &number) in goal.iter().enumerate() {
            places[number as usize] = home as u32;
        }
        let blank_home = places[0] as usize;
        tiles.clear();
        tiles.reserve_exact(goal.len());
        tiles.extend(start.map(|number| places[number as usize]));
        for (cell, &tile) in tiles.iter().enumerate() {
            places[tile as usize] = cell as u32;
        }
        letters.clear();
        Self { cols, blank: places[blank_home] as usize, blank_home, tiles, places, letters, out }
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn blank(&self) -> usize {
        self.blank
    }

    pub fn blank_home(&self) -> usize {
        self.blank_home
    }

    /// Where the tile that belongs on `home` is now.
    pub fn place_of(&self, home: usize) -> usize {
        if home == self.blank_home { self.blank } else { self.places[home] as usize }
    }

    pub fn row_and_col(&self, cell: usize) -> (isize, isize) {
        // 32-bit division is the faster one.
        let cell = cell as u32;
        let cols = self.cols as u32;
        ((cell / cols) as isize, (cell % cols) as isize)
    }

    pub fn slide(&mut self, direction: Direction) -> io::Result<()> {
        let next = self.blank.wrapping_add_signed(direction.offset(self.cols));
        shift(self.tiles, self.places, next, self.blank);
        self.blank = next;
        self.letters.push(direction as u8);
        self.flush_if_full()
    }

    /// Makes the slides of `pattern`, `rounds` times over.
    pub fn repeat<const N: usize>(
        &mut self,
        pattern: [Direction; N],
        mut rounds: usize,
    ) -> io::Result<()> {
        let offsets = pattern.map(|direction| direction.offset(self.cols));
        let letters = pattern.map(|direction| direction as u8);
        while rounds > 0 {
            let batch = rounds.min(ROUNDS_PER_RUN);
            let tiles = &mut *self.tiles;
            let places = &mut *self.places;
            let mut blank = self.blank;
            for _ in 0..batch {
                for offset in offsets {
                    let next = blank.wrapping_add_signed(offset);
                    shift(tiles, places, next, blank);
                    blank = next;
                }
                self.letters.extend_from_slice(&letters);
            }
            self.blank = blank;
            rounds -= batch;
            self.flush_if_full()?;
        }
        Ok(())
    }

    /// Takes the blank to `cell` by a shortest way. Wherever two slides would do, it prefers the
    /// tile that has further to go in the direction it would be moved.
    pub fn walk_to(&mut self, cell: usize) -> io::Result<()> {
        use Direction::{Down, Left, Right, Up};
        let (mut row, mut col) = self.row_and_col(self.blank);
        let (end_row, end_col) = self.row_and_col(cell);
        let (vertical, row_step) = if end_row < row { (Up, -1) } else { (Down, 1) };
        let (horizontal, col_step) = if end_col < col { (Left, -1) } else { (Right, 1) };
        let offsets = [vertical, horizontal].map(|direction| direction.offset(self.cols));
        while row != end_row && col != end_col {
            let [in_col, in_row] =
                offsets.map(|offset| self.tiles[self.blank.wrapping_add_signed(offset)] as usize);
            let vertical_gain = (row - self.row_and_col(in_col).0) * row_step;
            let horizontal_gain = (col - self.row_and_col(in_row).1) * col_step;
            let slant = (row - end_row).abs() - (col - end_col).abs();
            if vertical_gain + SLANT_WEIGHT * slant > horizontal_gain {
                row += row_step;
                self.slide(vertical)?;
            } else {
                col += col_step;
                self.slide(horizontal)?;
            }
        }
        self.repeat([vertical], row.abs_diff(end_row))?;
        self.repeat([horizontal], col.abs_diff(end_col))
    }

    /// Slides tiles home for as long as the one that belongs under the blank is next to it. This
    /// exactly undoes any walk of the blank that did not cross itself.
    pub fn retrace(&mut self) -> io::Result<()> {
        loop {
            let (row, col) = self.row_and_col(self.blank);
            let (tile_row, tile_col) = self.row_and_col(self.place_of(self.blank));
            self.slide(match (tile_row - row, tile_col - col) {
                (-1, 0) => Direction::Up,
                (1, 0) => Direction::Down,
                (0, -1) => Direction::Left,
                (0, 1) => Direction::Right,
                _ => return Ok(()),
            })?;
        }
    }

    /// Passes on the waiting letters, without flushing the writer itself.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(self.letters)?;
        self.letters.clear();
        Ok(())
    }

    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.letters.len() < FLUSH_AT {
            return Ok(());
        }
        self.flush()
    }
}

fn shift(tiles: &mut [u32], places: &mut [u32], from: usize, to: usize) {
    let tile = tiles[from];
    tiles[to] = tile;
    places[tile as usize] = to as u32;
}
