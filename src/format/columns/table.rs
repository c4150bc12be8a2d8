//! The values that one block of text holds: a table for each repeat, with a row for each pass.

use std::ops::Range;

use super::kept_texts::KeptTexts;
use super::{Accepted, Doubt};
use crate::format::model::{ScopeId, SlotId};
use crate::simd::Kernel;
use crate::simd::text::OVERSHOOT;

/// In a column: the pass gave the slot no value. No value that is there may equal it.
pub const ABSENT: i64 = i64::MIN;

/// A value as a column holds it.
#[inline(always)]
pub fn narrow(value: i128) -> Accepted<i64> {
    i64::try_from(value).ok().filter(|&value| value != ABSENT).ok_or(Doubt)
}

#[derive(Clone)]
pub struct Columns {
    pub kernel: Kernel,
    /// By scope.
    pub tables: Vec<Table>,
    /// By slot. A text that the rules need is a handle into `texts`.
    pub values: Vec<Vec<i64>>,
    pub texts: KeptTexts,
}

/// The passes of one repeat, each time that it comes in the block.
#[derive(Clone, Default)]
pub struct Table {
    pub parent: ScopeId,
    /// The passes that have begun.
    pub rows: usize,
    /// All of those, or all but the last.
    pub finished_rows: usize,
    pub runs: Vec<RunStart>,
    pub is_last_run_open: bool,
    /// The passes of the first run that ended in earlier blocks.
    pub passes_before: u64,
}

/// A run is the passes of a repeat within one pass of its parent.
#[derive(Clone, Copy, Default)]
pub struct RunStart {
    pub parent_row: u32,
    pub first_row: u32,
    /// For an array: where its fields start on the tape.
    pub first_field: u32,
}

pub struct Run {
    pub parent_row: usize,
    pub rows: Range<usize>,
    pub passes_before: u64,
    pub is_over: bool,
}

impl Table {
    pub fn under(parent: ScopeId) -> Self {
        Self { parent, ..Self::default() }
    }

    #[inline(always)]
    pub fn begin_run(&mut self, parent_row: usize, first_field: usize) {
        self.runs.push(RunStart {
            parent_row: parent_row as u32,
            first_row: self.rows as u32,
            first_field: first_field as u32,
        });
        self.is_last_run_open = true;
    }

    #[inline(always)]
    pub fn add_finished_rows(&mut self, rows: usize) {
        self.rows += rows;
        self.finished_rows = self.rows;
    }

    /// Each run, with its finished rows.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs_up_to(self.finished_rows)
    }

    /// The same, with a pass that has only begun too.
    #[inline(always)]
    pub fn begun_runs(&self) -> impl Iterator<Item = Run> {
        self.runs_up_to(self.rows)
    }

    #[inline(always)]
    fn runs_up_to(&self, end: usize) -> impl Iterator<Item = Run> {
        self.runs.iter().enumerate().map(move |(index, start)| {
            let next = self.runs.get(index + 1);
            Run {
                parent_row: start.parent_row as usize,
                rows: start.first_row as usize..next.map_or(end, |next| next.first_row as usize),
                passes_before: if index == 0 { self.passes_before } else { 0 },
                is_over: next.is_some() || !self.is_last_run_open,
            }
        })
    }

    /// Fills a column that has a value for each row that has begun. `values` gives those of a run,
    /// by the number of the pass, from 0.
    #[inline(always)]
    pub fn fill<F: Fn(u64) -> i64>(&self, column: &mut Vec<i64>, values: impl Fn(&Run) -> F) {
        column.resize(self.rows + OVERSHOOT, 0);
        for run in self.begun_runs() {
            let value = values(&run);
            for_each_stride(run.rows.len(), |done| {
                let cells = &mut column[run.rows.start + done..][..OVERSHOOT];
                for (cell, pass) in cells.iter_mut().zip(run.passes_before + done as u64..) {
                    *cell = value(pass);
                }
            });
        }
        column.truncate(self.rows);
    }

    /// Turns each of some rows of the parent, in rising order, into this table's first row from there on.
    pub fn descend(&self, marks: &mut [usize]) {
        let mut runs = self.runs.iter().peekable();
        for mark in marks {
            while runs.next_if(|run| (run.parent_row as usize) < *mark).is_some() {}
            *mark = runs.peek().map_or(self.rows, |run| run.first_row as usize);
        }
    }

    /// Becomes what is under way in `earlier`. `parents_retired` of the parent's rows are left behind.
    pub fn go_on_from(&mut self, earlier: &Self, parents_retired: usize) {
        self.parent = earlier.parent;
        self.rows = earlier.rows - earlier.finished_rows;
        self.finished_rows = 0;
        self.runs.clear();
        self.is_last_run_open = earlier.is_last_run_open;
        self.passes_before = 0;
        if let Some(run) = earlier.runs.last().filter(|_| earlier.is_last_run_open) {
            self.runs.push(RunStart {
                parent_row: run.parent_row - parents_retired as u32,
                ..RunStart::default()
            });
            let before = if earlier.runs.len() == 1 { earlier.passes_before } else { 0 };
            self.passes_before = before + (earlier.finished_rows - run.first_row as usize) as u64;
        }
    }
}

/// Covers `len` cells in steps of [`OVERSHOOT`], giving each step's start. It goes past the end, into
/// cells that the next run overwrites, so that the length of a short run decides no branch.
#[inline(always)]
pub fn for_each_stride(len: usize, mut step: impl FnMut(usize)) {
    let mut done = 0;
    loop {
        step(done);
        done += OVERSHOOT;
        if done >= len {
            return;
        }
    }
}

impl Columns {
    /// Lets `work` change one column while it reads the others.
    pub fn change<T>(&mut self, slot: SlotId, work: impl FnOnce(&Self, &mut Vec<i64>) -> T) -> T {
        let mut column = std::mem::take(&mut self.values[slot]);
        let result = work(self, &mut column);
        self.values[slot] = column;
        result
    }
}
