//! Moves, squares and how a game can end.

use crate::simd::numbers::MINUS;

/// The largest board that the judge allows.
pub const JUDGE_MAX_SIDE: u32 = 50;

/// A row, a column and a sign, as they stand in the input.
pub type Move = [u32; 3];

/// A row and a column, counted from 1.
pub type Square = (u32, u32);

/// Moves count from 1; move 0 stands for the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameEnd {
    /// `losing` is the move that repeats a pattern, or 0 in a draw. It is one number so that telling
    /// the two apart takes no branch.
    Over { losing: usize },
    /// This move breaks the rules.
    Illegal(usize),
}

impl GameEnd {
    pub const DRAW: Self = Self::Over { losing: 0 };
}

#[inline(always)]
pub fn is_well_formed(side: u32, [row, col, sign]: Move) -> bool {
    (row.wrapping_sub(1) < side) & (col.wrapping_sub(1) < side) & (sign >= MINUS)
}

/// Where a square goes in so many quarter turns clockwise.
#[inline]
pub fn turned(side: u32, (row, col): Square, quarter_turns: u32) -> Square {
    match quarter_turns % 4 {
        0 => (row, col),
        1 => (col, side + 1 - row),
        2 => (side + 1 - row, side + 1 - col),
        _ => (side + 1 - col, row),
    }
}

/// The player, 1 or 2, who makes the move with this number.
pub fn player_of(number: usize) -> usize {
    2 - number % 2
}

/// The answer for a losing move, where 0 is none.
pub fn answer(losing: usize) -> String {
    match losing {
        0 => "Draw".into(),
        _ => format!("Player {} wins on move {losing}", player_of(losing + 1)),
    }
}
