//! Checking many words at once, where the rules speak only of their characters and lengths.
//!
//! Like the bulk path for integers, it only accepts. The plain walk takes over at any doubt.

use super::bulk_plan::WordPlan;
use super::checker::{Mode, TextCheck};
use super::data_fault::Checked;
use super::observer::Observer;
use crate::format::line_reading::LineState;
use crate::format::model::ScopeId;
use crate::simd::text::{WordShape, skip_words};

impl<O: Observer> TextCheck<'_, O> {
    /// Takes up to `most` passes, and says how many.
    pub(super) fn words_in_bulk(
        &mut self,
        scope: ScopeId,
        plan: &WordPlan,
        most: u64,
    ) -> Checked<u64> {
        let lengths = self.range_within(&plan.length_limits, 0, u32::MAX.into());
        let (Some((shortest, longest)), Some(start)) = (lengths, self.start_of_next_token()) else {
            return Ok(0);
        };
        let separator = if plan.ends_line { b'\n' } else { b' ' };
        let shape = WordShape {
            chars: plan.chars,
            lengths: shortest as usize..=longest as usize,
            separator: (self.mode == Mode::Strict).then_some(separator),
        };
        let (passes, last) = skip_words(self.kernel, self.text, start, &shape, most);
        if passes > 0 {
            self.state.passes[scope].number += passes;
            self.offset = last.end;
            self.last_token = last;
            self.last_name = Some(plan.slot);
            self.line = LineState::Open;
            if plan.ends_line {
                self.end_line()?;
            }
        }
        Ok(passes)
    }
}
