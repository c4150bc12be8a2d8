//! An expression over columns. It is worked out in 64 bits for many rows at once and, where that
//! fails, a row at a time as the token checker does.

use std::cmp::Ordering;
use std::ops::Range;

use crate::format::columns::table::{ABSENT, Columns, narrow};
use crate::format::columns::{Accepted, Doubt, require};
use crate::format::model::{Comparison, Expr, Operator, SlotId, Values};
use crate::simd::Kernel;
use crate::simd::text::vectorised;

/// The operands of this many rows stay in the L1 cache.
const ROWS_AT_ONCE: usize = 256;

#[derive(Clone)]
pub struct Formula {
    /// Its slots are columns of one table.
    pub expr: Expr,
    /// Where one of these is absent, so is the result.
    pub optional_inputs: Vec<SlotId>,
    /// The result, when it was last asked for.
    values: Vec<i64>,
}

/// One row's values.
struct Row<'c> {
    columns: &'c Columns,
    row: usize,
}

impl Values for Row<'_> {
    fn number(&self, slot: SlotId) -> i128 {
        self.columns.values[slot][self.row].into()
    }

    fn text(&self, slot: SlotId) -> &[u8] {
        self.columns.texts.get(self.columns.values[slot][self.row])
    }
}

impl Formula {
    pub fn new(expr: Expr, optional_inputs: Vec<SlotId>) -> Self {
        Self { expr, optional_inputs, values: Vec::new() }
    }

    pub fn is_slow(&self) -> bool {
        fn is_slow(expr: &Expr) -> bool {
            match expr {
                Expr::Constant(_) | Expr::Slot(_) | Expr::UnlessHuge(_) => false,
                Expr::CompareTexts(..) | Expr::Prime(_) => true,
                Expr::Binary(Operator::Divide | Operator::Remainder | Operator::Power, ..) => true,
                Expr::Negated(inner) | Expr::Absolute(inner) => is_slow(inner),
                Expr::Binary(_, left, right) | Expr::Compare(_, left, right) => {
                    is_slow(left) || is_slow(right)
                }
                Expr::All(parts) | Expr::Any(parts) => parts.iter().any(is_slow),
            }
        }
        is_slow(&self.expr)
    }

    /// Its value in one row, or [`ABSENT`].
    pub fn at(&self, columns: &Columns, row: usize) -> Accepted<i64> {
        if self.optional_inputs.iter().any(|&input| columns.values[input][row] == ABSENT) {
            return Ok(ABSENT);
        }
        narrow(self.expr.evaluate(&Row { columns, row }).or(Err(Doubt))?)
    }

    /// Its values in the first `rows`.
    pub fn column<'c>(&'c mut self, columns: &'c Columns, rows: usize) -> Accepted<&'c [i64]> {
        if let Expr::Slot(slot) = self.expr {
            return Ok(&columns.values[slot][..rows]);
        }
        let mut values = std::mem::take(&mut self.values);
        values.resize(rows, 0);
        for (first, some) in (0..).step_by(ROWS_AT_ONCE).zip(values.chunks_mut(ROWS_AT_ONCE)) {
            self.work_out(columns, first, some)?;
        }
        self.values = values;
        Ok(&self.values)
    }

    /// Requires that it is false in none of the first `rows`.
    pub fn require(&self, columns: &Columns, rows: usize) -> Accepted {
        // The commonest rule needs no copy of its operands.
        if let Expr::Compare(comparison, left, right) = &self.expr
            && let (Expr::Slot(left), Expr::Slot(right), []) =
                (&**left, &**right, &self.optional_inputs[..])
        {
            let (left, right) = (&columns.values[*left][..rows], &columns.values[*right][..rows]);
            let orders = vectorised(
                columns.kernel,
                #[inline(always)]
                || orders_between(left, right),
            );
            return require(
                orders.iter().all(|&(order, occurs)| !occurs || comparison.allows(order)),
            );
        }
        let mut room = [0; ROWS_AT_ONCE];
        for first in (0..rows).step_by(ROWS_AT_ONCE) {
            let values = &mut room[..ROWS_AT_ONCE.min(rows - first)];
            self.work_out(columns, first, values)?;
            require(!has(columns.kernel, values, 0))?;
        }
        Ok(())
    }

    fn work_out(&self, columns: &Columns, first: usize, values: &mut [i64]) -> Accepted {
        let rows = first..first + values.len();
        let evaluation = Evaluation { columns, rows: rows.clone() };
        if !evaluation.evaluate(&self.expr, values) {
            for (value, row) in values.iter_mut().zip(rows) {
                *value = self.at(columns, row)?;
            }
            return Ok(());
        }
        for &input in &self.optional_inputs {
            let input = &columns.values[input][rows.clone()];
            combine(columns.kernel, values, input, |value, input| {
                (if input == ABSENT { ABSENT } else { value }, false)
            });
        }
        Ok(())
    }
}

/// For each order: whether some row has it.
#[inline(always)]
fn orders_between(left: &[i64], right: &[i64]) -> [(Ordering, bool); 3] {
    let (mut less, mut greater) = (0, 0);
    for (left, right) in left.iter().zip(right) {
        less += usize::from(left < right);
        greater += usize::from(left > right);
    }
    [
        (Ordering::Less, less > 0),
        (Ordering::Greater, greater > 0),
        (Ordering::Equal, less + greater < left.len()),
    ]
}

fn has(kernel: Kernel, values: &[i64], wanted: i64) -> bool {
    // With no early exit, this loop is vectorised.
    vectorised(
        kernel,
        #[inline(always)]
        || values.iter().fold(0, |any, &value| any | i64::from(value == wanted)) != 0,
    )
}

