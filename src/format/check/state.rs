//! All that the checker knows of the input so far.

use std::ops::Range;

use super::members::SetMembers;
use super::schedule::{Action, Schedule};
use crate::format::model::{Model, SlotId, StepId, Values};

/// Offsets in the text being checked.
pub type TextSpan = Range<usize>;

#[derive(Clone, Default)]
pub struct Held {
    pub number: i128,
    pub is_read: bool,
    /// Empty if it is not in the current text.
    pub span: TextSpan,
}

#[derive(Clone, Copy, Default)]
pub struct Pass {
    /// Counted from 1.
    pub number: u64,
    /// How many there are, if that is known.
    pub of: Option<u64>,
    /// For `a[r][c]`: `c`.
    pub columns: Option<u64>,
}

#[derive(Clone, Default)]
pub struct Recorded {
    pub packed: Vec<u8>,
    pub read_offset: usize,
}

#[derive(Clone)]
pub struct CheckState {
    /// By slot.
    pub(super) held: Vec<Held>,
    pub(super) texts: Vec<Vec<u8>>,
    /// For an element: its pass has come, though its repeat may not be over.
    pub(super) is_found: Vec<bool>,
    /// By scope.
    pub(super) passes: Vec<Pass>,
    pub(super) records: Vec<Recorded>,
    pub(super) sets: Vec<SetMembers>,
}

impl Values for CheckState {
    #[inline]
    fn number(&self, slot: SlotId) -> i128 {
        self.held[slot].number
    }

    fn text(&self, slot: SlotId) -> &[u8] {
        &self.texts[slot]
    }
}

impl CheckState {
    pub(super) fn new(model: &Model, schedule: &Schedule) -> Self {
        Self {
            held: vec![Held::default(); model.slots.len()],
            texts: vec![Vec::new(); model.slots.len()],
            is_found: vec![false; model.slots.len()],
            passes: vec![Pass::default(); model.scopes.len()],
            records: vec![Recorded::default(); model.recalls.len()],
            sets: vec![SetMembers::default(); schedule.sets.len()],
        }
    }

    /// Where the slot's token is in the text that was checked last.
    pub fn span_of(&self, slot: SlotId) -> TextSpan {
        self.held[slot].span.clone()
    }

    /// Adds each amount to its total. False, with nothing added, if that would break a rule.
    pub(super) fn add_to_totals(
        &mut self,
        schedule: &Schedule,
        additions: impl Iterator<Item = (SlotId, i128)>,
    ) -> bool {
        let mut before = Vec::new();
        let mut fits = true;
        for (total, amount) in additions {
            before.push((total, self.held[total].number));
            let (sum, overflowed) = self.held[total].number.overflowing_add(amount);
            self.held[total].number = sum;
            fits &= !overflowed && self.broken_ceiling(schedule, total).is_none();
        }
        if !fits {
            for (total, number) in before {
                self.held[total].number = number;
            }
        }
        fits
    }

    /// The first ceiling that the total has passed.
    #[inline]
    pub(super) fn broken_ceiling(&self, schedule: &Schedule, total: SlotId) -> Option<StepId> {
        schedule.slots[total].ceilings.iter().copied().find(|&ceiling| {
            let action = &schedule.steps[ceiling].action;
            !matches!(action, Action::Require(condition) if condition.evaluate(self) == Ok(1))
        })
    }
}
