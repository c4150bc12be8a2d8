//! Turning conditions into expressions that are 0 or 1.

use super::scaled::aligned;
use super::scoping::{Refusal, RuleBuilder};
use super::usage::misused;
use super::values::char_set;
use crate::format::fault::FormatFault;
use crate::format::model::{Comparison, Expr, Kind, Measure, Operator, SlotId, TextOrder};
use crate::format::syntax::{Form, Term};

impl RuleBuilder<'_, '_> {
    pub fn condition(&mut self, term: &Term) -> Result<Expr, Refusal> {
        let mut parts = Vec::new();
        match &term.form {
            Form::Or(alternatives) => {
                let alternatives =
                    alternatives.iter().map(|alternative| self.condition(alternative));
                return Ok(Expr::Any(alternatives.collect::<Result<_, _>>()?));
            }
            Form::Chain(links, comparisons) => {
                for (pair, comparison) in links.windows(2).zip(comparisons) {
                    for left in &pair[0] {
                        for right in &pair[1] {
                            parts.push(self.comparison(left, *comparison, right)?);
                        }
                    }
                }
            }
            Form::Call(function @ ("chars" | "in"), arguments) => {
                parts.push(self.membership(function, arguments, term)?)
            }
            Form::Call("prime", arguments) if arguments.len() == 1 => {
                parts.push(Expr::Prime(Box::new(self.integer(&arguments[0])?)))
            }
            Form::Call(function, _) => return Err(misused(function, term).into()),
            _ => {
                let fault =
                    FormatFault::new(&term.span, "expected a condition, found only a value");
                return Err(fault.hint("compare it with something, as in `1 <= n <= 100`").into());
            }
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expr::All(parts) })
    }

    fn membership(
        &mut self,
        function: &str,
        arguments: &[Term],
        call: &Term,
    ) -> Result<Expr, Refusal> {
        let [subject, members @ ..] = arguments else { return Err(misused(function, call).into()) };
        let quoted = |member: &Term| {
            if let Form::Quoted(word) = member.form { Some(word.to_owned()) } else { None }
        };
        let words: Option<Vec<String>> = members.iter().map(quoted).collect();
        match (function, self.slot_named(subject), members, words) {
            (_, _, [], _) => Err(misused(function, call).into()),
            ("chars", Some(text), [set], _) => {
                Ok(Expr::Slot(self.measure(text, Measure::OnlyChars(char_set(set)?), call)))
            }
            ("in", Some(text), _, Some(words)) => {
                Ok(Expr::Slot(self.measure(text, Measure::OneOf(words), call)))
            }
            ("in", ..) => {
                let equalities = members
                    .iter()
                    .map(|member| self.comparison(subject, Comparison::Equal, member));
                Ok(Expr::Any(equalities.collect::<Result<_, _>>()?))
            }
            _ => Err(misused(function, call).into()),
        }
    }

    pub fn comparison(
        &mut self,
        left: &Term,
        comparison: Comparison,
        right: &Term,
    ) -> Result<Expr, Refusal> {
        let span = left.span.start..right.span.end;
        if let Some((left_slot, right_slot)) = self.slot_named(left).zip(self.slot_named(right))
            && self.kind_of(left) == self.kind_of(right)
            && let Some(order) = self.compare_as_text(left_slot)
        {
            self.compare_as_text(right_slot);
            return Ok(Expr::CompareTexts(comparison, order, left_slot, right_slot));
        }
        for (name, word) in [(left, right), (right, left)] {
            if let (Some(Kind::Text), Some(text), Form::Quoted(word)) =
                (self.kind_of(name), self.slot_named(name), &word.form)
                && matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            {
                let is_word =
                    Expr::Slot(self.measure(text, Measure::OneOf(vec![(*word).into()]), name));
                return Ok(Expr::compare(comparison, is_word, Expr::Constant(1)));
            }
        }
        let quotient = [left, right]
            .into_iter()
            .find(|side| matches!(side.form, Form::Binary(Operator::Divide, ..)));
        let left_value = self.number(left)?;
        let right_value = self.number(right)?;
        self.require_clear_limit((left, &left_value), (right, &right_value))?;
        self.require_clear_limit((right, &right_value), (left, &left_value))?;
        let (left, right, places) = aligned(left_value, right_value, &span)?;
        if let Some(quotient) = quotient.filter(|_| places > 0) {
            let fault = FormatFault::new(
                &quotient.span,
                "this rounds down, yet it is compared with a decimal",
            );
            return Err(fault.hint("write `x <= 0.5`, or `2*x <= n`").into());
        }
        // Even a number that is too long to hold is known to be the greater.
        let side = |expr| {
            Box::new(if let Expr::UnlessHuge(slot) = expr { Expr::Slot(slot) } else { expr })
        };
        Ok(Expr::Compare(comparison, side(left), side(right)))
    }

    /// If the slot has no numeric value to compare, makes it keep its text and says how to order that.
    pub fn compare_as_text(&mut self, slot: SlotId) -> Option<TextOrder> {
        let order = match self.model.slots[slot].kind {
            Kind::Text => TextOrder::Bytes,
            Kind::Any | Kind::Digits => TextOrder::Numbers,
            Kind::Integer | Kind::Decimal(_) => return None,
        };
        self.model.slots[slot].keeps_text = true;
        if let Some(source) = self.model.slots[slot].origin.copied() {
            self.compare_as_text(source);
        }
        Some(order)
    }
}
