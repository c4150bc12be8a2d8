//! Making games in which every move is legal.

use std::collections::HashSet;

use super::referee::{Hashed, Outcome};
use super::{Move, turned};
use crate::problems::Settings;
use crate::problems::recipe::{Order, Shape, SuiteFile};
use crate::random::Random;
use crate::scan::{MINUS, PLUS};

pub const SHAPES: &[Shape] = &[
    Shape { name: "random", about: "any legal moves" },
    Shape { name: "draw", about: "no pattern repeats, though spots come and go" },
    Shape { name: "repeat", about: "a win by the same pattern, unturned" },
    Shape { name: "rot90", about: "a win by a quarter turn clockwise" },
    Shape { name: "rot180", about: "a win by a half turn" },
    Shape { name: "rot270", about: "a win by three quarter turns" },
    Shape { name: "last-move", about: "a win on the very last move" },
    Shape { name: "mirror", about: "a draw in which a pattern's mirror image appears" },
    Shape { name: "empty-board", about: "the board is emptied again before anything repeats" },
];

type Cell = (u32, u32);

pub fn smallest_side(shape: &str) -> u32 {
    match shape {
        "random" | "draw" | "empty-board" => 1,
        "mirror" => 3,
        _ => 2,
    }
}

struct Game<'a> {
    side: u32,
    moves: Vec<Move>,
    /// Its order must never reach the output.
    spots: HashSet<Cell>,
    random: &'a mut Random,
}

/// A pattern can repeat by accident, so each game is refereed, and made again until it ends as planned.
pub fn generate(shape: &str, side: u32, random: &mut Random) -> Vec<Move> {
    loop {
        let mut game = Game { side, moves: Vec::new(), spots: HashSet::new(), random };
        if game.attempt(shape) {
            return game.moves;
        }
    }
}

impl Game<'_> {
    fn attempt(&mut self, shape: &str) -> bool {
        let side = self.side;
        let len = 2 * self.side as usize;
        let as_planned = match shape {
            "draw" => {
                self.wander(len);
                self.outcome() == Outcome::DRAW
            }
            "repeat" | "last-move" => {
                let losing = if shape == "repeat" { 3 + self.random.below(len - 2) } else { len };
                self.wander(losing - 1);
                let [row, col, _] = self.moves[losing - 2];
                self.toggle((row, col));
                self.outcome() == Outcome::Over { losing }
            }
            "rot90" => self.repeat_turned(1),
            "rot180" => self.repeat_turned(2),
            "rot270" => self.repeat_turned(3),
            "mirror" => {
                let earlier = self.morph(|(row, col)| (row, side + 1 - col));
                let is_new = self.moves.len() > earlier;
                self.put(len - self.moves.len());
                is_new && self.outcome() == Outcome::DRAW
            }
            "empty-board" => {
                let count = 1 + self.random.below(side as usize);
                self.put(count).into_iter().for_each(|cell| self.toggle(cell));
                self.outcome() == Outcome::DRAW
            }
            _ => true,
        };
        while self.moves.len() < len {
            let cell = self.any_cell();
            self.toggle(cell);
        }
        as_planned
    }

    fn outcome(&self) -> Outcome {
        Hashed::new(&Settings::default()).play(self.side, &self.moves)
    }

    fn any_cell(&mut self) -> Cell {
        (self.random.between(1, self.side), self.random.between(1, self.side))
    }

    fn toggle(&mut self, cell: Cell) {
        let puts = !self.spots.remove(&cell) && self.spots.insert(cell);
        self.moves.push([cell.0, cell.1, if puts { PLUS } else { MINUS }]);
    }

    /// Puts `count` spots on empty squares, or as many as there is room for.
    fn put(&mut self, count: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        while cells.len() < count && self.spots.len() < self.side.pow(2) as usize {
            let cell = self.any_cell();
            if !self.spots.contains(&cell) {
                self.toggle(cell);
                cells.push(cell);
            }
        }
        cells
    }

    /// Plays on to move `until`, taking off the oldest spot now and then, which seldom makes a repeat.
    fn wander(&mut self, until: usize) {
        let mut oldest_first = std::collections::VecDeque::new();
        while self.moves.len() < until {
            let takes = oldest_first.len() > 2 && self.random.below(3) == 0;
            let put = self.put(usize::from(!takes));
            if put.is_empty()
                && let Some(cell) = oldest_first.pop_front()
            {
                self.toggle(cell);
            }
            oldest_first.extend(put);
        }
    }

    /// Builds a pattern and then changes it into its image. Gives the move that finished the pattern.
    fn morph(&mut self, image_of: impl Fn(Cell) -> Cell) -> usize {
        let count = 1 + self.random.below(2 * self.side as usize / 3);
        let pattern = self.put(count);
        let image: Vec<Cell> = pattern.iter().map(|&cell| image_of(cell)).collect();
        let kept: HashSet<Cell> =
            image.iter().copied().filter(|cell| self.spots.contains(cell)).collect();
        image
            .into_iter()
            .chain(pattern)
            .filter(|cell| !kept.contains(cell))
            .for_each(|cell| self.toggle(cell));
        count
    }

    fn repeat_turned(&mut self, quarter_turns: u32) -> bool {
        let side = self.side;
        self.morph(|cell| (0..quarter_turns).fold(cell, |cell, _| turned(side, cell)));
        // A pattern that a half turn leaves alone would repeat by two rotations at once.
        let is_symmetric =
            self.spots.iter().all(|&cell| self.spots.contains(&turned(side, turned(side, cell))));
        !is_symmetric && self.outcome() == Outcome::Over { losing: self.moves.len() }
    }
}

pub fn suite() -> Vec<SuiteFile> {
    let at_all_sizes = |shape: &Shape| {
        let orders = [
            Order::new(30, shape.name, 2..=6),
            Order::new(20, shape.name, 7..=49),
            Order::new(5, shape.name, 50..=50),
        ];
        SuiteFile::generated(shape.name, orders)
    };
    let mut files = vec![SuiteFile::generated("smallest", [Order::new(1000, "random", 2..=2)])];
    files.extend(SHAPES.iter().map(at_all_sizes));
    files.push(SuiteFile::generated("many-small", [Order::new(20_000, "random", 2..=5)]));
    files.push(SuiteFile::generated(
        "largest",
        SHAPES.iter().map(|shape| Order::new(40, shape.name, 50..=50)),
    ));
    files
}
