//! Any game. Each rotation of the pattern has a 64-bit sum of cell keys, updated in constant time,
//! and the smallest of the four is looked up among the earlier moves'.

use std::hash::{BuildHasher, RandomState};

use super::{Move, Outcome, is_well_formed};
use crate::problems::Settings;
use crate::problems::spot::turned;
use crate::random::mix;
use crate::scan::{MINUS, PLUS};

const SLOTS_PER_MOVE: usize = 8;

/// One bit a cell, counted from 1. It is left clear after each use.
#[derive(Default)]
struct Board {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Board {
    fn prepare(&mut self, side: u32) {
        self.words_per_row = side as usize / 64 + 1;
        let words = self.words_per_row * (side as usize + 1);
        self.words.resize(words.max(self.words.len()), 0);
    }

    fn word(&mut self, (row, col): (u32, u32)) -> &mut u64 {
        &mut self.words[row as usize * self.words_per_row + col as usize / 64]
    }

    fn has(&mut self, cell: (u32, u32)) -> bool {
        *self.word(cell) >> (cell.1 % 64) & 1 == 1
    }

    /// Plays a move on the board, and gives whether it was legal.
    fn play(&mut self, [row, col, sign]: Move) -> bool {
        *self.word((row, col)) ^= 1 << (col % 64);
        self.has((row, col)) == (sign == PLUS)
    }

    fn clear(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&[row, col, _]| *self.word((row, col)) = 0);
    }
}

pub struct Hashed {
    settings: Settings,
    /// Drawn afresh for each run, so that no input can be built to collide. Answers do not depend on it.
    secret: u64,
    board: Board,
    compared: [Board; 2],
    /// Open addressing: one more than a move's number, or 0.
    slots: Vec<u16>,
    prints: Vec<u64>,
}

impl Hashed {
    pub fn new(settings: &Settings) -> Self {
        let secret = RandomState::new().hash_one(());
        let (board, compared, slots, prints) = Default::default();
        Self { settings: *settings, secret, board, compared, slots, prints }
    }

    /// `moves` may be a game cut short.
    #[inline(never)]
    pub fn play(&mut self, side: u32, moves: &[Move]) -> Outcome {
        let malformed = moves.iter().position(|&played| !is_well_formed(side, played));
        let moves = &moves[..malformed.unwrap_or(moves.len())];
        self.board.prepare(side);
        let mut outcome = self.find_repeat(side, moves);
        if let (Outcome::Over { losing: losing @ 1.. }, true) = (outcome, self.settings.strict)
            && let Some(index) = moves[losing..].iter().position(|&played| !self.board.play(played))
        {
            outcome = Outcome::Illegal(losing + index + 1);
        }
        self.board.clear(moves);
        match (outcome, malformed) {
            (Outcome::Over { .. }, Some(index)) => Outcome::Illegal(index + 1),
            _ => outcome,
        }
    }

    fn find_repeat(&mut self, side: u32, moves: &[Move]) -> Outcome {
        let mask = ((moves.len() + 1) * SLOTS_PER_MOVE).next_power_of_two() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, 0);
        // The empty board's fingerprint is 0.
        self.slots[0] = self.settings.empty_board_seen.into();
        self.prints.clear();
        self.prints.push(0);
        let mut sums = [0u64; 4];
        for (number, &played) in (1..).zip(moves) {
            if !self.board.play(played) {
                return Outcome::Illegal(number);
            }
            let mut cell = (played[0], played[1]);
            for sum in &mut sums {
                let key = mix(self.secret ^ u64::from(cell.0 << 16 | cell.1));
                *sum = sum.wrapping_add(if played[2] == MINUS { key.wrapping_neg() } else { key });
                cell = turned(side, cell);
            }
            let print = sums.into_iter().fold(u64::MAX, u64::min);
            let mut slot = print as usize & mask;
            while let Some(earlier) = usize::from(self.slots[slot]).checked_sub(1) {
                if self.prints[earlier] == print && self.is_repeat(side, &moves[..number], earlier)
                {
                    return Outcome::Over { losing: number };
                }
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = number as u16 + 1;
            self.prints.push(print);
        }
        Outcome::DRAW
    }

    /// Whether legal `moves` end in a rotation of the pattern after move `earlier`. This is exact.
    pub fn is_repeat(&mut self, side: u32, moves: &[Move], earlier: usize) -> bool {
        let (before, between) = moves.split_at(earlier);
        match between {
            // The commonest repeat by far: a move taken straight back.
            [first, second] if first[..2] == second[..2] => return true,
            _ if 2 * between.iter().filter(|played| played[2] == PLUS).count() != between.len() => {
                return false;
            }
            _ => {}
        }
        let [then, now] = &mut self.compared;
        for (board, moves) in [(&mut *then, before), (&mut *now, moves)] {
            board.prepare(side);
            moves.iter().for_each(|&played| _ = board.play(played));
        }
        // The patterns have equally many spots, so it is enough that one lies within the other.
        let is_repeat = (0..4).any(|turns| {
            let mut cells = before.iter().map(|&[row, col, _]| (row, col));
            cells.all(|cell| {
                !then.has(cell) || now.has((0..turns).fold(cell, |cell, _| turned(side, cell)))
            })
        });
        then.clear(before);
        now.clear(moves);
        is_repeat
    }
}
