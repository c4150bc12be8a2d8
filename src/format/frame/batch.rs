//! A worker's unit of work: one part of the input, as text.

use std::sync::Arc;

use super::held::Excerpt;
use crate::engine::Batch;
use crate::format::check::CheckState;
use crate::format::line_reading::LineState;

/// The parts come in this order. The last three are faults, and no worker sees them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputPart {
    Preamble,
    Cases,
    /// Empty if the input has none. It comes once all the cases have been read.
    Ending,
    /// White space after all else, in any number of batches, and only if the plan asks for it.
    TrailingSpace,
    BrokenCase,
    BrokenEnding,
    TrailingData,
}

impl InputPart {
    pub(super) fn is_a_fault(self) -> bool {
        matches!(self, Self::BrokenCase | Self::BrokenEnding | Self::TrailingData)
    }
}

pub struct TextBatch {
    pub part: InputPart,
    pub excerpt: Excerpt,
    /// The state of the line that it starts in.
    pub(super) line: LineState,
    pub first_case: u64,
    pub cases: u64,
    pub preamble: Arc<SharedPreamble>,
    /// What a worker found, for the sink.
    pub findings: BatchFindings,
}

#[derive(Default)]
pub enum BatchFindings {
    #[default]
    None,
    /// The cases keep their rules, and add this much to each sum over the cases.
    Totals(Vec<i128>),
    #[cfg(feature = "cli")]
    Texts(crate::engine::CaseTexts),
}

/// What all the cases share.
pub struct SharedPreamble {
    pub excerpt: Excerpt,
    pub(super) state: CheckState,
    /// By slot, the values that decide where the cases are.
    pub counts: Vec<i128>,
    #[cfg(feature = "cli")]
    pub envelope: Arc<crate::engine::Envelope>,
}

impl TextBatch {
    pub fn text(&self) -> &[u8] {
        self.excerpt.text()
    }
}

impl Batch for TextBatch {
    fn first_case(&self) -> u64 {
        self.first_case
    }

    fn cases(&self) -> u64 {
        self.cases
    }

    fn weight(&self) -> usize {
        // The blocks, and the copy that joins them.
        let copies = if self.excerpt.is_in_pieces() { 2 } else { 1 };
        copies * self.excerpt.len() + size_of::<Self>()
    }
}
