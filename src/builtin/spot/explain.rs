//! The two moves that made the same pattern.

use super::Spot;
use super::game::{GameEnd, Move, answer, player_of};
use super::whole_boards::{self, Repeated, pattern_after};
use crate::builtin::figure::Explains;
use crate::builtin::figure::{Explanation, Figure, Tone};
use crate::builtin::grid::{GridCase, Size};
use crate::options::Settings;
use crate::simd::numbers::PLUS;

impl Explains for Spot {
    fn explain(&self, case: &GridCase, settings: &Settings) -> Explanation {
        explain(case, settings)
    }

    fn kind_of_answer(&self, answer: &[u8]) -> &'static str {
        ["Player 1 wins", "Player 2 wins"]
            .into_iter()
            .find(|kind| answer.starts_with(kind.as_bytes()))
            .unwrap_or("Draw")
    }
}

fn explain(case: &GridCase, settings: &Settings) -> Explanation {
    let size = case.size;
    let tokens = case.joined();
    let (moves, _) = tokens.as_chunks::<3>();
    let legend = vec![(Tone::Solid, "a spot"), (Tone::Marked, "the spot just put")];
    match whole_boards::play(size.rows, moves, settings) {
        (GameEnd::Over { losing }, Some(repeated)) => Explanation {
            answer: answer(losing),
            reasons: reasons_for_loss(moves, losing, repeated),
            figures: vec![figure(size, &moves[..repeated.earlier]), figure(size, &moves[..losing])],
            legend,
        },
        _ => {
            let count = moves.len();
            let reason = format!(
                "The {count} moves make {count} different patterns, none a rotation of another."
            );
            let figures = vec![figure(size, moves)];
            Explanation { answer: answer(0), reasons: vec![reason], figures, legend }
        }
    }
}

fn reasons_for_loss(moves: &[Move], losing: usize, repeated: Repeated) -> Vec<String> {
    let first = match repeated.earlier {
        0 => "The empty board counts as seen from the start.".into(),
        earlier => describe(moves, earlier),
    };
    let source = match repeated.earlier {
        0 => "the start".into(),
        earlier => format!("move {earlier}"),
    };
    let rotation = match repeated.quarter_turns {
        0 => "with no rotation".into(),
        turns => format!("rotated {}° clockwise", 90 * turns),
    };
    let loser = player_of(losing);
    let verdict = format!("That is the pattern of {source}, {rotation}, so player {loser} loses.");
    vec![first, describe(moves, losing), verdict]
}

fn describe(moves: &[Move], number: usize) -> String {
    let [row, col, sign] = moves[number - 1];
    let verb = if sign == PLUS { "puts a spot on" } else { "takes the spot off" };
    format!("Move {number}, by player {}, {verb} row {row}, column {col}.", player_of(number))
}

/// The board after all of `moves`.
fn figure(size: Size, moves: &[Move]) -> Figure {
    let pattern = pattern_after(moves);
    let last_played = moves.last().map(|&[row, col, _]| (row as u16, col as u16));
    let tone = |cell: usize| {
        let (row, col) = size.locate(cell);
        let square = (row as u16 + 1, col as u16 + 1);
        match pattern.binary_search(&square) {
            Ok(_) if last_played == Some(square) => Tone::Marked,
            Ok(_) => Tone::Solid,
            Err(_) => Tone::Plain,
        }
    };
    let label = |cell: usize| String::from(if tone(cell) == Tone::Plain { "·" } else { "●" });
    let title = match moves.len() {
        0 => "at the start".into(),
        number => format!("after move {number}"),
    };
    Figure::new(title, size, tone, label)
}
