//! `prefix(...)`: a condition that holds after every pass of a repeat, or every character of a text.

use super::scoping::{Refusal, RuleBuilder};
use super::usage::misused;
use crate::format::fault::FormatFault;
use crate::format::model::{Demand, Expr, Measure, Origin, Site, Slot, SlotId};
use crate::format::syntax::Term;

impl RuleBuilder<'_, '_> {
    /// The sums and counts in `condition` become those so far.
    pub fn add_prefix_rule(&mut self, condition: Expr, call: &Term) -> Result<(), Refusal> {
        let mut has_total = false;
        let mut texts = Vec::new();
        for slot in condition.slots() {
            match self.model.slots[slot].origin {
                Origin::Total(_) => has_total = true,
                Origin::Measured(text, Measure::CountOf(_)) if !texts.contains(&text) => {
                    texts.push(text)
                }
                _ => {}
            }
        }
        match (has_total, &texts[..]) {
            (true, []) => self.require_after_each_pass(condition),
            (false, &[text]) => self.require_after_each_character(text, condition),
            (false, []) => Err(misused("prefix", call).into()),
            _ => Err(FormatFault::new(&call.span, "this may go over the prefixes of two different things")
                .hint("count the characters of one text, or else add up passes, as in `sum(count(s, \"a\"))`")
                .into()),
        }
    }

    fn require_after_each_pass(&mut self, mut condition: Expr) -> Result<(), Refusal> {
        for total in condition.slots() {
            let Origin::Total(summed) = self.model.slots[total].origin else { continue };
            let repeat = &self.model.scopes[summed];
            if repeat.revisit.is_some() {
                let message =
                    "a name in this rule is read too late for its sums to be known pass by pass";
                return Err(FormatFault::new(&self.span, message).into());
            }
            let sites =
                vec![Site { position: repeat.end, branches: repeat.start.branches.clone() }];
            let Slot { name, kind, .. } = &self.model.slots[total];
            let so_far =
                self.slot_like(Slot::new(name, Origin::SoFar(total), *kind, summed, sites));
            condition.replace(total, so_far);
        }
        self.require(condition)
    }

    fn require_after_each_character(
        &mut self,
        text: SlotId,
        mut condition: Expr,
    ) -> Result<(), Refusal> {
        let mut counters = Vec::new();
        for whole in condition.slots() {
            let Slot { name, origin, kind, scope, sites, .. } = self.model.slots[whole].clone();
            if let Origin::Measured(of, measure @ (Measure::CountOf(_) | Measure::Length)) = origin
                && of == text
            {
                let counter =
                    self.slot_like(Slot::new(&name, Origin::SoFar(whole), kind, scope, sites));
                condition.replace(whole, counter);
                counters.push((counter, measure));
            }
        }
        let mut demand = Demand::Prefixes { text, counters, condition };
        let scope = self.unite(&mut demand)?;
        if scope != self.model.slots[text].scope {
            let message =
                "a name in this rule is read only after the text, and not in the same pass";
            return Err(FormatFault::new(&self.span, message).into());
        }
        self.add_clause(demand, scope)
    }
}
