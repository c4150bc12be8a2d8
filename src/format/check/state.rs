//! All that the checker knows of the input so far.

use std::ops::Range;

use super::members::SetMembers;
use crate::format::model::{Action, CASES, Model, SlotId, Values};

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
    pub fn new(model: &Model) -> Self {
        Self {
            held: vec![Held::default(); model.slots.len()],
            texts: vec![Vec::new(); model.slots.len()],
            passes: vec![Pass::default(); model.scopes.len()],
            records: vec![Recorded::default(); model.records.len()],
            sets: vec![SetMembers::default(); model.sets.len()],
        }
    }

    /// Where the slot's token is in the text that was checked last.
    pub fn span_of(&self, slot: SlotId) -> TextSpan {
        self.held[slot].span.clone()
    }

    /// Takes the sums over the cases so far, and starts them afresh.
    pub fn take_totals(&mut self, model: &Model) -> Vec<i128> {
        let totals = &model.scopes[CASES].totals;
        totals.iter().map(|&total| std::mem::take(&mut self.held[total].number)).collect()
    }

    /// Adds the sums of some more cases. False, with nothing added, if that would break a rule.
    pub fn add_totals(&mut self, model: &Model, more: &[i128]) -> bool {
        let totals = &model.scopes[CASES].totals;
        let before: Vec<i128> = totals.iter().map(|&total| self.held[total].number).collect();
        let mut fits = true;
        for (&total, &amount) in totals.iter().zip(more) {
            let (sum, overflowed) = self.held[total].number.overflowing_add(amount);
            self.held[total].number = sum;
            fits &= !overflowed;
        }
        for step in model.steps.iter().filter(|step| step.scope == CASES) {
            if let Action::Add { ceilings, .. } = &step.action {
                fits &=
                    ceilings.iter().all(|&ceiling| self.satisfies(&model.steps[ceiling].action));
            }
        }
        if !fits {
            for (&total, number) in totals.iter().zip(before) {
                self.held[total].number = number;
            }
        }
        fits
    }

    #[inline]
    pub(super) fn satisfies(&self, action: &Action) -> bool {
        matches!(action, Action::Require(condition) if condition.evaluate(self) == Ok(1))
    }
}
