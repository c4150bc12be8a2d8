use std::collections::HashSet;
use std::io::{self, Write};

use super::Slider;
use crate::base::Random;

#[derive(Clone, Copy)]
struct Rectangle {
    rows: usize,
    cols: usize,
}

impl Rectangle {
    fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The cell that a letter leads to, if it is on the board.
    fn step(self, cell: usize, letter: u8) -> Option<usize> {
        let row = cell / self.cols;
        let col = cell % self.cols;
        match letter {
            b'U' => (row > 0).then(|| cell - self.cols),
            b'D' => (row + 1 < self.rows).then(|| cell + self.cols),
            b'L' => (col > 0).then(|| cell - 1),
            b'R' => (col + 1 < self.cols).then(|| cell + 1),
            _ => None,
        }
    }

    /// Blank last, blank first and the spiral.
    fn named_goals(self) -> [Vec<u32>; 3] {
        let cells = self.cells() as u32;
        let mut spiral = vec![0; self.cells()];
        let mut cell = 0;
        let mut heading = 0;
        for number in 1..cells {
            spiral[cell] = number;
            cell = loop {
                match self.step(cell, b"RDLU"[heading % 4]) {
                    Some(next) if spiral[next] == 0 => break next,
                    _ => heading += 1,
                }
            };
        }
        let blank_last = (1..cells).chain([0]).collect();
        [blank_last, (0..cells).collect(), spiral]
    }

    fn shuffled(self, random: &mut Random) -> Vec<u32> {
        let mut board: Vec<u32> = (0..self.cells() as u32).collect();
        random.shuffle(&mut board);
        board
    }

    /// What no slide changes: the permutation's parity plus that of the blank's row and column.
    fn parity(self, board: &[u32]) -> usize {
        let blank = blank_of(board);
        let mut sum = blank / self.cols + blank % self.cols;
        let mut board = board.to_vec();
        for cell in 0..board.len() {
            while board[cell] as usize != cell {
                let other = board[cell] as usize;
                board.swap(cell, other);
                sum += 1;
            }
        }
        sum % 2
    }

    fn random_start(self, goal: &[u32], random: &mut Random) -> Vec<u32> {
        if self.rows == 1 || self.cols == 1 {
            let mut board = goal.to_vec();
            board.remove(blank_of(goal));
            board.insert(random.below(goal.len()), 0);
            return board;
        }
        let mut board = self.shuffled(random);
        if self.parity(&board) != self.parity(goal) {
            swap_two_tiles(&mut board);
        }
        board
    }

    fn every_start(self, goal: &[u32]) -> Vec<Vec<u32>> {
        let mut seen = HashSet::from([goal.to_vec()]);
        let mut boards = vec![goal.to_vec()];
        let mut expanded = 0;
        while let Some(board) = boards.get(expanded).cloned() {
            let blank = blank_of(&board);
            for next in b"UDLR".iter().filter_map(|&way| self.step(blank, way)) {
                let mut board = board.clone();
                board.swap(blank, next);
                if seen.insert(board.clone()) {
                    boards.push(board);
                }
            }
            expanded += 1;
        }
        boards
    }

    fn write(
        self,
        slider: &mut Slider,
        start: &[u32],
        goal: &[u32],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        slider.write(self.rows, self.cols, start.iter().copied(), goal, out)
    }

    fn replay(self, board: &mut [u32], letters: &[u8]) {
        let mut blank = blank_of(board);
        for &letter in letters {
            let next = self.step(blank, letter).expect("a legal slide");
            board.swap(blank, next);
            blank = next;
        }
    }

    /// The letters, once a replay has shown that they reach the goal.
    fn solve(self, slider: &mut Slider, start: &[u32], goal: &[u32]) -> Vec<u8> {
        let mut letters = Vec::new();
        self.write(slider, start, goal, &mut letters).unwrap();
        let mut board = start.to_vec();
        self.replay(&mut board, &letters);
        assert!(board == goal, "{} x {}: {start:?}", self.rows, self.cols);
        letters
    }
}

fn blank_of(board: &[u32]) -> usize {
    board.iter().position(|&number| number == 0).unwrap()
}

fn swap_two_tiles(board: &mut [u32]) {
    let first = if blank_of(board) < 2 { 2 } else { 0 };
    board.swap(first, first + 1);
}

fn shapes_up_to(side: usize) -> Vec<Rectangle> {
    let mut shapes = Vec::new();
    for rows in 1..=side {
        shapes.extend((1..=side).map(|cols| Rectangle { rows, cols }));
    }
    shapes
}

