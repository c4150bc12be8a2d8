//! The two moves that made the same pattern.

use super::referee::Outcome;
use super::solver::answer;
use super::whole_boards::{Source, pattern_after, play};
use super::winner;
use crate::framing::grid::Case;
use crate::problems::Settings;
use crate::problems::figure::{Explanation, Figure, Tone};
use crate::scan::PLUS;

pub fn explain(case: &Case, settings: &Settings) -> Explanation {
    let size = case.size;
    let tokens = case.joined();
    let (moves, _) = tokens.as_chunks::<3>();
    let describe = |number: usize| {
        let [row, col, sign] = moves[number - 1];
        let verb = if sign == PLUS { "puts a spot on" } else { "takes the spot off" };
        format!("Move {number}, by player {}, {verb} row {row}, column {col}.", 3 - winner(number))
    };
    let figure = |number: usize| {
        let pattern = pattern_after(&moves[..number]);
        let played = moves[..number].last();
        let place = |cell: usize| (size.locate(cell).0 as u16 + 1, size.locate(cell).1 as u16 + 1);
        let tone = |cell: usize| match pattern.binary_search(&place(cell)).is_ok() {
            true if played
                .is_some_and(|&[row, col, _]| (row as u16, col as u16) == place(cell)) =>
            {
                Tone::Marked
            }
            true => Tone::Solid,
            false => Tone::Plain,
        };
        let title =
            if number == 0 { "at the start".into() } else { format!("after move {number}") };
        Figure::new(title, size, tone, |cell| {
            if tone(cell) == Tone::Plain { "·" } else { "●" }.into()
        })
    };
    let legend = vec![(Tone::Solid, "a spot"), (Tone::Marked, "the spot just put")];
    let (Outcome::Over { losing }, Some(Source { earlier, quarter_turns })) =
        play(size.rows, moves, settings)
    else {
        let reason = format!(
            "The {} moves make {0} different patterns, none a rotation of another.",
            moves.len()
        );
        return Explanation {
            answer: answer(0),
            reasons: vec![reason],
            figures: vec![figure(moves.len())],
            legend,
        };
    };
    let rotation = match quarter_turns {
        0 => "with no rotation".into(),
        turns => format!("rotated {}° clockwise", 90 * turns),
    };
    let (first, source) = match earlier {
        0 => ("The empty board counts as seen from the start.".into(), "the start".into()),
        _ => (describe(earlier), format!("move {earlier}")),
    };
    let verdict = format!(
        "That is the pattern of {source}, {rotation}, so player {} loses.",
        3 - winner(losing)
    );
    Explanation {
        answer: answer(losing),
        reasons: vec![first, describe(losing), verdict],
        figures: vec![figure(earlier), figure(losing)],
        legend,
    }
}
