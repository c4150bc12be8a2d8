//! From a format's text to its layout and the terms of its rules.

mod groups;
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
use groups::{WrittenGroup, take_heading};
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

pub struct WrittenFormat<'a> {
    /// It has no rules yet.
    pub layout: Model,
    pub rules: Vec<Term<'a>>,
    pub groups: Vec<WrittenGroup<'a>>,
}

pub fn parse(text: &str, comments: Comments) -> Result<WrittenFormat<'_>, FormatFault> {
    let mut reader = Reader::new(text, comments);
    let layout = layout::parse_layout(&mut reader)?;
    let mut rules = Vec::new();
    let mut groups = Vec::new();
    reader.take_keyword("where");
    loop {
        while reader.take_semicolon() {}
        if reader.rest().is_empty() {
            return Ok(WrittenFormat { layout, rules, groups });
        } else if let Some(group) = take_heading(&mut reader, &layout, &groups)? {
            groups.push(group);
            continue;
        }
        let rule = term_parser::parse_rule(&mut reader, &layout)?;
        groups.last_mut().map_or(&mut rules, |group| &mut group.rules).push(rule);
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
