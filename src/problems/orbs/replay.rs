//! Checking an answer. It shares no code with the planner, so it can also verify the planner.

use crate::framing::grid::Size;
use crate::text::{counted, grouped};
use crate::words::{Mismatch, Words};

const MAX_STEPS: i64 = 1_000_000;

pub fn judge(
    size: Size,
    start: &[u32],
    target: &[u32],
    answer: &mut Words,
) -> Result<(), Mismatch> {
    if answer.take("-1") {
        let missed = Mismatch::wrong("expected a path, since one exists, found `-1`".into());
        return if path_exists(size, start, target) { Err(missed) } else { Ok(()) };
    }
    let steps = answer.integer("-1 or a number of steps", 1..=MAX_STEPS)?;
    let mut read_cell = |step: i64| {
        let row = answer.integer("a row", 1..=size.rows.into());
        let cell = row.and_then(|row| Ok((row, answer.integer("a column", 1..=size.cols.into())?)));
        cell.map_err(|mismatch| {
            let message =
                format!("cell {} of the path: {}", grouped(step as u64 + 1), mismatch.message);
            Mismatch { message, ..mismatch }
        })
    };
    let index = |(row, col): (i64, i64)| ((row - 1) * i64::from(size.cols) + col - 1) as usize;
    let mut board = start.to_vec();
    let mut finger = read_cell(0)?;
    for step in 1..=steps {
        let next = read_cell(step)?;
        if finger.0.abs_diff(next.0).max(finger.1.abs_diff(next.1)) != 1 {
            let from = size.name_cell(index(finger));
            let to = size.name_cell(index(next));
            return Err(Mismatch::wrong(format!(
                "step {} goes from {from} to {to}, which is not a neighbour",
                grouped(step as u64)
            )));
        }
        board.swap(index(finger), index(next));
        finger = next;
    }
    board.iter().zip(target).position(|(orb, wanted)| orb != wanted).map_or(Ok(()), |cell| {
        let steps = counted(steps as u64, "step");
        let place = size.name_cell(cell);
        Err(Mismatch::wrong(format!(
            "after {steps}, {place} holds {} and not {}",
            board[cell], target[cell]
        )))
    })
}

pub fn path_exists(size: Size, start: &[u32], target: &[u32]) -> bool {
    let sorted = |board: &[u32]| {
        let mut orbs = board.to_vec();
        orbs.sort_unstable();
        orbs
    };
    if size.cells() == 1 || sorted(start) != sorted(target) {
        return false;
    }
    // On a line, all but the carried orb keep their order.
    let without = |board: &'_ [u32], cell: usize| [&board[..cell], &board[cell + 1..]].concat();
    let carries = |from: usize| {
        (0..start.len())
            .any(|to| start[from] == target[to] && without(start, from) == without(target, to))
    };
    !size.is_line() || (0..start.len()).any(carries)
}
