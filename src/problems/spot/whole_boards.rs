//! The plain way to play a game: keep the patterns, and compare them. No hash is involved.

use std::collections::BTreeSet;

use super::referee::Outcome;
use super::{Move, turned};
use crate::problems::Settings;
use crate::scan::PLUS;

pub type Pattern = BTreeSet<(u32, u32)>;

/// Toggles a cell, and gives whether it now has a spot.
fn toggle(pattern: &mut Pattern, cell: (u32, u32)) -> bool {
    !pattern.remove(&cell) && pattern.insert(cell)
}

pub fn pattern_after(moves: &[Move]) -> Pattern {
    let mut pattern = Pattern::new();
    moves.iter().for_each(|&[row, col, _]| _ = toggle(&mut pattern, (row, col)));
    pattern
}

/// Plays well-formed moves, which may be fewer than a whole game.
pub fn play(side: u32, moves: &[Move], settings: &Settings) -> Outcome {
    // Patterns are kept as the moves that made them, since all of a large game's would fill memory.
    let mut moves_by_spot_count = vec![Vec::new(); moves.len() + 1];
    if settings.empty_board_seen {
        moves_by_spot_count[0].push(0);
    }
    let (mut pattern, mut outcome) = (Pattern::new(), Outcome::Draw);
    let mut touches = std::collections::BTreeMap::<(u32, u32), Vec<usize>>::new();
    for (number, &[row, col, sign]) in (1..).zip(moves) {
        if toggle(&mut pattern, (row, col)) != (sign == PLUS) {
            return Outcome::Illegal(number);
        }
        touches.entry((row, col)).or_default().push(number);
        let had_spot = |cell, after: usize| {
            touches
                .get(&cell)
                .is_some_and(|numbers| numbers.partition_point(|&touch| touch <= after) % 2 == 1)
        };
        let turned_back = |cell, turns: u32| (turns..4).fold(cell, |cell, _| turned(side, cell));
        let repeat = |&earlier: &usize| {
            // The newest move's cell is the likeliest to differ, so it is looked at first.
            let agrees = |cell, turns| {
                had_spot(turned_back(cell, turns), earlier) == pattern.contains(&cell)
            };
            let turns = (0..4).find(|&turns| {
                agrees((row, col), turns) && pattern.iter().all(|&cell| agrees(cell, turns))
            });
            turns.map(|quarter_turns| Outcome::Repeat { losing: number, earlier, quarter_turns })
        };
        if outcome == Outcome::Draw {
            outcome =
                moves_by_spot_count[pattern.len()].iter().find_map(repeat).unwrap_or(Outcome::Draw);
            moves_by_spot_count[pattern.len()].push(number);
        }
        if outcome != Outcome::Draw && !settings.strict {
            break;
        }
    }
    outcome
}
