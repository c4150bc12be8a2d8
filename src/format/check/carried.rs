//! Carrying values from one pass to the next, and from one character to the next.

use super::checker::TextCheck;
use super::data_fault::Checked;
use super::observer::Observer;
use crate::format::model::{CASES, Element, ElementPlace, Expr, Measure, ScopeId, SlotId, StepId};

impl<O: Observer> TextCheck<'_, O> {
    /// At the start of a pass, while the values of the last are still held.
    #[inline]
    pub(super) fn keep_previous_values(&mut self, id: ScopeId) {
        for &(previous, source) in &self.schedule.scopes[id].previous_values {
            self.copy_value(source, previous);
            self.state.held[previous].is_read &= self.state.passes[id].number > 1;
        }
    }

    fn copy_value(&mut self, source: SlotId, copy: SlotId) {
        self.state.held[copy] = self.state.held[source].clone();
        if self.model.slots[copy].keeps_text {
            let mut text = std::mem::take(&mut self.state.texts[copy]);
            text.clone_from(&self.state.texts[source]);
            self.state.texts[copy] = text;
        }
    }

    /// At the end of a pass.
    #[inline]
    pub(super) fn carry_forward(&mut self, id: ScopeId) -> Checked {
        for Element { slot, source, place } in &self.schedule.scopes[id].elements {
            let is_here = match place {
                ElementPlace::Numbered(number) => {
                    number.evaluate(&*self.state) == Ok(self.state.passes[id].number.into())
                }
                ElementPlace::Last => true,
            };
            if is_here && self.state.held[*source].is_read {
                self.copy_value(*source, *slot);
                self.state.held[*slot].is_read = false;
                self.state.is_found[*slot] = true;
            }
        }
        for &(so_far, total) in &self.schedule.scopes[id].running_totals {
            self.settle(so_far, self.state.held[total].number)?;
        }
        Ok(())
    }

    /// At the end of `repeat`. A fault belongs where the element stands, if that is in this text.
    pub(super) fn settle_element(&mut self, element: SlotId, repeat: ScopeId) -> Checked {
        if !self.state.is_found[element] {
            return Ok(());
        }
        let last_token = self.last_token.clone();
        if repeat != CASES {
            self.last_token = self.state.span_of(element);
        }
        self.settle(element, self.state.held[element].number)?;
        self.last_token = last_token;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn require_of_prefixes(
        &mut self,
        text: SlotId,
        counters: &[(SlotId, Measure)],
        condition: &Expr,
        step: StepId,
    ) -> Checked {
        for (counter, _) in counters {
            self.state.held[*counter].number = 0;
        }
        let mut offset = self.state.held[text].span.start;
        for (index, (character, len)) in
            characters_of(&self.text[self.state.span_of(text)]).enumerate()
        {
            for (counter, measure) in counters {
                self.state.held[*counter].number += i128::from(measure.counts(character));
            }
            let outcome = condition.evaluate(&*self.state);
            if outcome != Ok(1) {
                self.last_token = offset..offset + len;
                return Err(self.broken_prefix(step, text, index + 1, condition, outcome.err()));
            }
            offset += len;
        }
        Ok(())
    }
}

/// Each with its length in bytes. A byte of broken UTF-8 is one character, as it is to `len`.
fn characters_of(text: &[u8]) -> impl Iterator<Item = (char, usize)> {
    text.utf8_chunks().flat_map(|chunk| {
        let whole = chunk.valid().chars().map(|character| (character, character.len_utf8()));
        whole.chain(chunk.invalid().iter().map(|_| (char::REPLACEMENT_CHARACTER, 1)))
    })
}
