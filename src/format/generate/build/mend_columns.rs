//! Mending a column at a time, where each rule only limits a value by others of its row, or is like
//! `u != v`. That is several times as fast as [going row by row](super::mend).

use super::builder::{Builder, Run};
use super::plan::{Access, Column, Limit, Plan};
use super::{Built, Flawed};
use crate::format::generate::shapes::Span;
use crate::format::model::Expr;

/// So many rows' limits are worked out at once.
const ROWS_AT_ONCE: usize = 128;

impl Builder<'_> {
    /// Finds a flaw where a value has no way out. Going row by row may still mend that.
    pub(super) fn mend_columns(&mut self, plan: &Plan, run: Run) -> Built {
        for column in plan.columns.iter().filter(|column| column.has_row_rules()) {
            for first in (0..run.rows).step_by(ROWS_AT_ONCE) {
                self.hold_to_limits(plan, column, run, first)?;
            }
        }
        let conditions = plan.columns.iter().flat_map(|column| &column.conditions);
        for [left, right] in conditions.filter_map(|condition| plan.columns_that_differ(condition))
        {
            for row in 0..run.rows {
                if self.columns[left][row] == self.columns[right][row]
                    && !self.mend_row(plan, &run, row, true)
                {
                    return Err(Flawed);
                }
            }
        }
        Ok(())
    }

    fn hold_to_limits(&mut self, plan: &Plan, column: &Column, run: Run, first: usize) -> Built {
        let rows = ROWS_AT_ONCE.min(run.rows - first);
        let state = &self.states[column.slot];
        let mut lows = [state.span.low; ROWS_AT_ONCE];
        let mut highs = [state.span.high; ROWS_AT_ONCE];
        let rests = &mut [0; ROWS_AT_ONCE][..rows];
        for limit in &column.row_limits {
            self.work_out(plan, limit, run, first, rests);
            if limit.factor == 1 {
                lows.iter_mut().zip(&*rests).for_each(|(low, rest)| *low = (*low).max(-rest));
            } else {
                highs.iter_mut().zip(&*rests).for_each(|(high, &rest)| *high = (*high).min(rest));
            }
        }
        let spans = lows.into_iter().zip(highs).map(|(low, high)| Span::new(low, high));
        for (value, span) in self.columns[column.slot][first..][..rows].iter_mut().zip(spans) {
            if span.contains(*value) {
                continue;
            } else if span.low > span.high || column.is_fixed {
                return Err(Flawed);
            }
            *value =
                if state.is_redrawn { span.draw(&mut self.random) } else { span.nearest(*value) };
        }
        Ok(())
    }

    /// The limit's rest in each row from `first` on. The planner has made sure that nothing overflows.
    fn work_out(&self, plan: &Plan, limit: &Limit, run: Run, first: usize, rests: &mut [i64]) {
        rests.fill(limit.rest.constant as i64);
        for (term, factor) in &limit.rest.terms {
            let (&Expr::Slot(slot), factor) = (term, *factor as i64) else { continue };
            match plan.access[slot] {
                Access::Column => add(rests, factor, self.columns[slot][first..].iter().copied()),
                Access::Index => add(rests, factor, run.first as i64 + first as i64 + 1..),
                _ => add(rests, factor, std::iter::repeat(self.scalars[slot] as i64)),
            }
        }
    }
}

#[inline]
fn add(sums: &mut [i64], factor: i64, values: impl Iterator<Item = i64>) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
