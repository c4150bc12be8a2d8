//! Making games in which every move is legal.

use std::collections::{HashSet, VecDeque};

use super::bit_board::BitBoard;
use super::game::{GameEnd, Move, Square, turned};
use super::referee::HashingReferee;
use crate::base::Random;
use crate::builtin::grid::Size;
use crate::builtin::recipe::{CaseMaker, Generates, Shape, Solvability};
use crate::options::Settings;
use crate::simd::numbers::{MINUS, PLUS};

/// How a generated game must go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GamePlot {
    Random,
    Draw,
    Repeat,
    /// A win by so many quarter turns clockwise.
    Rotation(u32),
    LastMove,
    Mirror,
    EmptyBoard,
}

pub const RANDOM: Shape = Shape::new("random", &GamePlot::Random, "any legal moves");

pub const SHAPES: &[Shape] = &[
    RANDOM,
    Shape::new("draw", &GamePlot::Draw, "no pattern repeats, though spots come and go"),
    Shape::new("repeat", &GamePlot::Repeat, "a win by the same pattern, unturned"),
    Shape::new("rot90", &GamePlot::Rotation(1), "a win by a quarter turn clockwise"),
    Shape::new("rot180", &GamePlot::Rotation(2), "a win by a half turn"),
    Shape::new("rot270", &GamePlot::Rotation(3), "a win by three quarter turns"),
    Shape::new("last-move", &GamePlot::LastMove, "a win on the very last move"),
    Shape::new("mirror", &GamePlot::Mirror, "a draw in which a pattern's mirror image appears"),
    Shape::new(
        "empty-board",
        &GamePlot::EmptyBoard,
        "the board is emptied again before anything repeats",
    ),
];

impl Generates for GamePlot {
    fn fit(&self, size: Size, _: Solvability) -> Option<Size> {
        let smallest_side = match self {
            Self::Random | Self::Draw | Self::EmptyBoard => 1,
            Self::Repeat | Self::Rotation(_) | Self::LastMove => 2,
            Self::Mirror => 3,
        };
        (size.rows >= smallest_side).then_some(size)
    }

    fn case_maker(&self, _: Solvability) -> Box<dyn CaseMaker> {
        Box::new(GameMaker {
            plot: *self,
            side: 0,
            moves: Vec::new(),
            board: BitBoard::default(),
            spots: 0,
            referee: HashingReferee::new(&Settings::default()),
        })
    }
}

struct GameMaker {
    plot: GamePlot,
    side: u32,
    moves: Vec<Move>,
    /// What the moves leave, and how many spots that is.
    board: BitBoard,
    spots: usize,
    referee: HashingReferee,
}

impl CaseMaker for GameMaker {
    /// A pattern can repeat by accident, so each game is refereed, and made again until it ends as planned.
    fn make(&mut self, size: Size, random: &mut Random, body: &mut Vec<u32>) {
        self.side = size.rows;
        self.board.prepare(self.side);
        loop {
            self.moves.clear();
            self.spots = 0;
            let is_as_planned = self.follow_plot(random);
            self.play_out(random);
            self.board.clear(&self.moves);
            if is_as_planned {
                return body.extend_from_slice(self.moves.as_flattened());
            }
        }
    }
}

impl GameMaker {
    fn game_len(&self) -> usize {
        2 * self.side as usize
    }

