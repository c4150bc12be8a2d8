//! From a format's text to its layout and the terms of its rules.

mod layout;
mod names;
mod peek;
mod reader;
mod subscripts;
mod term;
mod term_parser;

pub use reader::Comments;
pub use term::{Form, Subscript, Term};

use super::fault::FormatFault;
use super::model::Model;
use reader::Reader;

pub const MAX_FORMAT_BYTES: usize = 16 << 10;

/// The model has no rules yet.
pub fn parse(text: &str, comments: Comments) -> Result<(Model, Vec<Term<'_>>), FormatFault> {
    if text.len() > MAX_FORMAT_BYTES {
        let message = format!("a format may have at most {} KiB", MAX_FORMAT_BYTES >> 10);
        return Err(FormatFault::new(&(0..0), message));
    }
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
            let fault = reader.unexpected("an operator, or `;` before the next rule");
            let is_and = reader.peek_name() == Some("and") || reader.rest().starts_with('&');
            return Err(if is_and {
                fault.hint("every rule must hold, so use `;` for `and`")
            } else {
                fault
            });
        }
    }
}
