//! Copying an input's parts as text with LF line ends, for another program to read.

use std::ops::Range;

use super::batch::TextBatch;
use super::inspect::{CaseFinder, CaseSpan};
use crate::engine::{CaseTexts, Envelope};
use crate::format::check::CheckState;
use crate::format::model::{Ending, Head, Model};

/// `state` is that of a checker that has just read `preamble`.
pub fn envelope_of(model: &Model, preamble: &[u8], state: &CheckState) -> Envelope {
    let can_split = model.can_split() && !matches!(model.head, Head::Single);
    let mut envelope = Envelope { can_split, ..Envelope::default() };
    if let Head::Counted(count) = model.head {
        envelope.count =
            Some(append_lines_round(preamble, state.span_of(count), &mut envelope.head));
    } else {
        append_lines(preamble, &mut envelope.head);
    }
    if let Head::Until(ending) = &model.head {
        envelope.ending = (ending.text() + "\n").into_bytes();
        envelope.ending_is_optional = *ending == Ending::Blank;
    }
    envelope
}

impl CaseFinder<'_> {
    /// Copies the batch's cases, with LF line ends.
    pub fn texts(&mut self, batch: &TextBatch) -> CaseTexts {
        let envelope = batch.preamble.envelope.clone();
        let mut texts =
            CaseTexts { envelope, first_case: batch.first_case, ..CaseTexts::default() };
        texts.text.reserve(batch.text().len() + 1);
        let is_clean = memchr::memchr(b'\r', batch.text()).is_none();
        self.find(batch);
        let spans = &self.spans;
        let ends_line = |span: &CaseSpan| batch.text()[..span.text.end].ends_with(b"\n");
        if is_clean && self.own_numbers.is_empty() && spans.iter().all(ends_line) {
            texts.text.extend_from_slice(batch.text());
            texts.ends.extend(spans.iter().map(|span| span.text.end));
            return texts;
        }
        for (index, span) in spans.iter().enumerate() {
            let text = &batch.text()[span.text.clone()];
            match self.own_numbers.get(index).cloned() {
                Some(token) => {
                    texts.own_numbers.push(append_lines_round(text, token, &mut texts.text))
                }
                None => append_lines(text, &mut texts.text),
            }
            texts.ends.push(texts.text.len());
        }
        texts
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
fn append_lines_round(text: &[u8], token: Range<usize>, lines: &mut Vec<u8>) -> Range<usize> {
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
