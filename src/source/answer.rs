//! Reading an answer to a built-in problem word by word, and saying how it falls short.

use std::io::{self, Read};

use memchr::memchr;

use super::token_text::{Spacing, TokenText};
use crate::base::quote;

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
    pub text: TokenText<'a>,
    pub ignores_case: bool,
}

impl<'a> Words<'a> {
    pub fn new(
        opened: io::Result<impl Read + Send + 'a>,
        author: Author,
        ignores_case: bool,
    ) -> Self {
        let spacing = if author == Author::Jury { Spacing::Lenient } else { Spacing::Any };
        Self { text: TokenText::new(opened, spacing), ignores_case }
    }

    /// Some of the text ahead, with one space after each word. It is empty only at the end.
    #[inline]
    pub fn ahead(&mut self) -> &[u8] {
        self.text.fill();
        self.text.rest()
    }

    #[inline]
    pub fn consume(&mut self, len: usize) {
        self.text.consume(len);
    }

    /// The rest of the current word, or as much of it as a message needs.
    pub fn peek(&mut self) -> Option<&[u8]> {
        let ahead = self.ahead();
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
            let ahead = self.ahead();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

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
            let mut words = Words::new(Ok(first.chain(second)), author, false);
            assert_eq!(words.take_prefix(expected.as_bytes()), expected.len(), "{text:?}");
            assert_eq!(words.peek(), None, "{text:?}");
        }
    }
}
