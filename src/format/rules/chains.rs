//! Turning a chain of comparisons into clauses.

use super::clauses::{is_whole_name, unless};
use super::scoping::{Refusal, RuleBuilder};
use crate::format::fault::FormatFault;
use crate::format::model::{Comparison, Model, SlotId};
use crate::format::syntax::{Form, Subscript, Term};

/// The most links that a comparison is carried across.
const MAX_SKIPPED_LINKS: usize = 8;

/// Two terms of a chain, and all that stands between them.
struct Pair<'t, 'a> {
    left: &'t Term<'a>,
    right: &'t Term<'a>,
    /// For each index that the two use only as a value, an element that says what it runs over.
    witnesses: Vec<Term<'a>>,
    skipped: Vec<&'t Term<'a>>,
    /// What the signs between the two say together.
    comparison: Comparison,
    /// The same, but strict only if it would be whichever of the signs went with the missing links.
    mildest: Comparison,
    /// Whether the chain is about one of the two. Its outermost links are otherwise only limits.
    has_subject: bool,
}

impl<'a> Pair<'_, 'a> {
    fn ends(&self) -> Vec<&Term<'a>> {
        [self.left, self.right].into_iter().chain(&self.witnesses).collect()
    }
}

impl<'a> RuleBuilder<'_, 'a> {
    /// Each comparison is a clause of its own, so a chain holds among whichever names were read.
    pub fn add_chain(
        &mut self,
        chain: &Term<'a>,
        links: &[Vec<Term<'a>>],
        signs: &[Comparison],
    ) -> Result<bool, FormatFault> {
        let is_subject = |term: &Term, link: usize| {
            has_element(term) || !term.is_constant() && link != 0 && link != links.len() - 1
        };
        let mut is_checked = false;
        for first in 0..links.len() {
            for last in (first + 1..links.len()).take(MAX_SKIPPED_LINKS + 1) {
                let Some(comparison) = combined(&signs[first..last]) else { break };
                for left in &links[first] {
                    for right in &links[last] {
                        is_checked |= self.add_pair(&Pair {
                            left,
                            right,
                            witnesses: witnesses(chain, [left, right]),
                            skipped: links[first + 1..last].iter().flatten().collect(),
                            comparison,
                            mildest: mildest(comparison, &links[first..=last], &signs[first..last]),
                            has_subject: is_subject(left, first) || is_subject(right, last),
                        })?;
                    }
                }
            }
        }
        Ok(is_checked)
    }

    fn add_pair(&mut self, pair: &Pair<'_, 'a>) -> Result<bool, FormatFault> {
        let terms = [pair.ends(), pair.skipped.clone()].concat();
        self.for_each_binding(&terms, &mut |builder| {
            if pair.skipped.is_empty() {
                return builder.require_of(pair, pair.comparison);
            }
            // What is wrong with these terms is reported for the comparisons that were written.
            let comparison = builder.carried_comparison(pair).ok_or(Refusal::NeverTogether)?;
            builder.require_of(pair, comparison).or(Err(Refusal::NeverTogether))
        })
    }

    fn require_of(&mut self, pair: &Pair, comparison: Comparison) -> Result<(), Refusal> {
        let exemption = self.bind_indexes(&pair.ends())?;
        let condition = self.comparison(pair.left, comparison, pair.right)?;
        self.require(unless(exemption, condition))
    }

    /// A comparison across other links is needed if those may go unread. With a constant it is also
    /// worth having, since it blames the right name. Across an element that may not exist,
    /// `1 <= k <= a <= 9` still bounds `k`, but `1 <= a <= n` says nothing of `n`.
    fn carried_comparison(&mut self, pair: &Pair) -> Option<Comparison> {
        let across_missing = pair.has_subject.then_some(pair.mildest);
        if pair.skipped.iter().any(|term| has_single_element(term)) {
            return across_missing;
        }
        let ends = self.slots_in(&[pair.left, pair.right]);
        let between = self.slots_in(&pair.skipped);
        let model = &*self.model;
        if !between.iter().all(|&slot| ends.iter().any(|&end| runs_with(model, slot, end))) {
            return across_missing;
        }
        let has_constant = pair.left.is_constant() || pair.right.is_constant();
        let may_go_unread = between.iter().any(|&slot| model.is_optional(slot));
        (!between.is_empty() && (has_constant || may_go_unread)).then_some(pair.comparison)
    }

    fn slots_in(&mut self, terms: &[&Term]) -> Vec<SlotId> {
        let mut slots = Vec::new();
        for term in terms {
            if self.bind_indexes(&[term]).is_err() {
                continue;
            }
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

fn has_element(term: &Term) -> bool {
    term.operands().iter().any(|operand| !operand.subscripts().is_empty())
}

/// Whether it has an element that a pass may lack, such as `a[2]` or `a[i+1]`.
fn has_single_element(term: &Term) -> bool {
    term.operands().iter().any(|operand| operand.name().is_some() && !is_whole_name(operand))
}

/// In `p[i] < i <= n`, the second comparison has `p[i]` for its witness.
fn witnesses<'a>(chain: &Term<'a>, ends: [&Term<'a>; 2]) -> Vec<Term<'a>> {
    let mut witnesses = Vec::new();
    for index in ends.iter().flat_map(|end| end.operands()).filter_map(Term::name) {
        let is_explained = ends.iter().any(|end| end.element_with(index).is_some());
        let Some(mut witness) = chain.element_with(index).filter(|_| !is_explained).cloned() else {
            continue;
        };
        if let Form::Element(_, subscripts) = &mut witness.form {
            for subscript in subscripts {
                if let Subscript::Running { offset, .. } = subscript {
                    *offset = 0;
                }
            }
        }
        witnesses.push(witness);
    }
    witnesses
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

/// A sign between two elements is sure to go with the one that is missing. So `a[i] < a[i+1] <= 9`
/// lets the last be 9, and `a[i] <= a[i+1] < 9` does not.
fn mildest(combined: Comparison, links: &[Vec<Term>], signs: &[Comparison]) -> Comparison {
    let joins_elements = |neighbours: &[Vec<Term>]| neighbours.iter().flatten().all(has_element);
    let staying = links.windows(2).zip(signs).filter(|(neighbours, _)| !joins_elements(neighbours));
    let staying: Vec<Comparison> =
        staying.map(|(_, &sign)| sign).filter(|&sign| sign != Comparison::Equal).collect();
    let is_strict = !staying.is_empty()
        && staying.iter().all(|sign| matches!(sign, Comparison::Less | Comparison::Greater));
    match combined {
        _ if is_strict => staying[0],
        Comparison::Less => Comparison::AtMost,
        Comparison::Greater => Comparison::AtLeast,
        other => other,
    }
}
