//! Looking ahead in a layout. A name's scope must be known when it is read, but what makes it a
//! repeat or a case comes later in the text.

use super::reader::Reader;

/// Whether `cases` or `t cases` comes next.
pub fn is_at_head(reader: &Reader) -> bool {
    let mut ahead = reader.clone();
    match ahead.take_name() {
        Some("cases") => true,
        Some(_) => ahead.peek_name() == Some("cases"),
        None => false,
    }
}

pub fn has_head(reader: &Reader) -> bool {
    let mut ahead = reader.clone();
    while !ahead.rest().is_empty() && ahead.peek_name() != Some("where") {
        if ahead.peek_name() == Some("cases") {
            return true;
        }
        skip_symbol(&mut ahead);
    }
    false
}

/// Whether a count or an ending follows the group that starts here.
pub fn group_repeats(reader: &Reader) -> bool {
    let mut ahead = reader.clone();
    let mut depth = 0;
    while !ahead.rest().is_empty() {
        if ahead.take("(") {
            depth += 1;
        } else if ahead.take(")") {
            depth -= 1;
            if depth == 0 {
                break;
            }
        } else {
            skip_symbol(&mut ahead);
        }
    }
    ahead.rest().starts_with('[') || ahead.peek_name() == Some("until")
}

/// An ending goes with its `until`, since it may hold anything.
fn skip_symbol(reader: &mut Reader) {
    if reader.take_keyword("until") {
        while reader.take_ending_word(true).is_ok_and(|word| word.is_some()) {}
    } else if !reader.take_quoted().is_ok_and(|quoted| quoted.is_some()) {
        reader.advance(reader.next_span().len());
    }
}
