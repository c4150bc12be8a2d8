//! The counts that decide a board, and how far its tiles are from home.

use super::inversions::InversionCounts;
use super::{Puzzle, goal};
use crate::base::{counted, grouped};
use crate::builtin::figure::{Explains, Explanation, Figure, Tone};
use crate::builtin::grid::{GridCase, Size};
use crate::options::{Goal, Settings};

impl Explains for Puzzle {
    fn explain(&self, case: &GridCase, settings: &Settings) -> Explanation {
        explain(case, settings.goal)
    }

    fn kind_of_answer(&self, answer: &[u8]) -> &'static str {
        if answer.starts_with(b"Y") { "YES" } else { "NO" }
    }
}

fn explain(case: &GridCase, goal: Goal) -> Explanation {
    let size = case.size;
    let counts = InversionCounts::of(size.cells(), case.tokens());
    let goal_counts = InversionCounts::of_goal(goal, size);
    let solvable = counts.reaches(&goal_counts, size);
    let answer = if solvable { "YES, it can be solved" } else { "NO, it cannot be solved" };
    let mut reasons = vec![
        format!("The tiles have {}.", counted(counts.inversions, "inversion")),
        format!(
            "The blank is in row {} of {}, with {} below it.",
            size.locate(counts.blank_cell).0 + 1,
            size.rows,
            counted(counts.rows_below_blank(size), "row")
        ),
    ];
    reasons.extend(rule(size, &counts, &goal_counts));
    Explanation {
        answer: answer.into(),
        reasons,
        figures: vec![distances_from_home(case, goal)],
        legend: vec![
            (Tone::Plain, "at home"),
            (Tone::Heat(0.1), "near home"),
            (Tone::Heat(1.0), "farthest"),
            (Tone::Marked, "the blank"),
        ],
    }
}

/// The rule for boards of this size, and the numbers that it compares.
fn rule(size: Size, counts: &InversionCounts, goal_counts: &InversionCounts) -> Vec<String> {
    let total = with_parity(counts.total(size));
    let goal_total = with_parity(goal_counts.total(size));
    if size.is_line() {
        vec!["On a single row or column no tile can pass another, so there must be no inversion at all.".into()]
    } else if size.cols % 2 == 1 {
        vec![
            "With an odd number of columns, no slide changes the parity of the inversions.".into(),
            format!("This board has {total}; the goal has {goal_total}."),
        ]
    } else {
        vec![
            "With an even number of columns, no slide changes the parity of inversions plus rows below the blank.".into(),
            format!("This board's sum is {total}; the goal's is {goal_total}."),
        ]
    }
}

fn with_parity(total: u64) -> String {
    let parity = if total.is_multiple_of(2) { "even" } else { "odd" };
    format!("{}, which is {parity}", grouped(total))
}

fn distances_from_home(case: &GridCase, goal: Goal) -> Figure {
    let size = case.size;
    let tiles = case.joined();
    let homes = goal::homes(&goal::board(goal, size));
    let distance = |cell: usize| {
        let (row, col) = size.locate(cell);
        let (home_row, home_col) = size.locate(homes[tiles[cell] as usize] as usize);
        row.abs_diff(home_row) + col.abs_diff(home_col)
    };
    let farthest =
        (0..size.cells()).filter(|&cell| tiles[cell] != 0).map(distance).max().unwrap_or(0);
    let tone = |cell: usize| match distance(cell) {
        _ if tiles[cell] == 0 => Tone::Marked,
        0 => Tone::Plain,
        steps => Tone::Heat(steps as f32 / farthest as f32),
    };
    let label = |cell: usize| if tiles[cell] == 0 { "_".into() } else { tiles[cell].to_string() };
    let title = format!("farthest tile: {} from home", counted(farthest as u64, "step"));
    Figure::new(title, size, tone, label)
}
