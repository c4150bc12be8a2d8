//! Turning a chain of comparisons into clauses.

use super::scoping::{Refusal, RuleBuilder};
use crate::format::fault::FormatFault;
use crate::format::model::{Comparison, Expr, SlotId};
use crate::format::syntax::Term;

/// The most links that a comparison is carried across.
const MAX_SKIPPED_LINKS: usize = 8;

impl<'a> RuleBuilder<'_, 'a> {
    /// Each comparison is a clause of its own, so a chain holds among whichever names were read.
    pub fn add_chain(
        &mut self,
        links: &[Vec<Term<'a>>],
        comparisons: &[Comparison],
    ) -> Result<bool, FormatFault> {
        let mut is_checked = false;
        for (first, lefts) in links.iter().enumerate() {
            let mut carried = Some(Comparison::Equal);
            for last in (first + 1..links.len()).take(MAX_SKIPPED_LINKS + 1) {
                carried = carried.and_then(|carried| carried.then(comparisons[last - 1]));
                let Some(comparison) = carried else { break };
                let skipped: Vec<&Term> = links[first + 1..last].iter().flatten().collect();
                for left in lefts {
                    for right in &links[last] {
                        is_checked |= self.add_link(left, comparison, right, &skipped)?;
                    }
                }
            }
        }
        Ok(is_checked)
    }

    fn add_link(
        &mut self,
        left: &Term<'a>,
        comparison: Comparison,
        right: &Term<'a>,
        skipped: &[&Term<'a>],
    ) -> Result<bool, FormatFault> {
        let terms = [&[left, right], skipped].concat();
        self.for_each_binding(&terms, &mut |builder| {
            if skipped.is_empty() {
                let condition = builder.comparison(left, comparison, right)?;
                return builder.require(condition);
            }
            // What is wrong with these terms is reported for the comparisons that were written.
            match builder.comparison(left, comparison, right) {
                Ok(condition) if builder.is_worth_carrying(&condition, skipped) => {
                    builder.require(condition)
                }
                _ => Err(Refusal::NeverTogether),
            }
        })
    }

    /// A comparison across other links is needed if those may go unread. With a constant it is also
    /// worth having, since it blames the right name. But `1 <= u < v <= n` says nothing of `n`
    /// where there is no edge.
    fn is_worth_carrying(&mut self, condition: &Expr, skipped: &[&Term]) -> bool {
        let mut between = Vec::new();
        for term in skipped {
            match self.slot_named(term) {
                Some(slot) => between.push(slot),
                None => between
                    .extend(self.number(term).map_or(Vec::new(), |number| number.expr.slots())),
            }
        }
        let model = &*self.model;
        let ends = condition.slots();
        let is_read_as_often_as_an_end = |&slot: &SlotId| {
            let scope = model.slots[slot].scope;
            ends.iter().map(|&end| model.slots[end].scope).any(|end_scope| {
                let mine = &model.scopes[scope];
                let theirs = &model.scopes[end_scope];
                let pairs_up = mine.parent == theirs.parent
                    && !mine.counts.is_empty()
                    && mine.counts == theirs.counts;
                pairs_up || model.is_within(end_scope, scope)
            })
        };
        let has_constant = matches!(condition, Expr::Compare(_, left, right) if left.slots().is_empty() || right.slots().is_empty());
        let may_go_unread = between.iter().any(|&slot| model.is_optional(slot));
        !between.is_empty()
            && between.iter().all(is_read_as_often_as_an_end)
            && (has_constant || may_go_unread)
    }
}
