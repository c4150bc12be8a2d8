//! Putting an input right after an edit: repeats get the passes that their counts ask for, values
//! come down to their limits, and a permutation closes its gaps. The checker judges the result.

use super::guide::{Carried, Guide, Limit};
use super::tree::{Node, PassNodes, characters, find_choices, number_in, set_number};
use crate::format::model::{
    CASES, Comparison, Element, ElementPlace, Expr, FILE, Measure, ScopeId, SlotId, Values,
    is_prime,
};

/// An edit may add a few passes, as when it takes another branch, but never many.
const MAX_ADDED_PASSES: usize = 64;
/// Mending one value may call for mending one that was passed.
const ROUNDS: usize = 4;

/// `None` if a count has no sensible value.
pub fn mend(guide: &Guide, root: &mut PassNodes) -> Option<()> {
    let mut mender =
        TreeMender { guide, values: vec![None; guide.model.slots.len()], has_changed: false };
    for _ in 0..ROUNDS {
        mender.pass(FILE, root)?;
        if !std::mem::take(&mut mender.has_changed) {
            break;
        }
    }
    Some(())
}

struct TreeMender<'g> {
    guide: &'g Guide,
    /// By slot. For a text, its length.
    values: Vec<Option<i128>>,
    has_changed: bool,
}

impl Values for TreeMender<'_> {
    fn number(&self, slot: SlotId) -> i128 {
        self.values[slot].unwrap_or(0)
    }

    fn text(&self, _: SlotId) -> &[u8] {
        b""
    }
}

impl TreeMender<'_> {
    fn evaluate(&self, expr: &Expr) -> Option<i128> {
        expr.all_slots(&|slot| self.values[slot].is_some()).then(|| expr.evaluate(self).ok())?
    }

    fn pass(&mut self, scope: ScopeId, pass: &mut PassNodes) -> Option<()> {
        let guide = self.guide;
        guide.optional[scope].iter().for_each(|&slot| self.values[slot] = None);
        for node in pass.iter_mut() {
            match node {
                Node::Number(slot, value) => {
                    if guide.primes.contains(slot) {
                        *value = prime_near(*value, guide.model.slots[*slot].low)?;
                    }
                    self.values[*slot] = Some(*value);
                }
                Node::Text(slot, text) => self.measure(*slot, text),
                Node::Repeat(inner, passes) => self.repeat(*inner, passes)?,
                Node::Branch(_) => {}
            }
        }
        self.note_branches(scope, pass);
        guide.limits[scope].iter().for_each(|limit| self.enforce(limit, pass));
        for (total, amount) in &guide.totals[scope] {
            let amount = self.evaluate(amount).unwrap_or(0);
            self.values[*total] = self.values[*total].and_then(|sum| sum.checked_add(amount));
        }
        Some(())
    }

    fn note_branches(&mut self, scope: ScopeId, pass: &PassNodes) {
        let mut choices = Vec::new();
        find_choices(&self.guide.bodies[scope], pass, 0, &mut choices);
        for (nodes, choice) in choices {
            if let (Some(slot), &Node::Branch(index)) = (choice.taken, &pass[nodes.start]) {
                self.values[slot] = Some(index as i128);
            }
        }
    }

    fn measure(&mut self, text_slot: SlotId, text: &[u8]) {
        self.values[text_slot] = None;
        for (slot, measure) in self.guide.model.measures_of(text_slot) {
            self.values[slot] = match measure {
                Measure::Length => Some(characters(text).count() as i128),
                Measure::CountOf(_) => Some(measure.of(text)),
                Measure::OnlyChars(_) | Measure::OneOf(_) => None,
            };
        }
    }

    fn repeat(&mut self, scope: ScopeId, passes: &mut Vec<PassNodes>) -> Option<()> {
        let guide = self.guide;
        let rules = &guide.model.scopes[scope];
        if !rules.counts.is_empty() {
            let mut counts =
                rules.counts.iter().map(|count| usize::try_from(self.evaluate(count)?).ok());
            let wanted = counts.try_fold(1, |product: usize, count| product.checked_mul(count?))?;
            if wanted > passes.len() + MAX_ADDED_PASSES {
                return None;
            }
            passes.resize_with(wanted, || guide.simplest_nodes(&guide.bodies[scope]));
        }
        for permutation in
            guide.permutations.iter().filter(|rule| guide.model.slots[rule.slot].scope == scope)
        {
            close_gaps(passes, permutation.slot, permutation.first);
        }
        for (total, _) in &guide.totals[scope] {
            self.values[*total] = Some(0);
        }
        let case_number = guide.model.named("caseno").next().filter(|_| scope == CASES);
        let Carried { previous_values, elements } = &guide.carried[scope];
        for (number, pass) in (1..).zip(passes) {
            rules.index.inspect(|&index| self.values[index] = Some(number));
            case_number.inspect(|&slot| set_number(pass, slot, number));
            for &(previous, source) in previous_values {
                self.values[previous] = self.values[source].filter(|_| number > 1);
            }
            self.pass(scope, pass)?;
            for Element { slot, source, place } in elements {
                if !matches!(place, ElementPlace::Numbered(wanted) if self.evaluate(wanted) != Some(number))
                {
                    self.values[*slot] = self.values[*source].or(self.values[*slot]);
                }
            }
        }
        Some(())
    }

    fn enforce(&mut self, limit: &Limit, pass: &mut PassNodes) {
        let Some(bound) = self.evaluate(&limit.limit) else { return };
        let Some((least, most)) = limit.comparison.range(bound) else { return };
        for node in pass {
            match node {
                Node::Number(slot, value)
                    if *slot == limit.slot && !(least..=most).contains(value) =>
                {
                    *value = most;
                    self.values[limit.slot] = Some(most);
                    self.has_changed = true;
                }
                Node::Text(slot, text) if *slot == limit.slot => {
                    let most = usize::try_from(most).unwrap_or(0);
                    let kept: usize = characters(text).take(most).map(<[u8]>::len).sum();
                    self.has_changed |= kept < text.len();
                    text.truncate(kept);
                    let missing = most - characters(text).count();
                    if limit.comparison == Comparison::Equal && missing <= MAX_ADDED_PASSES {
                        let letter: String =
                            self.guide.simple_characters(limit.slot).iter().take(1).collect();
                        text.extend(letter.repeat(missing).bytes());
                    }
                }
                _ => {}
            }
        }
    }
}

/// The greatest prime from `low` to `value` or, if there is none, the next one above.
fn prime_near(value: i128, low: i128) -> Option<i128> {
    let value = u64::try_from(value.max(2)).ok()?;
    let below = (0..=value).rev().map(i128::from).take_while(|&lower| lower >= low);
    below.chain((value..u64::MAX).map(i128::from)).find(|&number| is_prime(number) == Ok(true))
}

/// Replaces each value by its rank.
fn close_gaps(passes: &mut [PassNodes], slot: SlotId, first: i128) {
    let placed =
        passes.iter().enumerate().filter_map(|(index, pass)| Some((number_in(pass, slot)?, index)));
    let mut order: Vec<(i128, usize)> = placed.collect();
    order.sort_unstable();
    for (rank, (_, index)) in order.into_iter().enumerate() {
        set_number(&mut passes[index], slot, first.saturating_add(rank as i128));
    }
}