/// `operation` also says whether it failed. True if it never did.
#[inline(always)]
fn combine(
    kernel: Kernel,
    left: &mut [i64],
    right: &[i64],
    operation: impl Fn(i64, i64) -> (i64, bool),
) -> bool {
    vectorised(
        kernel,
        #[inline(always)]
        || {
            let mut failures = 0;
            for (left, &right) in left.iter_mut().zip(right) {
                let (value, has_failed) = operation(*left, right);
                *left = value;
                failures |= i64::from(has_failed);
            }
            failures == 0
        },
    )
}

struct Evaluation<'c> {
    columns: &'c Columns,
    rows: Range<usize>,
}

impl Evaluation<'_> {
    /// False if some row overflows, has no value, or needs what only plain code does. No value that it
    /// gives is [`ABSENT`].
    fn evaluate(&self, expr: &Expr, values: &mut [i64]) -> bool {
        let kernel = self.columns.kernel;
        match expr {
            Expr::Constant(constant) => match i64::try_from(*constant) {
                Ok(ABSENT) | Err(_) => false,
                Ok(constant) => {
                    vectorised(
                        kernel,
                        #[inline(always)]
                        || values.fill(constant),
                    );
                    true
                }
            },
            Expr::Slot(slot) | Expr::UnlessHuge(slot) => {
                let column = &self.columns.values[*slot][self.rows.clone()];
                // Any operation can take a 1, and the row's result is dropped later.
                combine(kernel, values, column, |_, value| {
                    (if value == ABSENT { 1 } else { value }, false)
                })
            }
            Expr::Negated(inner) => self.map(inner, values, |value| -value),
            Expr::Absolute(inner) => self.map(inner, values, i64::abs),
            Expr::Binary(operator, left, right) => {
                self.evaluate(left, values)
                    && self.with_operand(right, |right| calculate(kernel, *operator, values, right))
            }
            Expr::Compare(comparison, left, right) => {
                self.evaluate(left, values)
                    && self.with_operand(right, |right| compare(kernel, *comparison, values, right))
            }
            Expr::All(parts) => self.join(parts, 1, values, |all, part| all & i64::from(part != 0)),
            Expr::Any(parts) => self.join(parts, 0, values, |any, part| any | i64::from(part == 1)),
            Expr::CompareTexts(..) | Expr::Prime(_) => false,
        }
    }

    /// Not inlined, so that a long chain of operators takes the room for one operand.
    #[inline(never)]
    fn with_operand(&self, expr: &Expr, work: impl FnOnce(&[i64]) -> bool) -> bool {
        let mut room = [0; ROWS_AT_ONCE];
        let operand = &mut room[..self.rows.len()];
        self.evaluate(expr, operand) && work(operand)
    }

    fn map(&self, inner: &Expr, values: &mut [i64], function: impl Fn(i64) -> i64) -> bool {
        let has_values = self.evaluate(inner, values);
        if has_values {
            vectorised(
                self.columns.kernel,
                #[inline(always)]
                || values.iter_mut().for_each(|value| *value = function(*value)),
            );
        }
        has_values
    }

    fn join(
        &self,
        parts: &[Expr],
        start: i64,
        values: &mut [i64],
        step: impl Fn(i64, i64) -> i64,
    ) -> bool {
        values.fill(start);
        parts.iter().all(|part| {
            self.with_operand(part, |part| {
                combine(self.columns.kernel, values, part, |so_far, part| {
                    (step(so_far, part), false)
                })
            })
        })
    }
}

fn calculate(kernel: Kernel, operator: Operator, left: &mut [i64], right: &[i64]) -> bool {
    // Unlike `overflowing_add`, this is vectorised.
    let add = |a: i64, b: i64| {
        let sum = a.wrapping_add(b);
        (sum, ((a ^ sum) & (b ^ sum) < 0) | (sum == ABSENT))
    };
    let checked =
        |value: Option<i64>| (value.unwrap_or(0), value.is_none_or(|value| value == ABSENT));
    // For a divisor above zero, these round as the language does.
    match operator {
        Operator::Add => combine(kernel, left, right, add),
        Operator::Subtract => combine(kernel, left, right, |a, b| add(a, -b)),
        Operator::Multiply => combine(kernel, left, right, |a, b| checked(a.checked_mul(b))),
        Operator::Divide => combine(kernel, left, right, |a, b| (a.div_euclid(b.max(1)), b <= 0)),
        Operator::Remainder => {
            combine(kernel, left, right, |a, b| (a.rem_euclid(b.max(1)), b <= 0))
        }
        Operator::Power => combine(kernel, left, right, |a, b| {
            checked(u32::try_from(b).ok().and_then(|b| a.checked_pow(b)))
        }),
        Operator::Min => combine(kernel, left, right, |a, b| (a.min(b), false)),
        Operator::Max => combine(kernel, left, right, |a, b| (a.max(b), false)),
    }
}

fn compare(kernel: Kernel, comparison: Comparison, left: &mut [i64], right: &[i64]) -> bool {
    match comparison {
        Comparison::Less => combine(kernel, left, right, |a, b| ((a < b).into(), false)),
        Comparison::AtMost => combine(kernel, left, right, |a, b| ((a <= b).into(), false)),
        Comparison::Greater => combine(kernel, left, right, |a, b| ((a > b).into(), false)),
        Comparison::AtLeast => combine(kernel, left, right, |a, b| ((a >= b).into(), false)),
        Comparison::Equal => combine(kernel, left, right, |a, b| ((a == b).into(), false)),
        Comparison::NotEqual => combine(kernel, left, right, |a, b| ((a != b).into(), false)),
    }
}
