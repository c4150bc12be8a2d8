//! Giving each rule on a row to the last column that it names, as limits on that where it can be.

use super::plan::{Access, Condition, Limit, Rows, RunningTotal, Sieve};
use super::planner::{Pending, Planner};
use crate::format::generate::linear::Linear;
use crate::format::generate::ranges::bounds::range_of;
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::network::product_of;
use crate::format::generate::shapes::ValueShape;
use crate::format::model::{Comparison, ElementPlace, Expr, Operator, Origin, SlotId};

/// A sum is kept within this, so that no arithmetic on it overflows.
pub const SUM_RANGE: Interval = Interval::new(-(1 << 110), 1 << 110);
const AMOUNT_RANGE: Interval = Interval::new(-(1 << 72), 1 << 72);
/// Each two limits on a column give a hint for the earlier ones, so their number must be held down.
const MOST_LIMITS_FOR_HINTS: usize = 8;

impl Planner<'_> {
    pub fn add_row_rules(&mut self) {
        let mut conditions = std::mem::take(&mut self.pending[self.plan.scope]);
        conditions.extend(
            self.add_totals().into_iter().map(|condition| Pending { condition, is_hint: false }),
        );
        for pending in conditions {
            self.add_rule(pending);
        }
        for place in (0..self.plan.columns.len()).rev() {
            self.add_hints_from(place);
            self.add_trend_of(place);
        }
    }

    /// Gives the conditions that keep each sum on course.
    fn add_totals(&mut self) -> Vec<Expr> {
        let mut conditions = Vec::new();
        let network = self.network;
        let scope = self.plan.scope;
        for total in network.totals.iter().filter(|total| total.scope == scope) {
            let amounts = range_of(&total.amount, &self.ranges);
            let is_plain = !total.is_conditional
                && amounts.intersect(AMOUNT_RANGE) == amounts
                && total.amount_inputs.iter().all(|&slot| self.make_available(slot));
            if !is_plain {
                self.plan.is_exact = false;
                continue;
            }
            let [before, floor, ceiling] =
                [(); 3].map(|()| self.add_slot(SUM_RANGE, Access::Running));
            let so_far = Expr::binary(Operator::Add, Expr::Slot(before), total.amount.clone());
            conditions.push(Expr::compare(Comparison::AtLeast, so_far.clone(), Expr::Slot(floor)));
            conditions.push(Expr::compare(Comparison::AtMost, so_far, Expr::Slot(ceiling)));
            let amount = total.amount.clone();
            self.plan.totals.push(RunningTotal {
                slot: total.slot,
                amount,
                before,
                floor,
                ceiling,
            });
        }
        conditions
    }

    fn add_rule(&mut self, Pending { condition, is_hint }: Pending) {
        if let Expr::All(parts) = condition {
            return parts
                .into_iter()
                .for_each(|condition| self.add_rule(Pending { condition, is_hint }));
        } else if self.is_met_elsewhere(&condition) {
            return;
        }
        let condition = self.spelt_out(&condition);
        let is_defined = self.is_always_defined(&condition);
        if is_defined && range_of(&condition, &self.ranges) == Interval::TRUE {
            return;
        }
        let Some((condition, rows)) = self.on_one_row(condition) else {
            self.plan.is_exact &= is_hint;
            return;
        };
        let is_solved = match Linear::never_negative(&self.with_product_solved(&condition)) {
            Some(sums) => sums.iter().filter(|sum| !self.add_limit(sum, &rows)).count() == 0,
            None => false,
        };
        if is_solved && is_defined {
            return;
        }
        match self.last_column_in(&condition) {
            Some(place) => {
                let column = &mut self.plan.columns[place];
                if rows == Rows::default() {
                    column.sieve = column.sieve.take().or(sieve_of(&condition, column.slot));
                }
                column.conditions.push(Condition { holds: condition, rows });
            }
            None if is_hint => {}
            None => self.plan.checks.push(Condition { holds: condition, rows }),
        }
    }

    /// Whether the way that the columns are made already sees to the condition.
    fn is_met_elsewhere(&self, condition: &Expr) -> bool {
        let is_index_limit = self.model.scopes[self.plan.scope].index.is_some_and(|index| {
            condition.as_limit_on(index)
                == Some((Comparison::AtMost, &Expr::Slot(self.plan.passes)))
        });
        let mut graphs = self.plan.pairs.iter().filter(|pair| pair.has_rule());
        is_index_limit
            || graphs.any(|pair| pair.forbids_loops(condition))
            || self.network.neighbour_orders.contains(condition)
    }

    /// With the counts in place of an inner repeat's passes, and a sum in place of its total so far.
    fn spelt_out(&self, condition: &Expr) -> Expr {
        let mut condition = condition.clone();
        for &scope in &self.plan.inner {
            if let Some(count) = product_of(self.model.scopes[scope].counts.iter().cloned()) {
                condition.substitute(self.network.passes[scope], &count);
            }
        }
        for (so_far, whole) in self.model.running_totals(self.plan.scope) {
            if let Some(total) = self.plan.totals.iter().find(|total| total.slot == whole) {
                let sum =
                    Expr::binary(Operator::Add, Expr::Slot(total.before), total.amount.clone());
                condition.substitute(so_far, &sum);
            }
        }
        condition
    }

    /// Whether no values in their ranges make it overflow, or divide by zero.
    pub fn is_always_defined(&self, expr: &Expr) -> bool {
        let range = |expr: &Expr| range_of(expr, &self.ranges);
        let parts_are = match expr {
            Expr::Constant(_) | Expr::Slot(_) => true,
            Expr::UnlessHuge(_) | Expr::CompareTexts(..) => false,
            Expr::Negated(inner) | Expr::Absolute(inner) => self.is_always_defined(inner),
            Expr::Prime(inner) => {
                self.is_always_defined(inner) && range(inner).high <= u64::MAX.into()
            }
            Expr::Binary(Operator::Divide | Operator::Remainder, _, right)
                if range(right).contains(0) =>
            {
                false
            }
            Expr::Binary(Operator::Power, _, right) if range(right).low < 0 => false,
            Expr::Binary(_, left, right) | Expr::Compare(_, left, right) => {
                self.is_always_defined(left) && self.is_always_defined(right)
            }
            Expr::All(parts) | Expr::Any(parts) => {
                parts.iter().all(|part| self.is_always_defined(part))
            }
        };
        parts_are && !range(expr).is_empty() && range(expr).is_bounded()
    }

    /// The condition as one row sees it, and the rows that it is about. `None` if a row cannot tell.
    fn on_one_row(&mut self, mut condition: Expr) -> Option<(Expr, Rows)> {
        let mut rows = Rows::default();
        let slots = condition.slots();
        for &slot in &slots {
            let origin = self.network.variables.get(slot.index()).map(|variable| &variable.origin);
            match origin {
                Some(Origin::Element(source, place)) if self.plan.place_of(*source).is_some() => {
                    let is_alone =
                        slots.iter().all(|&other| self.plan.access[other] == Access::Outside);
                    let is_placed = match place {
                        ElementPlace::Numbered(number) => {
                            number.slots().into_iter().all(|slot| self.make_available(slot))
                        }
                        ElementPlace::Last => true,
                    };
                    if !is_alone || !is_placed || rows.only.replace(place.clone()).is_some() {
                        return None;
                    }
                    condition.replace(slot, *source);
                }
                _ => {
                    if let Access::Earlier(_, distance) = self.plan.access[slot] {
                        rows.skipped = rows.skipped.max(distance);
                    }
                }
            }
        }
        let is_known = condition.slots().into_iter().all(|slot| self.make_available(slot));
        is_known.then_some((condition, rows))
    }

    fn last_column_in(&self, expr: &Expr) -> Option<usize> {
        expr.slots().into_iter().filter_map(|slot| self.plan.place_of(slot)).max()
    }

    /// Turns `n * m <= c` into `m <= c / n`, where `m` is the last column and `n` is positive.
    fn with_product_solved(&self, condition: &Expr) -> Expr {
        let solved = || {
            let Expr::Compare(Comparison::AtMost, product, most) = condition else { return None };
            let Expr::Binary(Operator::Multiply, left, right) = &**product else { return None };
            let last = Expr::Slot(self.plan.columns[self.last_column_in(condition)?].slot);
            let other =
                if **right == last { left } else { Some(right).filter(|_| **left == last)? };
            let share = Expr::Binary(Operator::Divide, most.clone(), other.clone());
            (range_of(other, &self.ranges).low >= 1)
                .then(|| Expr::compare(Comparison::AtMost, last, share))
        };
        solved().unwrap_or_else(|| condition.clone())
    }

    /// Sees to it that `sum` is never negative. False if it cannot be solved for its last column.
    fn add_limit(&mut self, sum: &Linear, rows: &Rows) -> bool {
        let whole = sum.to_expr();
        let range = range_of(&whole, &self.ranges);
        if range.low >= 0 && !range.is_empty() {
            return true;
        }
        let Some(place) = self.last_column_in(&whole) else { return false };
        let Some((factor, rest)) = sum.split_off(self.plan.columns[place].slot) else {
            return false;
        };
        let is_outside = |slot: SlotId| self.plan.access[slot] == Access::Outside;
        let is_for_the_run = *rows == Rows::default() && rest.to_expr().all_slots(&is_outside);
        let column = &mut self.plan.columns[place];
        let limits = if is_for_the_run { &mut column.run_limits } else { &mut column.row_limits };
        let limit = Limit { factor, rest, rows: rows.clone() };
        if !limits.contains(&limit) {
            limits.push(limit);
        }
        true
    }

    /// The earlier names must leave the column a value: `l < r <= n` also says that `l < n`.
    fn add_hints_from(&mut self, place: usize) {
        let column = &self.plan.columns[place];
        let range = self.ranges[column.slot];
        let is_plain = |limit: &&Limit| {
            let is_steady = |slot: SlotId| self.plan.access[slot] != Access::Running;
            limit.factor.abs() == 1
                && limit.rows == Rows::default()
                && limit.rest.to_expr().all_slots(&is_steady)
        };
        let limits = column.run_limits.iter().chain(&column.row_limits).filter(is_plain);
        let mut sums: Vec<(i128, Linear)> = limits
            .take(MOST_LIMITS_FOR_HINTS)
            .map(|limit| (limit.factor, limit.rest.clone()))
            .collect();
        sums.extend([(1, Linear::constant(-range.low)), (-1, Linear::constant(range.high))]);
        let side = |factor: i128| sums.iter().filter(move |sum| sum.0 == factor).map(|sum| &sum.1);
        let gaps =
            side(1).flat_map(|lower| side(-1).filter_map(|upper| lower.clone().plus(upper, 1)));
        for gap in gaps.filter(|gap| (1..=MOST_LIMITS_FOR_HINTS).contains(&gap.terms.len())) {
            self.add_hint(Expr::compare(Comparison::AtLeast, gap.to_expr(), Expr::Constant(0)));
        }
    }

    fn add_hint(&mut self, mut condition: Expr) {
        let (scope, passes) = (self.plan.scope, self.plan.passes);
        let owner = self.owner_of(&condition);
        if owner == scope {
            return self.add_rule(Pending { condition, is_hint: true });
        } else if self.model.is_within(scope, owner) && self.ranges[passes].contains(0) {
            let is_empty = Expr::compare(Comparison::Equal, Expr::Slot(passes), Expr::Constant(0));
            condition = Expr::Any(vec![is_empty, condition]);
        }
        let owner = self.owner_of(&condition);
        self.pending[owner].push(Pending { condition, is_hint: true });
    }

    /// Under `r[i] < l[i+1]`, random values would use up the range within a few rows.
    fn add_trend_of(&mut self, place: usize) {
        let held_by_neighbour = |limit: &Limit| {
            let (neighbour, factor) = limit.rest.only_slot()?;
            let Access::Earlier(column, _) = self.plan.access[neighbour] else { return None };
            (factor == -limit.factor).then_some((factor < 0, column))
        };
        let ties: Vec<(bool, SlotId)> =
            self.plan.columns[place].row_limits.iter().filter_map(held_by_neighbour).collect();
        let Some(&(rises, _)) = ties.first() else { return };
        if ties.iter().all(|tie| tie.0 == rises) {
            let others: Vec<usize> =
                ties.iter().filter_map(|tie| self.plan.place_of(tie.1)).collect();
            for place in others.into_iter().chain([place]) {
                self.plan.columns[place].trend =
                    Some(if rises { ValueShape::Rising } else { ValueShape::Falling });
            }
        }
    }
}

fn sieve_of(condition: &Expr, slot: SlotId) -> Option<Sieve> {
    let is_known = |expr: &Expr| expr.all_slots(&|other| other != slot);
    match condition {
        Expr::Prime(number) if **number == Expr::Slot(slot) => Some(Sieve::Primes),
        Expr::Compare(Comparison::Equal, left, remainder) => match &**left {
            Expr::Binary(Operator::Remainder, number, divisor)
                if **number == Expr::Slot(slot) && is_known(divisor) && is_known(remainder) =>
            {
                Some(Sieve::Remainder {
                    divisor: (**divisor).clone(),
                    remainder: (**remainder).clone(),
                })
            }
            _ => None,
        },
        _ => None,
    }
}
