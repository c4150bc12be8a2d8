//! The syntax, a byte at a time: the kernels' plain twin, and the path for all that they decline.

use std::ops::Range;

use super::tokens::{BlockTokens, MINUS, PLUS};

pub const MAX_TOKEN_BYTES: usize = 64;

/// No problem takes larger numbers, which leaves room above for the signs.
pub const MAX_NUMBER: u64 = 4_000_000_000;

const WIDE_SPACES: [&str; 6] =
    ["\u{a0}", "\u{3000}", "\u{202f}", "\u{2007}", "\u{2009}", "\u{2003}"];
const PASTED_MINUSES: [&str; 2] = ["\u{2212}", "\u{2013}"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Syntax {
    /// `+` and `-` are tokens.
    pub signs: bool,
    /// Exactly one space or LF follows each token, and [`BlockTokens`] records which.
    pub strict: bool,
}

/// Text that is no token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Junk {
    pub kind: JunkKind,
    pub start: usize,
    pub len: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JunkKind {
    NotANumber,
    TooLong,
    TooLarge,
    /// Strict only.
    LeadingZero,
    /// Strict only: a separator or comment where a token should start.
    ExtraSeparator,
    /// Strict only: neither a space nor an LF follows the last token.
    WrongSeparator,
}

/// The length of the separator that `text` starts with.
#[inline]
pub fn separator_len(text: &[u8]) -> Option<usize> {
    match text.first()? {
        b' ' | b'\t'..=b'\r' | b',' | b';' => Some(1),
        0x80.. => prefix_len(text, &WIDE_SPACES),
        _ => None,
    }
}

/// The value of a word that is not empty and holds no separator.
pub fn number_in(word: &[u8]) -> Result<u32, Junk> {
    Lexer::new(word, Syntax::default(), false).token()
}

fn prefix_len(text: &[u8], choices: &[&str]) -> Option<usize> {
    let found = choices.iter().find(|choice| text.starts_with(choice.as_bytes()));
    found.map(|choice| choice.len())
}

pub struct Lexer<'a> {
    text: &'a [u8],
    offset: usize,
    syntax: Syntax,
    in_comment: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], syntax: Syntax, in_comment: bool) -> Self {
        Self { text, offset: 0, syntax, in_comment }
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn in_comment(&self) -> bool {
        self.in_comment
    }

    pub(super) fn skip(&mut self, bytes: usize) {
        self.offset += bytes;
    }

    /// Where each token lies, up to the first junk. Strict text is a subset of lenient text, so
    /// lenient reading finds the tokens of either.
    pub fn spans(mut self) -> impl Iterator<Item = Range<usize>> + 'a {
        self.syntax.strict = false;
        std::iter::from_fn(move || {
            self.skip_separators();
            let start = self.offset;
            (start < self.text.len() && self.token().is_ok()).then_some(start..self.offset)
        })
    }

    /// Reads whole tokens until the offset reaches `until` or the end of the text.
    pub(super) fn read_until(
        &mut self,
        until: usize,
        tokens: &mut BlockTokens,
    ) -> Result<(), Junk> {
        let until = until.min(self.text.len());
        if self.syntax.strict {
            while self.offset < until {
                self.strict_token(tokens)?;
            }
        } else {
            self.skip_separators();
            while self.offset < until {
                tokens.push(self.token()?);
                self.skip_separators();
            }
        }
        Ok(())
    }

    #[inline]
    fn skip_separators(&mut self) {
        loop {
            let rest = &self.text[self.offset..];
            if self.in_comment || rest.first() == Some(&b'#') {
                let end = memchr::memchr2(b'\n', b'\r', rest);
                self.offset += end.unwrap_or(rest.len());
                self.in_comment = end.is_none();
                if self.in_comment {
                    return;
                }
            } else if let Some(len) = separator_len(rest) {
                self.offset += len;
            } else {
                return;
            }
        }
    }

    fn strict_token(&mut self, tokens: &mut BlockTokens) -> Result<(), Junk> {
        let start = self.offset;
        if ends_word(&self.text[start..]) {
            return Err(self.character(JunkKind::ExtraSeparator));
        }
        let value = self.token()?;
        let len = self.offset - start;
        if len > 1 && !matches!(self.text[start], b'1'..=b'9') {
            let kind = if value == MINUS { JunkKind::NotANumber } else { JunkKind::LeadingZero };
            return Err(Junk { kind, start, len });
        }
        let separator = self.text.get(self.offset);
        tokens.push(value);
        tokens.line_ends.push(u64::from(separator == Some(&b'\n')), 1);
        if !matches!(separator, Some(b' ' | b'\n')) {
            return Err(self.character(JunkKind::WrongSeparator));
        }
        self.offset += 1;
        Ok(())
    }

    #[inline]
    fn token(&mut self) -> Result<u32, Junk> {
        let rest = &self.text[self.offset..];
        if let Some((sign, len)) = self.sign(rest) {
            self.offset += len;
            return Ok(sign);
        }
        let mut digits = 0;
        let mut value = 0;
        while let Some(digit @ b'0'..=b'9') = rest.get(digits) {
            value = (value * 10 + u64::from(digit - b'0')).min(MAX_NUMBER + 1);
            digits += 1;
        }
        let after = &rest[digits..];
        let whole = digits > 0 && (ends_word(after) || self.sign(after).is_some());
        if whole && digits <= MAX_TOKEN_BYTES && value <= MAX_NUMBER {
            self.offset += digits;
            return Ok(value as u32);
        }
        Err(self.bad_word(whole.then_some(digits)))
    }

    #[inline]
    fn sign(&self, text: &[u8]) -> Option<(u32, usize)> {
        match text.first().filter(|_| self.syntax.signs)? {
            b'+' => Some((PLUS, 1)),
            b'-' => Some((MINUS, 1)),
            0x80.. => prefix_len(text, &PASTED_MINUSES).map(|len| (MINUS, len)),
            _ => None,
        }
    }

    /// Describes the word at the offset. `digits` is its length if it is a number.
    #[cold]
    fn bad_word(&self, digits: Option<usize>) -> Junk {
        let rest = &self.text[self.offset..];
        let word_len = (1..=MAX_TOKEN_BYTES).find(|&at| ends_word(&rest[at..]));
        let (kind, len) = match (digits, word_len) {
            (Some(len @ ..=MAX_TOKEN_BYTES), _) => (JunkKind::TooLarge, len),
            (None, Some(len)) => (JunkKind::NotANumber, len),
            _ => (JunkKind::TooLong, MAX_TOKEN_BYTES),
        };
        Junk { kind, start: self.offset, len }
    }

    /// The one character at the offset, or nothing at the end of the text.
    #[cold]
    fn character(&self, kind: JunkKind) -> Junk {
        let rest = &self.text[self.offset..];
        let len = separator_len(rest).or(self.sign(rest).map(|(_, len)| len));
        Junk { kind, start: self.offset, len: len.unwrap_or(rest.len().min(1)) }
    }
}

#[inline]
fn ends_word(rest: &[u8]) -> bool {
    matches!(rest.first(), None | Some(b'#')) || separator_len(rest).is_some()
}
