//! Fills one edge of the unsolved region, a tile at a time.
//!
//! The blank has to get back in front of a tile after every step. That makes a step cost 3 slides
//! after a turn and 5 straight on, so a tile zigzags for as long as it can.
//!
//! Everything is worked out as if the edge were the top row, filled from the left.

use std::io;

use super::board::{Direction, SlidingBoard};
use super::region::RegionEdge;

/// `depth` lines in from the edge and `along` cells from its first corner.
#[derive(Clone, Copy, PartialEq)]
struct Point {
    depth: isize,
    along: isize,
}

/// A tile's eight neighbours as (depth, along), clockwise from the one above it.
const RING: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

impl Point {
    fn neighbour(self, index: usize) -> Self {
        let (depth, along) = RING[index % RING.len()];
        Self { depth: self.depth + depth, along: self.along + along }
    }

    fn ring_index(self, neighbour: Self) -> usize {
        const INDEX: [[usize; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];
        let depth = neighbour.depth - self.depth;
        let along = neighbour.along - self.along;
        INDEX[(depth + 1) as usize][(along + 1) as usize]
    }
}

pub struct EdgeFiller<'a, 'b> {
    board: &'a mut SlidingBoard<'b>,
    edge: RegionEdge,
    /// The tiles of the edge that are home and must stay there.
    filled: isize,
}

impl<'a, 'b> EdgeFiller<'a, 'b> {
    pub fn new(board: &'a mut SlidingBoard<'b>, edge: RegionEdge) -> Self {
        Self { board, edge, filled: 0 }
    }

    pub fn fill(mut self) -> io::Result<()> {
        while self.filled < self.edge.length - 1 {
            self.place_next()?;
            self.filled += 1;
        }
        self.place_last()
    }

    fn place_next(&mut self) -> io::Result<()> {
        let home = self.next_gap(0);
        let tile = self.next_tile();
        if tile.depth == 0 {
            return self.carry(tile, home);
        }
        // Staying off the edge until the last step keeps the blank clear of the finished tiles.
        let below = self.next_gap(1);
        self.carry(tile, below)?;
        self.push(below, home)
    }

    /// The last gap is a dead end, so the tile before it steps aside and both go in together.
    fn place_last(&mut self) -> io::Result<()> {
        let down = self.edge.inward;
        let right = self.edge.forward;
        let up = down.opposite();
        let left = right.opposite();
        let home = self.next_gap(0);
        if self.board.blank() == self.cell(home) {
            self.board.slide(down)?;
        }
        let tile = self.next_tile();
        if tile == home {
            return Ok(());
        }
        let waiting = self.next_gap(2);
        self.carry(tile, waiting)?;
        self.bring_blank(waiting, self.next_gap(1))?;
        let tuck_in = [up, left, down, right, down, left, up, up, right, down];
        self.board.repeat(tuck_in, 1)
    }

    /// Moves a tile to `end`. Both are on the edge, or neither is.
    fn carry(&mut self, tile: Point, end: Point) -> io::Result<()> {
        if tile == end {
            return Ok(());
        }
        let depth = end.depth - tile.depth;
        let along = end.along - tile.along;
        let vertical = self.vertical(depth);
        let horizontal = self.horizontal(along);
        // The lane beside a straight run, where the blank overtakes the tile.
        let vertical_lane = self.horizontal(self.edge.length - 2 - end.along);
        let horizontal_lane = self.vertical(self.edge.depth - 2 - end.depth);

        // The longer axis goes first, which leaves room for the most turns.
        let mut first = tile;
        let (major, minor, lane) = if depth.abs() >= along.abs() {
            first.depth += depth.signum();
            (vertical, horizontal, vertical_lane)
        } else {
            first.along += along.signum();
            (horizontal, vertical, horizontal_lane)
        };
        self.push(tile, first)?;

        let major_steps = depth.unsigned_abs().max(along.unsigned_abs()) - 1;
        let minor_steps = depth.unsigned_abs().min(along.unsigned_abs());
        let back = major.opposite();
        let aside = minor.opposite();
        let zigzags = major_steps.min(minor_steps);
        self.board.repeat([minor, major, aside, major, minor, back], zigzags)?;
        if minor_steps > zigzags {
            return self.board.repeat([minor, major, aside], 1);
        }
        let overtake = [lane, major, major, lane.opposite(), back];
        self.board.repeat(overtake, major_steps - zigzags)
    }

