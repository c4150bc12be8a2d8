//! The columns that rules work out from others: indexes, outer names, neighbours, elements and sums.

use super::formula::Formula;
use crate::format::columns::table::{ABSENT, Columns, Table, narrow};
use crate::format::columns::{Accepted, Doubt, require};
use crate::format::model::{ScopeId, SlotId};
use crate::simd::text::vectorised;

/// The number of each pass, from 1.
#[derive(Clone)]
pub struct Index {
    pub scope: ScopeId,
    pub column: SlotId,
}

impl Index {
    pub fn run(&self, columns: &mut Columns) -> Accepted {
        let table = &columns.tables[self.scope];
        let column = &mut columns.values[self.column];
        vectorised(
            columns.kernel,
            #[inline(always)]
            || table.fill(column, |_| |pass| pass as i64 + 1),
        );
        Ok(())
    }
}

/// A column of the parent, repeated for each pass within its row.
#[derive(Clone)]
pub struct Inherit {
    pub scope: ScopeId,
    pub source: SlotId,
    pub column: SlotId,
}

impl Inherit {
    pub fn run(&self, columns: &mut Columns) -> Accepted {
        columns.change(self.column, |columns, column| {
            let table = &columns.tables[self.scope];
            let source = &columns.values[self.source];
            require(table.runs.last().is_none_or(|run| (run.parent_row as usize) < source.len()))?;
            vectorised(
                columns.kernel,
                #[inline(always)]
                || {
                    table.fill(column, |run| {
                        let value = source[run.parent_row];
                        move |_| value
                    })
                },
            );
            Ok(())
        })
    }
}

/// Each pass's value of `source` in the pass before.
#[derive(Clone)]
pub struct Previous {
    pub scope: ScopeId,
    pub source: SlotId,
    pub column: SlotId,
    /// From the last row that has been retired.
    pub carried: i64,
}

impl Previous {
    pub fn run(&mut self, columns: &mut Columns) -> Accepted {
        columns.change(self.column, |columns, column| {
            let table = &columns.tables[self.scope];
            column.clear();
            column.push(self.carried);
            column.extend_from_slice(&columns.values[self.source][..table.finished_rows]);
            self.carried = column[table.finished_rows];
            for run in table.runs().filter(|run| run.passes_before == 0) {
                column[run.rows.start] = ABSENT;
            }
            column.truncate(table.rows);
        });
        Ok(())
    }
}

/// The value of `source` in one pass of each run. It goes into the parent's table.
#[derive(Clone)]
pub struct Element {
    pub scope: ScopeId,
    pub source: SlotId,
    pub column: SlotId,
    /// The number of that pass, from the parent's columns. With none, it is the last that has a value.
    pub number: Option<Formula>,
}

impl Element {
    pub fn run(&self, columns: &mut Columns) -> Accepted {
        columns.change(self.column, |columns, column| {
            for run in columns.tables[self.scope].runs() {
                let values = &columns.values[self.source][run.rows];
                let found = match &self.number {
                    None => values.iter().rfind(|&&value| value != ABSENT),
                    Some(number) => {
                        let number = number.at(columns, run.parent_row)?;
                        require(number != ABSENT)?;
                        let index = i128::from(number) - 1 - i128::from(run.passes_before);
                        usize::try_from(index).ok().and_then(|index| values.get(index))
                    }
                };
                if let Some(&value) = found {
                    column[run.parent_row] = value;
                }
            }
            Ok(())
        })
    }
}

/// The sum of `amount` over each run. It goes into the parent's table.
#[derive(Clone)]
pub struct Sum {
    pub scope: ScopeId,
    pub amount: Formula,
    pub total: SlotId,
    /// For the sum up to each pass, if a rule reads that.
    pub so_far: Option<SlotId>,
    /// Of the run that is under way, in earlier blocks.
    pub carried: i128,
}

impl Sum {
    pub fn run(&mut self, columns: &mut Columns) -> Accepted {
        // The amounts are read from other columns than the one or two that are filled.
        let mut so_far = self.so_far.map(|slot| (slot, std::mem::take(&mut columns.values[slot])));
        columns.change(self.total, |columns, totals| {
            let table = &columns.tables[self.scope];
            let amounts = self.amount.column(columns, table.finished_rows)?;
            let carried = &mut self.carried;
            if let Some((_, sums)) = &mut so_far {
                list_sums_so_far(table, amounts, narrow(*carried)?, sums)?;
            }
            vectorised(
                columns.kernel,
                #[inline(always)]
                || {
                    for run in table.runs() {
                        *carried += sum_of(&amounts[run.rows]);
                        if run.is_over {
                            totals[run.parent_row] = narrow(std::mem::take(carried))?;
                        }
                    }
                    Ok(())
                },
            )
        })?;
        if let Some((slot, sums)) = so_far {
            columns.values[slot] = sums;
        }
        Ok(())
    }
}

/// `sum` is that of the first run, in earlier blocks.
fn list_sums_so_far(table: &Table, amounts: &[i64], mut sum: i64, sums: &mut Vec<i64>) -> Accepted {
    sums.resize(amounts.len(), 0);
    for run in table.runs() {
        for (cell, &amount) in sums[run.rows.clone()].iter_mut().zip(&amounts[run.rows]) {
            sum = sum.checked_add(or_zero(amount)).filter(|&sum| sum != ABSENT).ok_or(Doubt)?;
            *cell = sum;
        }
        sum = 0;
    }
    Ok(())
}

#[inline(always)]
fn or_zero(amount: i64) -> i64 {
    if amount == ABSENT { 0 } else { amount }
}

/// The halves are added apart, which cannot overflow within a block, and is vectorised.
#[inline(always)]
fn sum_of(amounts: &[i64]) -> i128 {
    let mut high = 0;
    let mut low = 0;
    for &amount in amounts {
        high += or_zero(amount) >> 32;
        low += amount & 0xffff_ffff;
    }
    (i128::from(high) << 32) + i128::from(low)
}
