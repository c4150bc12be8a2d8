//! Carrying values from one pass to the next, and from one character to the next.

use super::checker::TextCheck;
use super::data_fault::Checked;
use super::observer::Observer;
use crate::format::model::{Expr, Measure, ScopeId, SlotId, StepId};

impl<O: Observer> TextCheck<'_, O> {
    /// At the end of a pass.
    pub(super) fn carry_forward(&mut self, id: ScopeId) -> Checked {
        for &(so_far, total) in &self.schedule.scopes[id].running_totals {
            self.settle(so_far, self.state.held[total].number)?;
        }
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
