//! The plain way to play a game: keep the patterns, and compare them. No hash is involved.

use std::collections::BTreeMap;

use super::referee::Outcome;
use super::{Move, turned};
use crate::problems::Settings;
use crate::scan::PLUS;

/// The squares that have a spot, in order.
pub type Pattern = Vec<(u16, u16)>;

/// What a losing move repeats: the pattern after move `earlier`, turned clockwise as little as will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub earlier: usize,
    pub quarter_turns: u32,
}

/// Toggles a square, and gives whether it now has a spot.
fn toggle(pattern: &mut Pattern, (row, col): (u32, u32)) -> bool {
    let square = (row as u16, col as u16);
    let place = pattern.binary_search(&square);
    match place {
        Ok(index) => _ = pattern.remove(index),
        Err(index) => pattern.insert(index, square),
    }
    place.is_err()
}

pub fn pattern_after(moves: &[Move]) -> Pattern {
    let mut pattern = Pattern::new();
    moves.iter().for_each(|&[row, col, _]| _ = toggle(&mut pattern, (row, col)));
    pattern
}

/// Plays well-formed moves, up to the one that decides the game.
pub fn play(side: u32, moves: &[Move], settings: &Settings) -> (Outcome, Option<Source>) {
    // A pattern whose number of spots never comes again need not be kept.
    let counts = moves.iter().scan(0, |spots, played| {
        *spots += if played[2] == PLUS { 1 } else { -1 };
        Some(*spots)
    });
    let last_move_with: BTreeMap<isize, usize> = counts.zip(1..).collect();
    let mut seen = BTreeMap::from_iter(settings.empty_board_seen.then_some((Pattern::new(), 0)));
    let mut rotations: [Pattern; 4] = Default::default();
    for (number, &[row, col, sign]) in (1..).zip(moves) {
        let mut square = (row, col);
        for pattern in &mut rotations {
            if toggle(pattern, square) != (sign == PLUS) {
                return (Outcome::Illegal(number), None);
            }
            square = turned(side, square);
        }
        for quarter_turns in 0..4 {
            if let Some(&earlier) = seen.get(&rotations[(4 - quarter_turns as usize) % 4]) {
                return (Outcome::Over { losing: number }, Some(Source { earlier, quarter_turns }));
            }
        }
        if last_move_with.get(&(rotations[0].len() as isize)) != Some(&number) {
            seen.insert(rotations[0].clone(), number);
        }
    }
    (Outcome::DRAW, None)
}
