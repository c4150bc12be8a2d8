//! A plain reader for formats, and random formats and damage, for holding the real reader to it.
//!
//! It shares the layout and the rule tree with the real reader, and nothing else. It reads a whole
//! text a byte at a time and keeps every value. Only then does it look at the rules, one by one.

#[cfg(test)]
pub mod damage;
mod derived;
#[cfg(test)]
pub mod formats;
mod history;
mod layout;
mod numerals;
mod rules;
#[cfg(test)]
pub mod samples;
mod sets;
mod tape;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

pub use layout::read;

use crate::base::{Diagnostic, line_and_column_after};

/// How much the reader demands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demands {
    RulesAndLayout,
    Rules,
    /// Only that the cases can be found.
    Cases,
}

/// Why a text was not read to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlainStop {
    Fault {
        offset: usize,
        case: Option<u64>,
    },
    /// Passes that read nothing go on for longer than this reader follows them.
    Undecided,
}

/// Where each case is in the text.
pub type PlainReading = Result<Vec<Range<usize>>, PlainStop>;

/// How the real reader's count of cases, or its fault, differs from `expected`, if it does.
pub fn disagreement(
    text: &[u8],
    expected: &PlainReading,
    found: Result<u64, &Diagnostic>,
) -> Option<String> {
    let expected = match expected {
        Err(PlainStop::Undecided) => return None,
        Err(PlainStop::Fault { offset, case }) => {
            Err((line_and_column_after(&text[..*offset]), *case))
        }
        Ok(cases) => Ok(cases.len() as u64),
    };
    let place = found.map_err(|fault| ((fault.line(), fault.column()), fault.case()));
    let message = found.err().map_or("", Diagnostic::message);
    (place != expected)
        .then(|| format!("the plain reader has {expected:?}, the real one {place:?} {message}"))
}

/// Whether the real reader might take the text for another encoding, or for a compressed file.
pub fn may_be_encoded(text: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let has_signature = text.starts_with(b"BZh") || text.starts_with(b"PK");
    !text.iter().take(8).all(is_plain) || has_signature || text.ends_with(b"\x1a")
}
