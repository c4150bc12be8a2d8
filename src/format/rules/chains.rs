//! Turning a chain of comparisons into clauses.

use super::scoping::{Refusal, RuleBuilder};
use crate::format::fault::FormatFault;
use crate::format::model::{Comparison, Expr, Model, SlotId};
use crate::format::syntax::Term;

/// The most links that a comparison is carried across.
const MAX_SKIPPED_LINKS: usize = 8;

/// Two terms of a chain with other links between them.
struct Leap<'t, 'a> {
    left: &'t Term<'a>,
    right: &'t Term<'a>,
    skipped: Vec<&'t Term<'a>>,
    /// What the comparisons between the two say together.
    comparison: Comparison,
    /// The same, but strict only if it would be whichever of the signs went with the missing links.
    mildest: Comparison,
    /// Whether the chain is about one of the two. Its outermost links are only limits.
    has_subject: bool,
}

impl<'a> RuleBuilder<'_, 'a> {
    /// Each comparison is a clause of its own, so a chain holds among whichever names were read.
    pub fn add_chain(
        &mut self,
        links: &[Vec<Term<'a>>],
        comparisons: &[Comparison],
    ) -> Result<bool, FormatFault> {
        let mut is_checked = false;
        for first in 0..links.len() {
            for last in (first + 1..links.len()).take(MAX_SKIPPED_LINKS + 1) {
                let signs = &comparisons[first..last];
                let Some(comparison) = combined(signs) else { break };
                for left in &links[first] {
                    for right in &links[last] {
                        if last == first + 1 {
                            is_checked |= self.add_link(left, comparison, right)?;
                            continue;
                        }
                        let is_subject = |term: &Term, link: usize| {
                            !term.is_constant() && link != 0 && link != links.len() - 1
                        };
                        is_checked |= self.add_leap(&Leap {
                            left,
                            right,
                            skipped: links[first + 1..last].iter().flatten().collect(),
                            comparison,
                            mildest: mildest(comparison, signs),
                            has_subject: is_subject(left, first) || is_subject(right, last),
                        })?;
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
    ) -> Result<bool, FormatFault> {
        self.for_each_binding(&[left, right], &mut |builder| {
            let condition = builder.comparison(left, comparison, right)?;
            builder.require(condition)
        })
    }

    fn add_leap(&mut self, leap: &Leap<'_, 'a>) -> Result<bool, FormatFault> {
        let terms = [&[leap.left, leap.right], &leap.skipped[..]].concat();
        self.for_each_binding(&terms, &mut |builder| {
            // What is wrong with these terms is reported for the comparisons that were written.
            let condition = builder.carried_condition(leap).ok_or(Refusal::NeverTogether)?;
            builder.require(condition)
        })
    }

    /// A comparison across other links is needed if those may go unread. With a constant it is also
    /// worth having, since it blames the right name. Across a repeat that may have no passes,
    /// `1 <= k <= a <= 9` still bounds `k`, but `1 <= a <= n` says nothing of `n`.
    fn carried_condition(&mut self, leap: &Leap) -> Option<Expr> {
        let condition = self.comparison(leap.left, leap.comparison, leap.right).ok()?;
        let ends = condition.slots();
        let between = self.slots_in(&leap.skipped);
        let model = &*self.model;
        if !between.iter().all(|&slot| ends.iter().any(|&end| runs_with(model, slot, end))) {
            let mildest = self.comparison(leap.left, leap.mildest, leap.right).ok();
            return mildest.filter(|_| leap.has_subject);
        }
        let has_constant = matches!(&condition, Expr::Compare(_, left, right) if left.slots().is_empty() || right.slots().is_empty());
        let may_go_unread = between.iter().any(|&slot| model.is_optional(slot));
        (!between.is_empty() && (has_constant || may_go_unread)).then_some(condition)
    }

    fn slots_in(&mut self, terms: &[&Term]) -> Vec<SlotId> {
        let mut slots = Vec::new();
        for term in terms {
            match self.slot_named(term) {
                Some(slot) => slots.push(slot),
                None => {
                    slots.extend(self.number(term).map_or(Vec::new(), |number| number.expr.slots()))
                }
            }
        }
        slots
    }
}

/// Whether the repeat of `slot` has a pass wherever that of `other` has one.
fn runs_with(model: &Model, slot: SlotId, other: SlotId) -> bool {
    let [scope, other_scope] = [slot, other].map(|id| model.slots[id].scope);
    let mine = &model.scopes[scope];
    let theirs = &model.scopes[other_scope];
    let pairs_up =
        mine.parent == theirs.parent && !mine.counts.is_empty() && mine.counts == theirs.counts;
    pairs_up || model.is_within(other_scope, scope)
}

/// What the signs say of the two ends together, if anything.
fn combined(signs: &[Comparison]) -> Option<Comparison> {
    signs.iter().try_fold(Comparison::Equal, |so_far, &next| so_far.then(next))
}

fn mildest(combined: Comparison, signs: &[Comparison]) -> Comparison {
    let is_mild = |sign: &&Comparison| matches!(sign, Comparison::AtMost | Comparison::AtLeast);
    signs.iter().find(is_mild).copied().unwrap_or(combined)
}