    /// Plays the moves that the plot cares about, and gives whether they did what it asks.
    fn follow_plot(&mut self, random: &mut Random) -> bool {
        let side = self.side;
        let len = self.game_len();
        match self.plot {
            GamePlot::Random => true,
            GamePlot::Draw => {
                self.wander(len, random);
                self.end_so_far() == GameEnd::DRAW
            }
            GamePlot::Repeat => self.take_back_on(3 + random.below(len - 2), random),
            GamePlot::LastMove => self.take_back_on(len, random),
            GamePlot::Rotation(quarter_turns) => {
                self.morph(|square| turned(side, square, quarter_turns), random);
                let losing = self.moves.len();
                !self.is_symmetric() && self.end_so_far() == GameEnd::Over { losing }
            }
            GamePlot::Mirror => {
                let earlier = self.morph(|(row, col)| (row, side + 1 - col), random);
                let image_is_new = self.moves.len() > earlier;
                self.put_several(len - self.moves.len(), random);
                image_is_new && self.end_so_far() == GameEnd::DRAW
            }
            GamePlot::EmptyBoard => {
                let count = 1 + random.below(side as usize);
                for square in self.put_several(count, random) {
                    self.toggle(square);
                }
                self.end_so_far() == GameEnd::DRAW
            }
        }
    }

    /// Plays any moves, up to the game's length.
    fn play_out(&mut self, random: &mut Random) {
        while self.moves.len() < self.game_len() {
            self.toggle(self.any_square(random));
        }
    }

    fn end_so_far(&mut self) -> GameEnd {
        self.referee.play(self.side, &self.moves)
    }

    #[inline]
    fn any_square(&self, random: &mut Random) -> Square {
        let row = random.between(1, self.side);
        let col = random.between(1, self.side);
        (row, col)
    }

    #[inline]
    fn toggle(&mut self, square: Square) {
        let puts = self.board.toggle(square);
        self.spots = self.spots + 2 * usize::from(puts) - 1;
        self.moves.push([square.0, square.1, if puts { PLUS } else { MINUS }]);
    }

    /// Puts a spot on an empty square, if there is one.
    fn put(&mut self, random: &mut Random) -> Option<Square> {
        if self.spots == self.side.pow(2) as usize {
            return None;
        }
        loop {
            let square = self.any_square(random);
            if !self.board.has(square) {
                self.toggle(square);
                return Some(square);
            }
        }
    }

    /// Puts `count` spots, or as many as there is room for.
    fn put_several(&mut self, count: usize, random: &mut Random) -> Vec<Square> {
        (0..count).map_while(|_| self.put(random)).collect()
    }

    /// Plays on to move `until`, taking off the oldest spot now and then, which seldom makes a repeat.
    fn wander(&mut self, until: usize, random: &mut Random) {
        let mut oldest_first = VecDeque::new();
        while self.moves.len() < until {
            let takes_off = oldest_first.len() > 2 && random.below(3) == 0;
            if !takes_off && let Some(square) = self.put(random) {
                oldest_first.push_back(square);
            } else if let Some(square) = oldest_first.pop_front() {
                self.toggle(square);
            }
        }
    }

    /// Makes move `losing` undo the one before it, and gives whether that was the first repeat.
    fn take_back_on(&mut self, losing: usize, random: &mut Random) -> bool {
        self.wander(losing - 1, random);
        let [row, col, _] = self.moves[losing - 2];
        self.toggle((row, col));
        self.end_so_far() == GameEnd::Over { losing }
    }

    /// Builds a pattern and then changes it into its image. Gives the move that finished the pattern.
    fn morph(&mut self, image_of: impl Fn(Square) -> Square, random: &mut Random) -> usize {
        let count = 1 + random.below(self.game_len() / 3);
        let pattern = self.put_several(count, random);
        let image: Vec<Square> = pattern.iter().copied().map(image_of).collect();
        let in_both: HashSet<Square> =
            image.iter().copied().filter(|&square| self.board.has(square)).collect();
        for square in image.into_iter().chain(pattern) {
            if !in_both.contains(&square) {
                self.toggle(square);
            }
        }
        count
    }

    /// Whether a half turn leaves the pattern alone, so that it repeats by two rotations at once.
    fn is_symmetric(&self) -> bool {
        let played = self.moves.iter().map(|&[row, col, _]| (row, col));
        let mut spots = played.filter(|&square| self.board.has(square));
        spots.all(|square| self.board.has(turned(self.side, square, 2)))
    }
}
