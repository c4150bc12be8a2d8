//! Keeping `sum` and `count` within their limits: each pass leaves enough for those after it.

use super::bounds::{OrConflict, range_of};
use super::interval::{INFINITY, Interval};
use super::network::{Constraint, Total};
use super::solver::{RangeSolver, RepeatStage};
use crate::base::Random;
use crate::format::generate::shapes::uniform;

impl RangeSolver<'_> {
    /// What one pass can add.
    pub fn amount_range(&self, total: &Total) -> Interval {
        if total.amount_inputs.iter().any(|&input| self.ranges[input].is_empty()) {
            return Interval::only(0);
        }
        let amounts = range_of(&total.amount, &self.ranges);
        let may_add_nothing =
            total.is_conditional && !total.amount_inputs.iter().all(|&slot| self.is_certain(slot));
        if may_add_nothing || amounts.is_empty() {
            amounts.hull(Interval::only(0))
        } else {
            amounts
        }
    }

    pub(super) fn revise_total(&mut self, constraint: &Constraint, index: usize) -> OrConflict {
        let total = &self.network.totals[index];
        let each = self.amount_range(total);
        if self.stages[total.scope] == RepeatStage::Running {
            let tally = self.tallies[index];
            let others = tally.later.plus(Interval::only(tally.so_far));
            self.narrow(total.slot, others.plus(each))?;
            let mut wanted = self.ranges[total.slot].minus(others).intersect(tally.share);
            if let Some(so_far) = total.so_far {
                self.narrow(so_far, each.plus(Interval::only(tally.so_far)))?;
                wanted = wanted.intersect(self.ranges[so_far].minus(Interval::only(tally.so_far)));
            }
            return self.require(constraint, &total.amount, wanted);
        }
        let passes = self.network.passes[total.scope];
        if !self.is_next(total.scope) || self.ranges[passes].is_empty() {
            return Ok(());
        }
        self.narrow(total.slot, self.ranges[passes].times(each))?;
        let sums = self.ranges[total.slot];
        if sums.is_empty() {
            return Ok(());
        }
        // Any number of passes may add nothing.
        let counts = sums.cofactors(each);
        self.narrow(
            passes,
            if each.contains(0) { Interval::at_least(counts.low) } else { counts },
        )?;
        let other_passes = self.ranges[passes].plus(Interval::only(-1));
        let other_passes = other_passes.intersect(Interval::at_least(0));
        if other_passes.is_empty() {
            return Ok(());
        }
        self.require(constraint, &total.amount, sums.minus(other_passes.times(each)))
    }

    /// The amounts whose mean would keep the total within its limits over `passes` more passes.
    pub fn fair_share(&self, index: usize, passes: i128, random: &mut Random) -> Interval {
        let total = &self.network.totals[index];
        let each = self.amount_range(total);
        let left = self.ranges[total.slot].minus(Interval::only(self.tallies[index].so_far));
        let high = fair_ceiling(each, left.high, passes, random);
        let low = -fair_ceiling(each.negated(), -left.low, passes, random);
        let share = Interval::new(low, high).intersect(each);
        if share.is_empty() { Interval::ALL } else { share }
    }
}

/// Twice as far above the least amount as the mean may be, rounded at random.
fn fair_ceiling(each: Interval, most_left: i128, passes: i128, random: &mut Random) -> i128 {
    if most_left == INFINITY || !each.is_bounded() {
        return INFINITY;
    }
    let slack = most_left.saturating_sub(each.low.saturating_mul(passes)).max(0);
    let rounding = uniform(Interval::new(0, passes - 1), random);
    each.low.saturating_add(slack.saturating_mul(2).saturating_add(rounding) / passes)
}
