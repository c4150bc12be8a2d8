//! Following the layout over the columns.

use std::ops::Range;

use super::builder::{Builder, Run};
use super::digits::Width;
use super::plan::{InnerRepeat, Plan, Step};
use super::printer::Printer;
use super::{Built, Flawed};
use crate::format::generate::shapes::{TextPlace, TextShape};
use crate::format::line_reading::LineState;
use crate::format::model::{Expr, Values};

/// So many rows stay in the cache between being filled and being printed.
const ROWS_PER_PIECE: u64 = 2048;
const LEAST_PLAIN_LINES: usize = 16;

impl<'b> Builder<'b> {
    /// Fills and prints the rows, which are the whole run unless the plan is piecewise.
    pub fn build(&mut self, plan: &'b Plan, all: Run, printer: &mut Printer) -> Built {
        let piece = if plan.is_piecewise { ROWS_PER_PIECE } else { all.passes };
        let end = all.first + all.rows as u64;
        let mut run = all;
        loop {
            run.rows = piece.min(end - run.first) as usize;
            self.fill(plan, run)?;
            self.print_lines(plan, run, printer)?;
            run.first += piece;
            if run.first >= end {
                return Ok(());
            }
        }
    }

    fn print_lines(&mut self, plan: &'b Plan, run: Run, printer: &mut Printer) -> Built {
        let mut row = 0;
        while row < run.rows {
            let left_in_line =
                run.line_length.map(|length| length - (run.first + row as u64) % length);
            let end = left_in_line.map_or(run.rows, |left| run.rows.min(row + left as usize));
            if let [Step::Integer { slot, width }] = plan.steps[..] {
                printer.integers(&self.columns[slot][row..end], width);
            } else if !self.print_plain_lines(plan, row..end, printer) {
                (row..end).try_for_each(|row| self.print_row(plan, &run, row, printer))?;
            }
            if left_in_line == Some((end - row) as u64) {
                printer.claim_line();
                printer.end_line();
            }
            row = end;
        }
        Ok(())
    }

    /// Prints the rows at once if each is a line of integers, and they are enough to repay that.
    pub fn print_plain_lines(
        &self,
        plan: &Plan,
        rows: Range<usize>,
        printer: &mut Printer,
    ) -> bool {
        let is_worth_it =
            rows.len() >= LEAST_PLAIN_LINES && printer.bookmark().line == LineState::Start;
        let Some((slots, width)) = is_worth_it.then(|| plan.line_of_integers()).flatten() else {
            return false;
        };
        let columns: Vec<&[i64]> = slots.map(|slot| &self.columns[slot][..]).collect();
        printer.lines_of_integers(&columns, rows, width);
        true
    }

    #[inline(always)]
    pub fn print_row(
        &mut self,
        plan: &'b Plan,
        run: &Run,
        row: usize,
        printer: &mut Printer,
    ) -> Built {
        self.print_steps(plan, &plan.steps, run, row, printer)
    }

    fn print_steps(
        &mut self,
        plan: &'b Plan,
        steps: &[Step],
        run: &Run,
        row: usize,
        printer: &mut Printer,
    ) -> Built {
        for step in steps {
            match step {
                Step::Integer { slot, width } => printer.integer(self.columns[*slot][row], *width),
                Step::Decimal { slot, places } => {
                    printer.decimal(self.columns[*slot][row], *places)
                }
                Step::Word { slot, words } => {
                    printer.word(&words[self.columns[*slot][row] as usize])
                }
                Step::Text { slot, length, letters } => {
                    let wanted = self.states[*slot].picks.text.unwrap_or_default();
                    let shape = if self.skips_letters { TextShape::FirstLetter } else { wanted };
                    let place = TextPlace { line: run.first + row as u64, variant: self.variant };
                    let length = self.columns[*length][row] as usize;
                    printer.text(length, |text| shape.fill(text, letters, place, &mut self.random));
                }
                Step::CaseNumber => printer.integer(self.case_number as i64, Width::Twenty),
                Step::EndLine => printer.end_line(),
                Step::Choice { slot, branches } => {
                    let (label, steps) = &branches[self.columns[*slot][row] as usize];
                    printer.word(label);
                    self.print_steps(plan, steps, run, row, printer)?;
                }
                Step::Repeat(repeat) => self.print_repeat(plan, repeat, run, row, printer)?,
            }
        }
        Ok(())
    }

    fn print_repeat(
        &mut self,
        plan: &Plan,
        repeat: &InnerRepeat,
        run: &Run,
        row: usize,
        printer: &mut Printer,
    ) -> Built {
        for &slot in &repeat.from_row {
            self.scalars[slot] = self.row(plan, run, row).number(slot);
        }
        let count = |count: &Expr| {
            let value = count.evaluate(&self.scalars[..]).or(Err(Flawed))?;
            u64::try_from(value).or(Err(Flawed))
        };
        let per_line = count(&repeat.passes_per_line)?;
        let lines = repeat.lines.as_ref().map(count).transpose()?;
        let passes = per_line.checked_mul(lines.unwrap_or(1)).ok_or(Flawed)?;
        let inner = &self.plans.by_scope[repeat.scope];
        if !self.states[inner.passes].range.contains(passes.into()) {
            return Err(Flawed);
        }
        match lines {
            None if repeat.is_inline => printer.claim_line(),
            // Lines with no tokens are still lines.
            Some(lines) if per_line == 0 => (0..lines).for_each(|_| {
                printer.claim_line();
                printer.end_line();
            }),
            _ => {}
        }
        let line_length = lines.map(|_| per_line);
        self.build(inner, Run::whole(passes, run.first + row as u64, line_length), printer)
    }
}