    /// Moves a tile to the neighbouring cell `front`, wherever the blank is.
    fn push(&mut self, tile: Point, front: Point) -> io::Result<()> {
        self.bring_blank(tile, front)?;
        self.board.slide(self.direction(front, tile))
    }

    /// Takes the blank to `front` without moving the tile next to that cell.
    fn bring_blank(&mut self, tile: Point, front: Point) -> io::Result<()> {
        let mut blank = self.approach(tile)?;
        let mut index = tile.ring_index(blank);
        let clockwise_steps = (tile.ring_index(front) + RING.len() - index) % RING.len();
        let (turn, steps) = if clockwise_steps <= RING.len() / 2 {
            (1, clockwise_steps)
        } else {
            (RING.len() - 1, RING.len() - clockwise_steps)
        };
        let is_open = (1..steps).all(|step| self.is_free(tile.neighbour(index + step * turn)));
        let turn = if is_open { turn } else { RING.len() - turn };
        while blank != front {
            index += turn;
            let next = tile.neighbour(index);
            self.board.slide(self.direction(blank, next))?;
            blank = next;
        }
        Ok(())
    }

    /// Takes the blank to the nearest of a tile's eight neighbours, and says which.
    fn approach(&mut self, tile: Point) -> io::Result<Point> {
        let nearest = |blank: Point| Point {
            depth: blank.depth.clamp(tile.depth - 1, tile.depth + 1),
            along: blank.along.clamp(tile.along - 1, tile.along + 1),
        };
        let mut blank = self.point(self.board.blank());
        if nearest(blank) == blank {
            return Ok(blank);
        }
        // A walk along the edge could run into the finished tiles.
        if blank.depth == 0 && tile.depth > 0 {
            self.board.slide(self.edge.inward)?;
            blank.depth = 1;
        }
        let end = nearest(blank);
        self.board.walk_to(self.cell(end))?;
        Ok(end)
    }

    fn is_free(&self, point: Point) -> bool {
        let first = if point.depth == 0 { self.filled } else { 0 };
        (0..self.edge.depth).contains(&point.depth)
            && (first..self.edge.length).contains(&point.along)
    }

    /// The point `depth` lines in from the first cell that is not filled yet.
    fn next_gap(&self, depth: isize) -> Point {
        Point { depth, along: self.filled }
    }

    fn next_tile(&self) -> Point {
        self.point(self.board.place_of(self.cell(self.next_gap(0))))
    }

    fn cell(&self, point: Point) -> usize {
        let cols = self.board.cols();
        let offset = point.depth * self.edge.inward.offset(cols)
            + point.along * self.edge.forward.offset(cols);
        self.edge.corner.wrapping_add_signed(offset)
    }

    fn point(&self, cell: usize) -> Point {
        let (row, col) = self.board.row_and_col(cell);
        let (corner_row, corner_col) = self.board.row_and_col(self.edge.corner);
        let rows = (row - corner_row).abs();
        let cols = (col - corner_col).abs();
        let (depth, along) = match self.edge.inward {
            Direction::Up | Direction::Down => (rows, cols),
            Direction::Left | Direction::Right => (cols, rows),
        };
        Point { depth, along }
    }

    /// The direction from a point to the one beside it.
    fn direction(&self, from: Point, to: Point) -> Direction {
        if from.depth == to.depth {
            self.horizontal(to.along - from.along)
        } else {
            self.vertical(to.depth - from.depth)
        }
    }

    /// Inward, or outward if `change` is negative.
    fn vertical(&self, change: isize) -> Direction {
        if change < 0 { self.edge.inward.opposite() } else { self.edge.inward }
    }

    /// Forward, or backward if `change` is negative.
    fn horizontal(&self, change: isize) -> Direction {
        if change < 0 { self.edge.forward.opposite() } else { self.edge.forward }
    }
}
