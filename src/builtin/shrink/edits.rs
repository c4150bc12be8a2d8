//! The edits that make a case simpler: stretches of it to cut out or to tidy.

use std::ops::Range;

use super::form::BoardCase;
use crate::builtin::grid::Size;

/// Of each length, no more stretches than this are tried.
const MAX_STRETCHES: usize = 8;

/// One way to make a case simpler.
#[derive(Clone, Debug)]
pub enum Edit {
    /// A new random case of this size. Many wrong answers hang on a parity that cutting would upset.
    Afresh { size: Size, seed: u64 },
    /// Takes these rows and columns out.
    Cut { rows: Range<usize>, cols: Range<usize>, variant: Variant },
    /// Gives these places their plainest values.
    Tidy { places: Range<usize>, variant: Variant },
}

/// Each problem has two ways to carry out an edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Plain,
    Other,
}

const VARIANTS: [Variant; 2] = [Variant::Plain, Variant::Other];

/// Stretches of `0..len`, the longest first: halves, quarters and so on, ending with two and one.
fn stretches(len: usize) -> Vec<Range<usize>> {
    let mut lengths = Vec::new();
    let mut length = len / 2;
    while length > 2 {
        lengths.push(length);
        length /= 2;
    }
    // Two at a time keeps a side's parity.
    lengths.extend([2, 1].into_iter().filter(|&length| length < len));

    let mut stretches = Vec::new();
    for length in lengths {
        let last_start = len - length;
        let step = length.max(len / MAX_STRETCHES);
        let starts = (0..last_start).step_by(step).chain([last_start]);
        stretches.extend(starts.rev().map(|start| start..start + length));
    }
    stretches
}

/// Cuts of rows, of columns and of both, those that leave the least first.
pub fn cuts_of(size: Size) -> Vec<Edit> {
    let rows = size.rows as usize;
    let cols = size.cols as usize;
    let mut cuts: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    cuts.extend(stretches(rows).into_iter().map(|cut| (cut, 0..0)));
    cuts.extend(stretches(cols).into_iter().map(|cut| (0..0, cut)));
    cuts.extend(stretches(rows.min(cols)).into_iter().map(|cut| (cut.clone(), cut)));
    cuts.sort_by_key(|(cut_rows, cut_cols)| (rows - cut_rows.len()) * (cols - cut_cols.len()));
    let mut edits = Vec::new();
    for (rows, cols) in cuts {
        edits.extend(VARIANTS.map(|variant| Edit::Cut {
            rows: rows.clone(),
            cols: cols.clone(),
            variant,
        }));
    }
    edits
}

pub fn tidyings_of(places: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for places in std::iter::once(0..places).chain(stretches(places)) {
        edits.extend(VARIANTS.map(|variant| Edit::Tidy { places: places.clone(), variant }));
    }
    edits
}

pub fn size_after_cut(size: Size, rows: &Range<usize>, cols: &Range<usize>) -> Size {
    Size { rows: size.rows - rows.len() as u32, cols: size.cols - cols.len() as u32 }
}

/// The cells of a board that are in none of these rows and columns.
pub fn cut_board(board: &[u32], size: Size, rows: &Range<usize>, cols: &Range<usize>) -> Vec<u32> {
    let is_kept = |cell: usize| {
        let (row, col) = size.locate(cell);
        !rows.contains(&row) && !cols.contains(&col)
    };
    (0..board.len()).filter(|&cell| is_kept(cell)).map(|cell| board[cell]).collect()
}

/// Each value's place among the different values, counted from 0.
pub fn ranks(values: &[u32]) -> Vec<u32> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    values.iter().map(|value| sorted.partition_point(|other| other < value) as u32).collect()
}

/// How one problem's cases are made simpler. Each method gives the new body.
pub trait Shrinks {
    /// How many places [`tidy`](Self::tidy) can work on.
    fn places(&self, size: Size) -> usize;

    /// How far a case is from the plainest of its size. An edit that keeps the size must lessen it.
    fn disorder(&self, case: &BoardCase) -> u64;

    fn cut(
        &self,
        case: &BoardCase,
        rows: &Range<usize>,
        cols: &Range<usize>,
        variant: Variant,
    ) -> Vec<u32>;

    fn tidy(&self, case: &BoardCase, places: Range<usize>, variant: Variant) -> Vec<u32>;
}
