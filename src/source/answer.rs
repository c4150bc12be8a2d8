//! Reading answers. Only words matter, so the text is turned into one canonical form, each word
//! followed by a single space, and two answers can then be compared as plain bytes.

use std::io::{self, Read};

use memchr::memchr;

use super::{before_ctrl_z, read_some};
use crate::base::text::quote;
use crate::simd::numbers::separator_len;
use crate::simd::text::is_space;

const READ_BYTES: usize = 64 << 10;
/// More than any word of a right answer that is looked at whole, and than a message quotes.
const PEEK_BYTES: usize = 128;

/// How an answer falls short.
#[derive(Debug, PartialEq)]
pub struct Mismatch {
    /// It is not even in the right form.
    pub is_malformed: bool,
    pub message: String,
}

impl Mismatch {
    pub fn wrong(message: String) -> Self {
        Self { is_malformed: false, message }
    }

    pub fn malformed(message: String) -> Self {
        Self { is_malformed: true, message }
    }

    /// `found` is `None` at the end of the answer.
    pub fn instead_of(expected: &str, found: Option<&[u8]>) -> Self {
        let found = found.map_or("the end of the file".into(), quote);
        Self::malformed(format!("expected {expected}, found {found}"))
    }
}

/// Whose text it is, which decides what counts as white space.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// ASCII white space only.
    Contestant,
    /// Also wide spaces and a final Ctrl-Z.
    Jury,
}

pub struct Words<'a> {
    reader: Box<dyn Read + Send + 'a>,
    author: Author,
    pub ignores_case: bool,
    /// Canonical text, of which the first `consumed` bytes are done with.
    text: Vec<u8>,
    consumed: usize,
    raw: Vec<u8>,
    /// Bytes at the start of `raw` whose meaning depends on what follows.
    undecided: usize,
    after_space: bool,
    at_end: bool,
    /// A failed read looks like the end of the text, and is kept here.
    pub failure: Option<io::Error>,
}

impl<'a> Words<'a> {
    pub fn new(reader: impl Read + Send + 'a, author: Author, ignores_case: bool) -> Self {
        Self {
            reader: Box::new(reader),
            author,
            ignores_case,
            text: Vec::new(),
            consumed: 0,
            raw: vec![0; READ_BYTES],
            undecided: 0,
            after_space: true,
            at_end: false,
            failure: None,
        }
    }

    pub fn failed(failure: io::Error) -> Self {
        Self { failure: Some(failure), ..Self::new(io::empty(), Author::Contestant, false) }
    }

    /// Canonical text ahead: at least `wanted` bytes, unless it ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> &[u8] {
        while self.text.len() - self.consumed < wanted && !self.at_end {
            self.refill();
        }
        &self.text[self.consumed..]
    }

    #[inline]
    pub fn consume(&mut self, len: usize) {
        self.consumed += len;
    }

    /// The rest of the current word, or as much of it as a message needs.
    pub fn peek(&mut self) -> Option<&[u8]> {
        let ahead = self.ahead(PEEK_BYTES);
        let ahead = &ahead[..ahead.len().min(PEEK_BYTES)];
        (!ahead.is_empty()).then(|| &ahead[..memchr(b' ', ahead).unwrap_or(ahead.len())])
    }

    /// Consumes the next word if it is `word`.
    pub fn take(&mut self, word: &str) -> bool {
        let ignores_case = self.ignores_case;
        let matches = self.peek().is_some_and(|next| {
            next == word.as_bytes() || ignores_case && next.eq_ignore_ascii_case(word.as_bytes())
        });
        if matches {
            self.consume(word.len() + 1);
        }
        matches
    }

    /// Consumes an integer in `range`, which `name` describes.
    pub fn integer(
        &mut self,
        name: &str,
        range: std::ops::RangeInclusive<i64>,
    ) -> Result<i64, Mismatch> {
        let word = self.peek();
        let Some(digits) = word.filter(|word| is_integer(word)) else {
            return Err(Mismatch::instead_of(name, word));
        };
        let value = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        let Some(value) = value.filter(|value| range.contains(value)) else {
            let (low, high) = range.into_inner();
            return Err(Mismatch::wrong(format!(
                "expected {name} from {low} to {high}, found {}",
                quote(digits)
            )));
        };
        let len = digits.len();
        self.consume(len + 1);
        Ok(value)
    }

    pub fn expect_end(&mut self) -> Result<(), Mismatch> {
        self.peek()
            .map_or(Ok(()), |word| Err(Mismatch::instead_of("the end of the file", Some(word))))
    }

    /// Consumes as much of the canonical text `expected` as comes next, and says how much that was.
    pub fn take_prefix(&mut self, expected: &[u8]) -> usize {
        let ignores_case = self.ignores_case;
        let mut matched = 0;
        while matched < expected.len() {
            let rest = &expected[matched..];
            let ahead = self.ahead(1);
            let len = rest.len().min(ahead.len());
            let same = common_prefix_len(rest, ahead, ignores_case);
            self.consume(same);
            matched += same;
            if same < len || len == 0 {
                break;
            }
        }
        matched
    }

    /// The word that `start`, which has been consumed, begins.
    pub fn word_starting(&mut self, start: &[u8]) -> Option<Vec<u8>> {
        self.peek().map(|rest| [start, rest].concat())
    }

    fn refill(&mut self) {
        self.text.drain(..std::mem::take(&mut self.consumed));
        let read =
            read_some(&mut self.reader, &mut self.raw[self.undecided..]).unwrap_or_else(|error| {
                self.failure = Some(error);
                0
            });
        self.at_end = read == 0;
        let filled = self.undecided + read;
        let decided = match self.author {
            Author::Contestant => filled,
            Author::Jury => blank_wide_spaces(&mut self.raw[..filled], self.at_end),
        };
        append_canonical(&self.raw[..decided], &mut self.after_space, &mut self.text);
        self.raw.copy_within(decided..filled, 0);
        self.undecided = filled - decided;
        if self.at_end {
            append_canonical(b" ", &mut self.after_space, &mut self.text);
        }
    }
}

