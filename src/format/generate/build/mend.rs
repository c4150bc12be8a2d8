//! Going through the rows in order, and changing each value that a rule refuses.

use hashbrown::HashTable;

use super::builder::{Builder, Row, Run};
use super::plan::{Column, Condition, Direction, Limit, Plan, Rows, Sieve};
use super::{Built, Flawed};
use crate::base::mix;
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::shapes::{Span, nearest_prime};
use crate::format::model::{ElementPlace, SlotId};

/// How many other values are tried for one that a condition refuses.
const VALUE_TRIES: usize = 24;
/// How often a row is drawn again because some value has no way out.
const ROW_TRIES: u32 = 24;
/// Finding the last few unused keys by chance takes some `ln(rows)` tries for each row.
const REPEATS_PER_ROW: usize = 24;
const SPARE_REPEATS: usize = 2000;

impl Row<'_> {
    #[inline(always)]
    fn is_among(&self, rows: &Rows, run: &Run) -> bool {
        let number = self.row as i128 + 1;
        self.row >= rows.skipped
            && match &rows.only {
                None => true,
                Some(ElementPlace::Last) => number == run.passes.into(),
                Some(ElementPlace::Numbered(wanted)) => wanted.evaluate(self) == Ok(number),
            }
    }

    /// What the limits leave of `range`, if anything.
    #[inline(always)]
    pub fn narrow(&self, mut range: Interval, limits: &[Limit], run: &Run) -> Option<Span> {
        for limit in limits.iter().filter(|limit| self.is_among(&limit.rows, run)) {
            let rest = limit.rest.evaluate(self)?;
            match limit.factor {
                1 => range.low = range.low.max(rest.checked_neg()?),
                -1 => range.high = range.high.min(rest),
                factor @ 2.. => range.low = range.low.max(-rest.div_euclid(factor)),
                factor => range.high = range.high.min(rest.div_euclid(factor.checked_neg()?)),
            }
        }
        Span::of(range)
    }

    #[inline]
    fn meets(&self, conditions: &[Condition], run: &Run) -> bool {
        let holds = |condition: &Condition| {
            !self.is_among(&condition.rows, run) || condition.holds.evaluate(self) == Ok(1)
        };
        conditions.iter().all(holds)
    }
}

