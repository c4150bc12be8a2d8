//! The plain way to play a game: keep the patterns, and compare them. No hash is involved.

use std::collections::BTreeMap;

use super::game::{GameEnd, Move, Square, turned};
use crate::options::Settings;
use crate::simd::numbers::PLUS;

/// The squares that have a spot, in order.
pub type Pattern = Vec<(u16, u16)>;

/// What a losing move repeats: the pattern after move `earlier`, turned clockwise as little as will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeated {
    pub earlier: usize,
    pub quarter_turns: u32,
}

/// Toggles a square, and gives whether it now has a spot.
fn toggle(pattern: &mut Pattern, (row, col): Square) -> bool {
    let square = (row as u16, col as u16);
    let place = pattern.binary_search(&square);
    match place {
        Ok(index) => _ = pattern.remove(index),
        Err(index) => pattern.insert(index, square),
    }
    place.is_err()
}

#[cfg(feature = "cli")]
pub fn pattern_after(moves: &[Move]) -> Pattern {
    let mut pattern = Pattern::new();
    for &[row, col, _] in moves {
        toggle(&mut pattern, (row, col));
    }
    pattern
}

/// Plays well-formed moves, up to the one that decides the game.
pub fn play(side: u32, moves: &[Move], settings: &Settings) -> (GameEnd, Option<Repeated>) {
    // A pattern whose number of spots never comes again need not be kept.
    let mut last_move_with = BTreeMap::new();
    let mut spots = 0isize;
    for (number, &[_, _, sign]) in (1..).zip(moves) {
        spots += if sign == PLUS { 1 } else { -1 };
        last_move_with.insert(spots, number);
    }
    let mut seen = BTreeMap::from_iter(settings.empty_board_seen.then_some((Pattern::new(), 0)));
    let mut rotations: [Pattern; 4] = Default::default();
    for (number, &[row, col, sign]) in (1..).zip(moves) {
        let mut square = (row, col);
        for pattern in &mut rotations {
            if toggle(pattern, square) != (sign == PLUS) {
                return (GameEnd::Illegal(number), None);
            }
            square = turned(side, square, 1);
        }
        for quarter_turns in 0..4 {
            if let Some(&earlier) = seen.get(&rotations[(4 - quarter_turns as usize) % 4]) {
                return (
                    GameEnd::Over { losing: number },
                    Some(Repeated { earlier, quarter_turns }),
                );
            }
        }
        if last_move_with.get(&(rotations[0].len() as isize)) != Some(&number) {
            seen.insert(rotations[0].clone(), number);
        }
    }
    (GameEnd::DRAW, None)
}
