//! Checking an answer. It shares no code with the planner, so it can also verify the planner.

use crate::base::{counted, grouped};
use crate::builtin::grid::Size;
use crate::source::answer::{Mismatch, Words};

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
    let mut board = start.to_vec();
    let mut finger = read_cell(size, 0, answer)?;
    for step in 1..=steps as u64 {
        let next = read_cell(size, step, answer)?;
        if !are_neighbours(size, finger, next) {
            return Err(Mismatch::wrong(format!(
                "step {} goes from {} to {}, which is not a neighbour",
                grouped(step),
                size.name_cell(finger),
                size.name_cell(next)
            )));
        }
        board.swap(finger, next);
        finger = next;
    }
    let Some(cell) = board.iter().zip(target).position(|(orb, wanted)| orb != wanted) else {
        return Ok(());
    };
    Err(Mismatch::wrong(format!(
        "after {}, {} holds {} and not {}",
        counted(steps as u64, "step"),
        size.name_cell(cell),
        board[cell],
        target[cell]
    )))
}

/// Reads the cell that the finger is on after so many steps.
fn read_cell(size: Size, steps: u64, answer: &mut Words) -> Result<usize, Mismatch> {
    let in_context = |mismatch: Mismatch| {
        let message = format!("cell {} of the path: {}", grouped(steps + 1), mismatch.message);
        Mismatch { message, ..mismatch }
    };
    let row = answer.integer("a row", 1..=size.rows.into()).map_err(in_context)?;
    let col = answer.integer("a column", 1..=size.cols.into()).map_err(in_context)?;
    Ok((row as usize - 1) * size.cols as usize + col as usize - 1)
}

fn are_neighbours(size: Size, from: usize, to: usize) -> bool {
    let (from_row, from_col) = size.locate(from);
    let (to_row, to_col) = size.locate(to);
    from_row.abs_diff(to_row).max(from_col.abs_diff(to_col)) == 1
}

pub fn path_exists(size: Size, start: &[u32], target: &[u32]) -> bool {
    if size.cells() == 1 || sorted(start) != sorted(target) {
        return false;
    }
    if !size.is_line() {
        return true;
    }
    // On a line, all but the carried orb keep their order.
    for (from, carried) in start.iter().enumerate() {
        for (to, wanted) in target.iter().enumerate() {
            if carried == wanted && without(start, from) == without(target, to) {
                return true;
            }
        }
    }
    false
}

fn sorted(board: &[u32]) -> Vec<u32> {
    let mut orbs = board.to_vec();
    orbs.sort_unstable();
    orbs
}

fn without(board: &[u32], cell: usize) -> Vec<u32> {
    [&board[..cell], &board[cell + 1..]].concat()
}