impl Builder<'_> {
    pub(super) fn mend(&mut self, plan: &Plan, run: Run) -> Built {
        let mut seen: Vec<HashTable<u32>> =
            plan.distinct_keys.iter().map(|_| HashTable::with_capacity(run.rows)).collect();
        let mut repeats_left = REPEATS_PER_ROW * run.rows + SPARE_REPEATS;
        self.for_each_row(plan, run, |builder, row| {
            let mut tries = 0;
            loop {
                if !builder.mend_row(plan, &run, row, true) {
                    tries += 1;
                    if tries == ROW_TRIES {
                        return Err(Flawed);
                    }
                    builder.draw_row_again(plan, row);
                } else if let Some(keys) = builder.repeated_keys(plan, &mut seen, row) {
                    repeats_left = repeats_left.checked_sub(1).ok_or(Flawed)?;
                    keys.iter().for_each(|&slot| builder.draw_again(slot, row));
                } else {
                    return Ok(());
                }
            }
        })
    }

    /// Sorts whole rows, and then makes sure of the rules that depend on their order.
    pub(super) fn sort_rows(&mut self, plan: &Plan, run: Run) -> Built {
        let mut order: Vec<u32> = (0..run.rows as u32).collect();
        let keys_of = |row: u32| {
            let columns = &self.columns;
            plan.row_order.iter().map(move |&(slot, direction)| {
                let value = columns[slot][row as usize];
                if direction == Direction::Rising { value } else { !value }
            })
        };
        order.sort_by(|&left, &right| keys_of(left).cmp(keys_of(right)));
        for column in &plan.columns {
            let values = &mut self.columns[column.slot];
            *values = order.iter().map(|&row| values[row as usize]).collect();
        }
        self.check_rows(plan, run)
    }

    pub(super) fn check_rows(&mut self, plan: &Plan, run: Run) -> Built {
        self.for_each_row(plan, run, |builder, row| {
            if builder.mend_row(plan, &run, row, false) { Ok(()) } else { Err(Flawed) }
        })
    }

    /// Keeps the sums up to date round each row, and leaves each in its own slot.
    #[inline(always)]
    fn for_each_row(
        &mut self,
        plan: &Plan,
        run: Run,
        mut work: impl FnMut(&mut Self, usize) -> Built,
    ) -> Built {
        plan.totals.iter().for_each(|total| self.scalars[total.before] = 0);
        for row in 0..run.rows {
            for total in &plan.totals {
                let state = &self.states[total.slot];
                let rows_after = (run.rows - 1 - row) as i128;
                self.scalars[total.floor] =
                    state.range.low.saturating_sub(state.amounts.high.saturating_mul(rows_after));
                self.scalars[total.ceiling] =
                    state.range.high.saturating_sub(state.amounts.low.saturating_mul(rows_after));
            }
            work(self, row)?;
            for total in &plan.totals {
                let amount = total.amount.evaluate(&self.row(plan, &run, row));
                self.scalars[total.before] += amount.or(Err(Flawed))?;
            }
        }
        for total in &plan.totals {
            self.scalars[total.slot] = self.scalars[total.before];
            if !self.states[total.slot].range.contains(self.scalars[total.slot]) {
                return Err(Flawed);
            }
        }
        Ok(())
    }

    /// Whether the row meets its rules in the end.
    #[inline(always)]
    pub(super) fn mend_row(
        &mut self,
        plan: &Plan,
        run: &Run,
        row: usize,
        may_change: bool,
    ) -> bool {
        for column in plan.columns.iter().filter(|column| column.has_row_rules()) {
            let whole = self.states[column.slot].span;
            let view = self.row(plan, run, row);
            let range = Interval { low: whole.low.into(), high: whole.high.into() };
            let Some(span) = view.narrow(range, &column.row_limits, run) else { return false };
            let is_fine = span.contains(self.columns[column.slot][row])
                && view.meets(&column.conditions, run);
            if !is_fine
                && (column.is_fixed
                    || !may_change
                    || !self.mend_value(plan, run, row, column, span))
            {
                return false;
            }
        }
        self.row(plan, run, row).meets(&plan.checks, run)
    }

    fn mend_value(
        &mut self,
        plan: &Plan,
        run: &Run,
        row: usize,
        column: &Column,
        span: Span,
    ) -> bool {
        let mut wish = self.columns[column.slot][row];
        if !span.contains(wish) {
            let is_redrawn = self.states[column.slot].is_redrawn;
            wish = if is_redrawn { span.draw(&mut self.random) } else { span.nearest(wish) };
        }
        for tries in 0..VALUE_TRIES {
            let value = match tries {
                0 => wish,
                1 => span.nearest(wish.saturating_add(1)),
                2 => span.nearest(wish.saturating_sub(1)),
                3..12 => span.draw(&mut self.random),
                12 => span.low,
                13 => span.high,
                _ => span.draw_any_magnitude(&mut self.random),
            };
            let sifted = column
                .sieve
                .as_ref()
                .and_then(|sieve| sift(sieve, value, span, &self.row(plan, run, row)));
            self.columns[column.slot][row] = sifted.unwrap_or(value);
            if self.row(plan, run, row).meets(&column.conditions, run) {
                return true;
            }
        }
        false
    }

    fn draw_again(&mut self, slot: SlotId, row: usize) {
        self.columns[slot][row] = self.states[slot].span.draw(&mut self.random);
    }

    fn draw_row_again(&mut self, plan: &Plan, row: usize) {
        for column in &plan.columns {
            if !column.is_fixed {
                self.draw_again(column.slot, row);
            } else if column.is_distinct && column.direction.is_none() {
                let rest = &mut self.columns[column.slot][row..];
                rest.swap(0, self.random.below(rest.len()));
            }
        }
    }

    /// The keys of a rule by which the row equals an earlier one. With none, the row is noted.
    #[inline]
    fn repeated_keys<'p>(
        &self,
        plan: &'p Plan,
        seen: &mut [HashTable<u32>],
        row: usize,
    ) -> Option<&'p [SlotId]> {
        let hash_of = |keys: &[SlotId], row: usize| {
            keys.iter()
                .fold(0, |hash, &slot| mix(hash ^ self.columns[slot][row] as u64).wrapping_add(1))
        };
        for (keys, rows) in plan.distinct_keys.iter().zip(&*seen) {
            let is_equal = |&other: &u32| {
                keys.iter()
                    .all(|&slot| self.columns[slot][other as usize] == self.columns[slot][row])
            };
            if rows.find(hash_of(keys, row), is_equal).is_some() {
                return Some(keys);
            }
        }
        for (keys, rows) in plan.distinct_keys.iter().zip(seen) {
            rows.insert_unique(hash_of(keys, row), row as u32, |&other| {
                hash_of(keys, other as usize)
            });
        }
        None
    }
}

/// A member of the span near `value` that the sieve lets through.
fn sift(sieve: &Sieve, value: i64, span: Span, row: &Row) -> Option<i64> {
    let Sieve::Remainder { divisor, remainder } = sieve else { return nearest_prime(value, span) };
    let divisor = divisor.evaluate(row).ok().filter(|&divisor| divisor > 0)?;
    let excess = i128::from(value).checked_sub(remainder.evaluate(row).ok()?)?.rem_euclid(divisor);
    let below = i128::from(value).checked_sub(excess)?;
    let mut nearby = [below, below.saturating_add(divisor)]
        .into_iter()
        .filter_map(|near| i64::try_from(near).ok());
    nearby.find(|&near| span.contains(near))
}
