//! What follows from all the rules together: each slot's constant limits, and which totals can be
//! held to a ceiling while they are still growing.

use super::Model;
use super::expr::{Comparison, Expr, Operator};
use super::ids::SlotId;
use super::rule::Clause;
use super::slot::Origin;

impl Clause {
    /// The least and the greatest value that it allows the slot, if it is just a constant limit on that.
    pub fn constant_range(&self, slot: SlotId) -> Option<(i128, i128)> {
        let (comparison, Expr::Constant(limit)) = self.as_limit_on(slot)? else { return None };
        comparison.range(*limit)
    }
}

impl Model {
    /// Brings each slot's `low` and `high` up to date with the rules.
    pub fn gather_limits(&mut self) {
        for id in self.slot_ids() {
            let (mut low, mut high) = (i128::MIN, i128::MAX);
            // A limit on an index is one on the number of passes, not on a value that is read.
            if self.slots[id].origin != Origin::Index {
                for (least, greatest) in
                    self.clauses().filter_map(|clause| clause.constant_range(id))
                {
                    low = low.max(least);
                    high = high.min(greatest);
                }
            }
            self.slots[id].low = low;
            self.slots[id].high = high;
        }
    }

    /// Whether the clause holds down a total that never falls, by a limit that is known from the
    /// start. With this, `sum(n) <= 2e5` blames the case that takes the sum over.
    pub fn is_ceiling_of(&self, total: SlotId, clause: &Clause) -> bool {
        let Origin::Total(summed) = self.slots[total].origin else { return false };
        let Some((Comparison::Less | Comparison::AtMost, limit)) = clause.as_limit_on(total) else {
            return false;
        };
        let is_known_before =
            |slot| slot != total && !self.is_optional(slot) && !self.is_read_after(slot, summed);
        clause.scope == self.slots[total].scope
            && limit.all_slots(&is_known_before)
            && self.is_never_negative(&Expr::Slot(total))
    }

    fn is_never_negative(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Constant(value) => *value >= 0,
            Expr::Slot(slot) => match self.slots[*slot].origin {
                Origin::Read => self.slots[*slot].low >= 0,
                Origin::Measured(..) | Origin::Index | Origin::Branch { .. } => true,
                Origin::Recalled(source)
                | Origin::SoFar(source)
                | Origin::Previous(source)
                | Origin::Element(source, _) => self.is_never_negative(&Expr::Slot(source)),
                Origin::Total(summed) => self
                    .sums_in(summed)
                    .any(|(total, amount)| total == *slot && self.is_never_negative(amount)),
            },
            Expr::Negated(_) | Expr::Binary(Operator::Subtract, ..) => false,
            Expr::Binary(_, left, right) => {
                self.is_never_negative(left) && self.is_never_negative(right)
            }
            Expr::UnlessHuge(_) | Expr::Absolute(_) | Expr::Prime(_) => true,
            Expr::Compare(..) | Expr::CompareTexts(..) | Expr::All(_) | Expr::Any(_) => true,
        }
    }
}
