//! The heading that comes along when a sample is pasted from a web page.

use std::io::{self, BufRead};

use memchr::{memchr2, memrchr2};

use super::before_ctrl_z;
use super::peekable::Lookahead;
use crate::base::{Cursor, Diagnostic, Place, escape};
use crate::simd::numbers::separator_len;

const MAX_LINES: usize = 10;
const MAX_LINE_BYTES: usize = 200;

/// Skips to the first thing that is not blank, a comment or a title line, and quotes the title.
pub fn skip(text: &mut Lookahead, cursor: &mut Cursor) -> io::Result<Option<Diagnostic>> {
    let mut lines = Vec::new();
    let mut first_line = None;
    let mut in_comment = false;
    loop {
        let ahead =
            text.peek(|ahead| first_char(before_ctrl_z(ahead)).is_some() || ahead.len() >= 4)?;
        let ahead = before_ctrl_z(ahead);
        let mut len = skippable(ahead, &mut in_comment);
        if len > 0 {
            *cursor = cursor.past(&ahead[..len]);
        } else if first_char(ahead).is_some_and(char::is_alphabetic) && lines.len() < MAX_LINES {
            let line_len = |ahead: &[u8]| memchr2(b'\n', b'\r', ahead);
            let ahead = before_ctrl_z(
                text.peek(|ahead| line_len(ahead).is_some() || ahead.len() > MAX_LINE_BYTES + 1)?,
            );
            len = line_len(ahead).unwrap_or(ahead.len());
            if len > MAX_LINE_BYTES {
                break;
            }
            first_line.get_or_insert(*cursor);
            lines.push(format!("`{}`", escape(&ahead[..len])));
            *cursor = cursor.past(&ahead[..len]);
        } else {
            break;
        }
        text.consume(len);
    }
    let message = format!("skipped as a title: {}", lines.join(", "));
    Ok(first_line.map(|cursor| Diagnostic::warning(Place::bare(cursor), message)))
}

fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The length of the separators and comments that `text` starts with. The first number's indent is
/// left, so that an excerpt can show its whole line.
fn skippable(text: &[u8], in_comment: &mut bool) -> usize {
    let mut len = 0;
    while let Some(&byte) = text.get(len) {
        *in_comment = byte == b'#' || *in_comment && !matches!(byte, b'\n' | b'\r');
        match separator_len(&text[len..]) {
            _ if *in_comment => len += 1,
            Some(separator) => len += separator,
            None if byte.is_ascii_digit() => {
                return memrchr2(b'\n', b'\r', &text[..len]).map_or(0, |end| end + 1);
            }
            None => break,
        }
    }
    len
}