#[test]
fn solves_every_reachable_board_of_up_to_eight_cells() {
    let mut slider = Slider::default();
    for shape in shapes_up_to(8).into_iter().filter(|shape| shape.cells() <= 8) {
        let mut random = Random::new(1, shape.cells() as u64);
        let random_goal = shape.shuffled(&mut random);
        for goal in shape.named_goals().iter().chain([&random_goal]) {
            for start in shape.every_start(goal) {
                let letters = shape.solve(&mut slider, &start, goal);
                assert_eq!(letters.is_empty(), start == *goal);
            }
        }
    }
}

#[test]
fn solves_random_boards_of_every_small_shape() {
    let mut slider = Slider::default();
    let mut random = Random::new(2, 0);
    for shape in shapes_up_to(12) {
        let named_goals = shape.named_goals();
        for _ in 0..25 {
            let random_goal = shape.shuffled(&mut random);
            for goal in named_goals.iter().chain([&random_goal]) {
                shape.solve(&mut slider, &shape.random_start(goal, &mut random), goal);
            }
        }
    }
}

#[test]
fn solves_large_and_oblong_boards() {
    let mut slider = Slider::default();
    let mut random = Random::new(3, 0);
    for (short, long) in [(1, 150_000), (2, 700), (3, 301), (17, 120), (64, 75)] {
        for (rows, cols) in [(short, long), (long, short)] {
            let shape = Rectangle { rows, cols };
            let random_goal = shape.shuffled(&mut random);
            for goal in shape.named_goals().iter().chain([&random_goal]) {
                shape.solve(&mut slider, &shape.random_start(goal, &mut random), goal);
            }
        }
    }
}

#[test]
fn random_50_by_50_boards_stay_well_under_parberrys_333_333_slides() {
    let mut slider = Slider::default();
    let mut random = Random::new(4, 0);
    let shape = Rectangle { rows: 50, cols: 50 };
    for goal in shape.named_goals() {
        for _ in 0..10 {
            let start = shape.random_start(&goal, &mut random);
            let slides = shape.solve(&mut slider, &start, &goal).len();
            assert!(slides < 305_000, "{slides} slides");
        }
    }
}

#[test]
fn a_walk_that_does_not_cross_itself_is_retraced() {
    let shape = Rectangle { rows: 30, cols: 30 };
    let [goal, ..] = shape.named_goals();
    let mut start = goal.clone();
    shape.replay(&mut start, b"UUULLLLDDLUUUUR");
    let letters = shape.solve(&mut Slider::default(), &start, &goal);
    assert_eq!(letters, b"LDDDDRUURRRRDDD");
}

#[test]
fn a_board_a_few_slides_from_its_goal_takes_few() {
    let mut slider = Slider::default();
    let mut random = Random::new(5, 0);
    let shape = Rectangle { rows: 40, cols: 41 };
    for goal in shape.named_goals() {
        for _ in 0..300 {
            let mut start = goal.clone();
            let mut blank = blank_of(&goal);
            for _ in 0..16 {
                let next = shape.step(blank, b"UDLR"[random.below(4)]).unwrap_or(blank);
                start.swap(blank, next);
                blank = next;
            }
            let slides = shape.solve(&mut slider, &start, &goal).len();
            assert!(slides < 400, "{slides} slides");
        }
    }
}

#[test]
fn an_unreachable_goal_is_an_error() {
    let mut slider = Slider::default();
    let mut random = Random::new(6, 0);
    for shape in shapes_up_to(7).into_iter().filter(|shape| shape.cells() >= 4) {
        for _ in 0..20 {
            let goal = shape.shuffled(&mut random);
            let mut start = shape.random_start(&goal, &mut random);
            swap_two_tiles(&mut start);
            let result = shape.write(&mut slider, &start, &goal, &mut io::sink());
            assert_eq!(result.unwrap_err().kind(), io::ErrorKind::InvalidInput);
        }
    }
}

/// Takes two writes and fails the rest.
#[derive(Default)]
struct ClosingPipe {
    write_sizes: Vec<usize>,
}

impl Write for ClosingPipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_sizes.push(bytes.len());
        if self.write_sizes.len() > 2 {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn letters_stream_until_a_write_fails_and_the_next_case_is_unaffected() {
    let mut slider = Slider::default();
    let mut random = Random::new(7, 0);
    for (rows, cols) in [(300, 300), (2, 200_000)] {
        let shape = Rectangle { rows, cols };
        let [goal, ..] = shape.named_goals();
        let start = shape.random_start(&goal, &mut random);
        let mut pipe = ClosingPipe::default();
        let result = shape.write(&mut slider, &start, &goal, &mut pipe);
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        assert_eq!(pipe.write_sizes.len(), 3);
        assert!(pipe.write_sizes.iter().all(|&size| size < 70 * 1024));

        let shape = Rectangle { rows: 5, cols: 6 };
        let goal = shape.shuffled(&mut random);
        let start = shape.random_start(&goal, &mut random);
        assert_eq!(
            shape.solve(&mut slider, &start, &goal),
            shape.solve(&mut Slider::default(), &start, &goal)
        );
    }
}
