//! A board of any size with one bit a square, for use in game after game.

use super::game::{Move, Square};
use crate::simd::numbers::PLUS;

/// Whoever plays on it clears it afterwards, which costs only as much as the moves did.
#[derive(Default)]
pub struct BitBoard {
    words: Vec<u64>,
    words_per_row: usize,
}

impl BitBoard {
    /// Makes room for a game. The board must be clear.
    pub fn prepare(&mut self, side: u32) {
        self.words_per_row = side as usize / 64 + 1;
        let words = self.words_per_row * (side as usize + 1);
        self.words.resize(words.max(self.words.len()), 0);
    }

    #[inline]
    fn word_index(&self, (row, col): Square) -> usize {
        row as usize * self.words_per_row + col as usize / 64
    }

    #[inline]
    pub fn has(&self, square: Square) -> bool {
        self.words[self.word_index(square)] >> (square.1 % 64) & 1 == 1
    }

    /// Puts a spot or takes it off, and gives whether the square now has one.
    #[inline]
    pub fn toggle(&mut self, square: Square) -> bool {
        let index = self.word_index(square);
        self.words[index] ^= 1 << (square.1 % 64);
        self.has(square)
    }

    /// Plays a move, and gives whether it was legal.
    #[inline]
    pub fn play(&mut self, [row, col, sign]: Move) -> bool {
        self.toggle((row, col)) == (sign == PLUS)
    }

    /// Empties a board on which no other moves than these were played.
    pub fn clear(&mut self, moves: &[Move]) {
        for &[row, col, _] in moves {
            let index = self.word_index((row, col));
            self.words[index] = 0;
        }
    }
}