/// In the one way that judges accept: no plus sign, no leading zero, no `-0`.
pub fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    word == b"0"
        || matches!(digits, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
}

/// How many bytes at the start of two texts are the same.
#[inline]
pub fn common_prefix_len(left: &[u8], right: &[u8], ignores_case: bool) -> usize {
    let len = left.len().min(right.len());
    if left[..len] == right[..len] {
        return len;
    }
    let differs = |(a, b): (&u8, &u8)| a != b && !(ignores_case && a.eq_ignore_ascii_case(b));
    left.iter().zip(right).position(differs).unwrap_or(len)
}

/// The length of the space from beyond ASCII that `text` starts with, if it does.
pub fn wide_space_len(text: &[u8]) -> Option<usize> {
    separator_len(text).filter(|&len| len > 1)
}

/// Appends `raw` with each run of ASCII white space made one space.
pub fn append_canonical(raw: &[u8], after_space: &mut bool, text: &mut Vec<u8>) {
    let start = text.len();
    text.extend(raw.iter().map(|&byte| if is_space(byte) { b' ' } else { byte }));
    let added = &mut text[start..];
    let Some((&first, &last)) = added.first().zip(added.last()) else { return };
    let has_run = added
        .iter()
        .zip(&added[1..])
        .fold(false, |found, (&a, &b)| found | (a == b' ') & (b == b' '));
    if has_run || *after_space && first == b' ' {
        let mut kept = 0;
        let mut follows_space = *after_space;
        for at in 0..added.len() {
            let byte = added[at];
            added[kept] = byte;
            kept += usize::from(!(follows_space & (byte == b' ')));
            follows_space = byte == b' ';
        }
        text.truncate(start + kept);
    }
    *after_space = last == b' ';
}

/// Overwrites a jury's extra kinds of white space, and gives the length that more text cannot change.
fn blank_wide_spaces(raw: &mut [u8], at_end: bool) -> usize {
    if !raw.is_ascii() {
        for at in 0..raw.len() {
            if let Some(len) = wide_space_len(&raw[at..]) {
                raw[at..at + len].fill(b' ');
            }
        }
    }
    match *raw {
        [.., 0xc0..=0xff] if !at_end => raw.len() - 1,
        [.., 0xe0..=0xff, 0x80..=0xbf] if !at_end => raw.len() - 2,
        _ => before_ctrl_z(raw).len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn canonical_text_is_the_split_text_for_any_reads() {
        let parts =
            ["YES", "12", "é", " ", "\n", "\r\n", "\t\x0b\x0c", "\u{a0}", "\u{3000}", ",", "\0"];
        for seed in 0..2000 {
            let random = &mut Random::new(seed, 0);
            let text: String =
                (0..random.below(30)).map(|_| parts[random.below(parts.len())]).collect();
            let author = if random.coin() { Author::Jury } else { Author::Contestant };
            let is_space = |c: char| c.is_whitespace() && (c.is_ascii() || author == Author::Jury);
            let expected: String = text
                .split(is_space)
                .filter(|word| !word.is_empty())
                .flat_map(|word| [word, " "])
                .collect();
            let (first, second) = text.as_bytes().split_at(random.below(text.len() + 1));
            let mut words = Words::new(first.chain(second), author, false);
            assert_eq!(words.ahead(usize::MAX), expected.as_bytes(), "{text:?}");
        }
    }
}
