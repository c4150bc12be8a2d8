//! Putting a broken rule into words: the rule as written, and its values.

use super::checker::TextCheck;
use super::data_fault::DataFault;
use super::schedule::Action;
use crate::base::{escape, first_chars, quote};
use crate::format::model::{Expr, HUGE, Kind, Measure, Origin, RuleId, SlotId, StepId, Undefined};
use crate::format::number::show_scaled;

impl<O> TextCheck<'_, O> {
    fn rule_text(&self, rule: RuleId) -> String {
        let words: Vec<&str> =
            self.model.rules[rule].text.split(['\n', '\r']).map(str::trim).collect();
        format!("`{}`", escape(words.join(" ").as_bytes()))
    }

    /// As in `a[17] = 5`.
    fn value_text(&self, id: SlotId) -> String {
        let slot = &self.model.slots[id];
        let held = &self.state.held[id];
        let number = show_scaled(held.number, slot.kind.places());
        let original = &self.model.slots[self.model.root_of(id)];
        let name = escape(slot.name.as_bytes());
        match (&slot.origin, &original.origin) {
            (Origin::Measured(text, Measure::OnlyChars(_) | Measure::OneOf(_)), _) => {
                self.value_text(*text)
            }
            (Origin::Measured(text, _), _) if self.indexed_name(*text).contains('[') => {
                format!("{name} = {number} for {}", self.indexed_name(*text))
            }
            (_, Origin::Read)
                if slot.kind.is_number() && !(slot.kind == Kind::Digits && held.number == HUGE) =>
            {
                format!("{} = {number}", self.indexed_name(id))
            }
            (_, Origin::Read) if slot.keeps_text => {
                format!("{} = {}", self.indexed_name(id), quote(&self.state.texts[id]))
            }
            (_, Origin::Read | Origin::Measured(_, Measure::OnlyChars(_) | Measure::OneOf(_))) => {
                if held.span.end == 0 {
                    return self.indexed_name(id);
                }
                format!("{} = {}", self.indexed_name(id), quote(&self.text[held.span.clone()]))
            }
            _ if self.passes_back(id) > 0 => format!("{name} = {number} before"),
            _ => format!("{name} = {number}"),
        }
    }

    fn values_text(&self, slots: &[SlotId]) -> String {
        let mut values: Vec<String> = slots.iter().map(|&slot| self.value_text(slot)).collect();
        values.dedup();
        values.join(", ")
    }

    #[cold]
    pub(super) fn broken_rule(&self, id: StepId) -> Box<DataFault> {
        if let Action::Require(Expr::Slot(passes)) = self.schedule.steps[id].action
            && let Origin::Measured(text, Measure::OnlyChars(set)) =
                &self.model.slots[passes].origin
            && let Some(offset) = set.first_outsider(&self.text[self.last_token.clone()])
        {
            let start = self.last_token.start + offset;
            let outsider = first_chars(&self.text[start..], 1);
            let rule = self.rule_text(self.schedule.steps[id].rule);
            let message = format!(
                "expected {rule}, found {} in {}",
                quote(outsider),
                self.indexed_name(*text)
            );
            return self.fault(start..start + outsider.len(), message);
        }
        let is_so_far = |&input: &SlotId| {
            matches!(self.model.slots[self.model.source_of(input)].origin, Origin::SoFar(_))
        };
        let is_on_prefixes = self.schedule.steps[id].inputs.iter().any(is_so_far);
        self.broken_rule_because(id, if is_on_prefixes { " by here" } else { "" })
    }

    /// `reason` follows the values.
    #[cold]
    pub(super) fn broken_rule_because(&self, id: StepId, reason: &str) -> Box<DataFault> {
        let step = &self.schedule.steps[id];
        let message = format!(
            "expected {}, found {}{reason}",
            self.rule_text(step.rule),
            self.values_text(&step.inputs)
        );
        self.fault(self.last_token.clone(), message)
    }

    #[cold]
    pub(super) fn broken_ceiling(&self, id: StepId) -> Box<DataFault> {
        self.broken_rule_because(id, " by here")
    }

    #[cold]
    pub(super) fn broken_prefix(
        &self,
        id: StepId,
        text: SlotId,
        characters: usize,
        condition: &Expr,
        undefined: Option<Undefined>,
    ) -> Box<DataFault> {
        let message = format!(
            "expected {}, found {} by character {characters} of {}{}",
            self.rule_text(self.schedule.steps[id].rule),
            self.values_text(&condition.slots()),
            self.indexed_name(text),
            undefined.map_or(String::new(), |undefined| format!(", with which it {undefined}"))
        );
        self.fault(self.last_token.clone(), message)
    }

    #[cold]
    pub(super) fn broken_set(&self, set: usize, found: &str) -> Box<DataFault> {
        let message =
            format!("expected {}, found {found}", self.rule_text(self.schedule.sets[set].rule));
        self.fault(self.last_token.clone(), message)
    }

    #[cold]
    pub(super) fn undefined(&self, id: StepId, undefined: Undefined) -> Box<DataFault> {
        self.broken_rule_because(id, &format!(", with which it {undefined}"))
    }

    #[cold]
    pub(super) fn bad_count(
        &self,
        text: &str,
        count: &Expr,
        value: Result<i128, Undefined>,
    ) -> Box<DataFault> {
        let slots = count.slots();
        let trouble =
            value.map_or_else(|undefined| undefined.to_string(), |_| "is negative".into());
        let message = format!(
            "the count `{}` {trouble}, with {}",
            escape(text.as_bytes()),
            self.values_text(&slots)
        );
        // A name from the preamble has no place in a case's text.
        let spans =
            slots.iter().map(|&slot| self.state.span_of(slot)).filter(|span| !span.is_empty());
        let in_this_case =
            spans.filter(|span| span.start >= self.case_start).max_by_key(|span| span.start);
        self.fault(in_this_case.unwrap_or(self.offset..self.offset), message)
    }
}
