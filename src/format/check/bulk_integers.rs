//! Checking many passes of plain integers at once.
//!
//! This path only ever says "these are fine". On any doubt it leaves the passes to the plain walk,
//! which is its twin, and which finds the exact fault.

use super::bulk_plan::{BulkPlan, ColumnPlan};
use super::checker::{Mode, TextCheck};
use super::data_fault::Checked;
use super::observer::Observer;
use crate::format::line_reading::LineState;
use crate::format::model::{Comparison, Expr, ScopeId};
use crate::simd::text::{IntegerSpacing, is_space, read_integers, vectorised};

/// For fewer tokens, the plain walk is faster.
const MIN_TOKENS: u64 = 12;
/// The limits are written out this many times at least, so that one vector loop covers all columns.
const MIN_TILE: usize = 32;

/// How the passes lie on lines.
#[derive(Clone, Copy)]
pub(super) struct Lines<'p> {
    /// The pattern repeats after this many passes.
    pub passes: usize,
    /// The tokens of those passes that end a line.
    pub ends: &'p [usize],
}

/// Keeps text that the bulk path cannot take from being offered to it again and again.
#[derive(Default)]
pub(super) struct Backoff {
    wait: u64,
    next_wait: u64,
}

impl<'r, O: Observer> TextCheck<'r, O> {
    /// The scope's plan, if `passes` of it are worth taking in bulk.
    #[inline]
    pub(super) fn bulk_plan(&self, scope: ScopeId, passes: u64) -> &'r BulkPlan {
        let plan = &self.bulk_plans[scope];
        let is_worthwhile = match plan {
            BulkPlan::Integers(plan) => {
                passes.saturating_mul(plan.columns.len() as u64) >= MIN_TOKENS
            }
            BulkPlan::Words(_) | BulkPlan::None => passes > 1,
        };
        if is_worthwhile && !O::WATCHES && self.mode.checks_rules() {
            plan
        } else {
            &BulkPlan::None
        }
    }

    /// The part of `low..=high` that is within the limits. `None` if that is empty, or a limit has no value.
    pub(super) fn range_within(
        &self,
        limits: &[(Comparison, Expr)],
        mut low: i128,
        mut high: i128,
    ) -> Option<(i128, i128)> {
        for (comparison, limit) in limits {
            let (least, greatest) = comparison.range(limit.evaluate(&*self.state).ok()?)?;
            low = low.max(least);
            high = high.min(greatest);
        }
        (low <= high).then_some((low, high))
    }

    /// Takes up to `most` passes, and says how many.
    pub(super) fn integers_in_bulk(
        &mut self,
        scope: ScopeId,
        plan: &ColumnPlan,
        lines: Lines,
        most: u64,
        backoff: &mut Backoff,
    ) -> Checked<u64> {
        if backoff.wait > 0 {
            backoff.wait -= 1;
            return Ok(0);
        }
        let mut taken = 0;
        if self.tile_limits(plan, most) {
            while taken < most {
                let more = self.bulk_once(scope, plan, lines, most - taken)?;
                taken += more;
                if more == 0 {
                    break;
                } else if !lines.ends.is_empty() {
                    self.end_line()?;
                }
            }
        }
        let is_worthwhile = taken * plan.columns.len() as u64 >= MIN_TOKENS;
        backoff.wait = if is_worthwhile { 0 } else { backoff.next_wait };
        backoff.next_wait = (2 * backoff.wait + 1).min(1 << 12);
        Ok(taken)
    }

    /// False if a limit has no value, or no `i64` is within it.
    fn tile_limits(&mut self, plan: &ColumnPlan, passes: u64) -> bool {
        self.scratch.lows.clear();
        self.scratch.highs.clear();
        for column in &plan.columns {
            let slot = &self.model.slots[column.slot];
            let range = self.range_within(
                &column.limits,
                slot.low.max(i64::MIN.into()),
                slot.high.min(i64::MAX.into()),
            );
            let Some((low, high)) = range else { return false };
            self.scratch.lows.push(low as i64);
            self.scratch.highs.push(high as i64);
        }
        let wanted = if passes > 256 { 4 * MIN_TILE } else { MIN_TILE };
        while self.scratch.lows.len() < wanted {
            self.scratch.lows.extend_from_within(..);
            self.scratch.highs.extend_from_within(..);
        }
        true
    }

    fn bulk_once(
        &mut self,
        scope: ScopeId,
        plan: &ColumnPlan,
        lines: Lines,
        most: u64,
    ) -> Checked<u64> {
        let Some(start) = self.start_of_next_token() else { return Ok(0) };
        let width = plan.columns.len();
        let most = most.min(1 << 20) as usize;
        let spacing =
            if self.mode == Mode::Strict { IntegerSpacing::Strict } else { IntegerSpacing::Any };
        read_integers(
            self.kernel,
            self.text,
            start,
            most * width,
            spacing,
            &mut self.scratch.integers,
        );
        let passes =
            (self.scratch.integers.values().len() / width).min(most) / lines.passes * lines.passes;
        let tokens = passes * width;
        let is_fine = passes > 0
            && (spacing == IntegerSpacing::Any
                || self.has_right_lines(lines, lines.passes * width, tokens))
            && self.keeps_limits_and_pairs(plan, tokens)
            && (plan.visits_each_pass || self.add_sums(plan, tokens));
        if !is_fine {
            return Ok(0);
        }
        if plan.visits_each_pass {
            self.visit_each_pass(scope, plan, start, passes)?;
        } else {
            self.state.passes[scope].number += passes as u64;
        }
        self.offset = self.scratch.integers.end_of(tokens - 1);
        let last_start = self.text[..self.offset]
            .iter()
            .rposition(|&byte| is_space(byte))
            .map_or(0, |at| at + 1);
        self.last_token = last_start..self.offset;
        self.last_name = Some(plan.columns[width - 1].slot);
        self.line = LineState::Open;
        Ok(passes as u64)
    }

    /// Looks at what follows each of the first `tokens` but the last.
    fn has_right_lines(&self, lines: Lines, period: usize, tokens: usize) -> bool {
        let integers = &self.scratch.integers;
        let ends_line = |index: usize| usize::from(self.text[integers.end_of(index)] == b'\n');
        let beyond: usize = (tokens - 1..integers.values().len()).map(ends_line).sum();
        let mut expected = 0;
        let mut found = 0;
        for &first in lines.ends {
            let mut index = first;
            while index < tokens - 1 {
                expected += 1;
                found += ends_line(index);
                index += period;
            }
        }
        found == expected && integers.line_feeds() - beyond == expected
    }

    fn keeps_limits_and_pairs(&self, plan: &ColumnPlan, tokens: usize) -> bool {
        let values = &self.scratch.integers.values()[..tokens];
        let lows = &self.scratch.lows;
        let highs = &self.scratch.highs;
        let is_within = vectorised(
            self.kernel,
            #[inline(always)]
            || {
                // With no early exit, this loop is vectorised.
                let mut outside = 0;
                for tile in values.chunks(lows.len()) {
                    for ((&value, &low), &high) in tile.iter().zip(lows).zip(highs) {
                        outside |= -i64::from(value < low) | -i64::from(value > high);
                    }
                }
                outside == 0
            },
        );
        let width = plan.columns.len();
        is_within
            && plan.pairs.iter().all(|&(left, comparison, right)| match comparison {
                Comparison::Less => every_row(values, width, left, right, |a, b| a < b),
                Comparison::AtMost => every_row(values, width, left, right, |a, b| a <= b),
                Comparison::Greater => every_row(values, width, left, right, |a, b| a > b),
                Comparison::AtLeast => every_row(values, width, left, right, |a, b| a >= b),
                Comparison::Equal => every_row(values, width, left, right, |a, b| a == b),
                Comparison::NotEqual => every_row(values, width, left, right, |a, b| a != b),
            })
    }

    /// False, with nothing added, if a total would break a rule.
    fn add_sums(&mut self, plan: &ColumnPlan, tokens: usize) -> bool {
        let values = &self.scratch.integers.values()[..tokens];
        let additions = plan.sums.iter().map(|&(total, column)| {
            let column = values[column..].iter().step_by(plan.columns.len());
            (total, column.map(|&value| i128::from(value)).sum())
        });
        self.state.add_to_totals(self.schedule, additions)
    }

    fn visit_each_pass(
        &mut self,
        scope: ScopeId,
        plan: &ColumnPlan,
        mut start: usize,
        passes: usize,
    ) -> Checked {
        let mut index = 0;
        for _ in 0..passes {
            self.begin_pass(scope)?;
            for column in &plan.columns {
                let end = self.scratch.integers.end_of(index);
                self.last_token = self.ahead().skip(start, is_space)..end;
                self.last_name = Some(column.slot);
                self.hold(column.slot, self.scratch.integers.values()[index].into());
                self.run_steps(&column.other_steps)?;
                start = end + 1;
                index += 1;
            }
            self.end_pass(scope)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn every_row(
    values: &[i64],
    width: usize,
    left: usize,
    right: usize,
    holds: impl Fn(i64, i64) -> bool,
) -> bool {
    values.chunks_exact(width).all(|row| holds(row[left], row[right]))
}
