//! A worker's unit of work: one part of the input, as text.

use std::ops::Range;
use std::sync::Arc;

use super::held::Excerpt;
use crate::engine::{Batch, CaseTexts, Envelope};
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
    Texts(CaseTexts),
}

/// What all the cases share.
pub struct SharedPreamble {
    pub excerpt: Excerpt,
    pub(super) state: CheckState,
    pub(super) counts: Vec<i128>,
    /// How many cases it says there are.
    pub promised: Option<u64>,
    pub envelope: Arc<Envelope>,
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

/// Appends `text` with LF for each CRLF and CR, and makes sure that its last line ends.
pub fn append_lines(text: &[u8], lines: &mut Vec<u8>) {
    append_with_lf(text, lines);
    if text.last().is_some_and(|last| !b"\r\n".contains(last)) {
        lines.push(b'\n');
    }
}

/// The same, and gives where the token at `token` now is, counted from the start of what was added.
pub fn append_lines_round(text: &[u8], token: Range<usize>, lines: &mut Vec<u8>) -> Range<usize> {
    let start = lines.len();
    append_with_lf(&text[..token.start], lines);
    let token_start = lines.len() - start;
    append_lines(&text[token.start..], lines);
    token_start..token_start + token.len()
}

fn append_with_lf(text: &[u8], lines: &mut Vec<u8>) {
    let mut start = 0;
    for cr in memchr::memchr_iter(b'\r', text) {
        lines.extend_from_slice(&text[start..cr]);
        if text.get(cr + 1) != Some(&b'\n') {
            lines.push(b'\n');
        }
        start = cr + 1;
    }
    lines.extend_from_slice(&text[start..]);
}
