//! A fault in the data, before its line and column are known.

use super::state::TextSpan;
use crate::base::{Cursor, Diagnostic, Place};

/// More than an excerpt shows on either side.
const CONTEXT_BYTES: usize = 256;

pub type Checked<T = ()> = Result<T, Box<DataFault>>;

#[derive(Debug)]
pub struct DataFault {
    pub(super) span: TextSpan,
    pub(super) case: Option<u64>,
    pub(super) message: String,
    pub(super) first_seen: Option<TextSpan>,
    pub(super) hints: Vec<String>,
}

impl DataFault {
    pub fn new(span: TextSpan, case: Option<u64>, message: String) -> Box<Self> {
        Box::new(Self { span, case, message, first_seen: None, hints: Vec::new() })
    }

    pub(super) fn with_hint(mut self: Box<Self>, hint: impl Into<Option<String>>) -> Box<Self> {
        self.hints.extend(hint.into());
        self
    }

    /// `before` is some text that comes just before the checked `text`, and starts at `start`.
    pub fn locate(self, start: Cursor, before: &[u8], text: &[u8]) -> Diagnostic {
        let place = |span: TextSpan| {
            let cursor = start.past(before).past(&text[..span.start]);
            let own_lead = &text[span.start.saturating_sub(CONTEXT_BYTES)..span.start];
            let earlier_lead =
                &before[before.len().saturating_sub(CONTEXT_BYTES - own_lead.len())..];
            let rest = &text[span.start..text.len().min(span.start + 2 * CONTEXT_BYTES)];
            let lead = earlier_lead.len() + own_lead.len();
            Place::new(
                cursor,
                &[earlier_lead, own_lead, rest].concat(),
                lead..lead + span.len().min(CONTEXT_BYTES),
            )
        };
        let mut diagnostic = Diagnostic::error(place(self.span), self.case, self.message);
        if let Some(first) = self.first_seen {
            diagnostic.set_first_seen(place(first));
        }
        for hint in self.hints {
            diagnostic.add_hint(Some(hint));
        }
        diagnostic
    }
}
