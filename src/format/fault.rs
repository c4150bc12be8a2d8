//! A fault in a format's own text.

use std::ops::Range;

use crate::base::{Cursor, Diagnostic, Place};

/// Byte offsets in the format's text.
pub type Span = Range<usize>;

#[derive(Debug)]
pub struct FormatFault {
    span: Span,
    message: String,
    hint: Option<String>,
}

impl FormatFault {
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into(), hint: None }
    }

    /// Says how to write it.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn moved(self, to: impl FnOnce(Span) -> Span) -> Self {
        Self { span: to(self.span), ..self }
    }

    pub fn into_diagnostic(self, source: &str) -> Diagnostic {
        let text = source.as_bytes();
        let cursor = Cursor::default().past(&text[..self.span.start]);
        let first_line = text[self.span.clone()].split(|byte| b"\r\n".contains(byte)).next();
        let marked = self.span.start..self.span.start + first_line.unwrap_or_default().len();
        let mut diagnostic =
            Diagnostic::error(Place::new(cursor, text, marked), None, self.message);
        diagnostic.add_hint(self.hint);
        diagnostic
    }
}
