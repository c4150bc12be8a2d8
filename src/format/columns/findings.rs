//! What a column checker notes when it surveys an input, and does not judge it.

use super::table::{ABSENT, Columns};
use crate::base::Extremes;
use crate::format::model::{RuleId, SlotId};
use crate::simd::text::vectorised;

#[derive(Clone)]
pub struct Findings {
    /// By slot, and scaled as its values are.
    pub extremes: Vec<Extremes<i64>>,
    /// The rules that may be broken. All others hold.
    pub doubted: Vec<RuleId>,
    /// The token at which the survey ended, if that was no number of the kind that its slot holds.
    pub odd_token: Option<(SlotId, Vec<u8>)>,
}

impl Findings {
    pub(super) fn new(slots: usize) -> Self {
        Self { extremes: vec![Extremes::default(); slots], doubted: Vec::new(), odd_token: None }
    }

    pub(super) fn add_values(&mut self, columns: &Columns) {
        for (slot, seen) in self.extremes.iter_mut().enumerate() {
            let widen = |(least, greatest): (i64, i64), &value: &i64| {
                (least.min(if value == ABSENT { i64::MAX } else { value }), greatest.max(value))
            };
            let (least, greatest) = vectorised(
                columns.kernel,
                #[inline(always)]
                || columns.values[SlotId::at(slot)].iter().fold((seen.least, seen.greatest), widen),
            );
            *seen = Extremes { least, greatest };
        }
    }
}
