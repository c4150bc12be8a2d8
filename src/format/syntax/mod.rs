//! From a format's text to its layout and the terms of its rules.

mod layout;
mod names;
mod pasted;
mod pasted_symbols;
mod peek;
mod reader;
mod subscripts;
mod term;
mod term_parser;

pub use reader::Comments;
pub use term::{Form, Subscript, Term};

use super::fault::FormatFault;
use super::model::Model;
use pasted::PlainText;
use reader::Reader;

pub const MAX_FORMAT_BYTES: usize = 16 << 10;

/// What [`parse`] takes.
pub fn respell(source: &str, comments: Comments) -> Result<PlainText, FormatFault> {
    if source.len() > MAX_FORMAT_BYTES {
        let message = format!("a format may have at most {} KiB", MAX_FORMAT_BYTES >> 10);
        return Err(FormatFault::new(&(0..0), message));
    }
    PlainText::of(source, comments)
}

/// The model has no rules yet.
pub fn parse(text: &str, comments: Comments) -> Result<(Model, Vec<Term<'_>>), FormatFault> {
    let mut reader = Reader::new(text, comments);
    let model = layout::parse_layout(&mut reader)?;
    let mut rules = Vec::new();
    reader.take_keyword("where");
    loop {
        while reader.take_semicolon() {}
        if reader.rest().is_empty() {
            return Ok((model, rules));
        }
        rules.push(term_parser::parse_rule(&mut reader, &model)?);
        if !reader.take_semicolon() && !reader.rest().is_empty() {
            return Err(unended_rule(&reader));
        }
    }
}

fn unended_rule(reader: &Reader) -> FormatFault {
    let fault = reader.unexpected("an operator, or `;` before the next rule");
    let rest = reader.rest();
    let digits_next = rest.trim_start_matches('.').starts_with(|next: char| next.is_ascii_digit());
    if reader.peek_name() == Some("and") || rest.starts_with('&') {
        fault.hint("every rule must hold, so use `;` for `and`")
    } else if reader.follows_digit() && digits_next {
        fault.hint("write one number as `100000` or `100_000`, and put `;` between two rules")
    } else {
        fault
    }
}
