//! A text in blocks that end between tokens, which can say where in the file it stands.
//!
//! Unless spacing matters, each run of white space becomes one space, so that two texts can be
//! compared as plain bytes. Lines are counted a block at a time, and exactly only on request.

use std::io::{self, Read};

use memchr::memchr_iter;

use super::{before_ctrl_z, read_some};
use crate::simd::numbers::separator_len;
use crate::simd::text::is_space;

/// Only a token longer than this is cut between two blocks.
const BLOCK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Any,
    /// The same, and wide spaces and a final Ctrl-Z are white space too, as in a jury's file.
    Lenient,
    /// White space must be the answer's, byte for byte.
    Exact,
}

/// A place in a text, after any decoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextPosition {
    /// Counted from 1.
    pub line: u64,
    pub offset: u64,
}

pub struct TokenText<'a> {
    reader: Box<dyn Read + Send + 'a>,
    spacing: Spacing,
    /// The block as it was read, and after it the start of a token that belongs to the next.
    raw: Vec<u8>,
    block_len: usize,
    filled: usize,
    block_start: TextPosition,
    block_follows_space: bool,
    /// The block as it is compared, of which the first `consumed` bytes are done with.
    text: Vec<u8>,
    consumed: usize,
    is_last_block: bool,
    /// A failed read looks like the end of the text, and is kept here.
    pub failure: Option<io::Error>,
}

impl<'a> TokenText<'a> {
    pub fn new(opened: io::Result<impl Read + Send + 'a>, spacing: Spacing) -> Self {
        let (reader, failure): (Box<dyn Read + Send>, _) = match opened {
            Ok(reader) => (Box::new(reader), None),
            Err(failure) => (Box::new(io::empty()), Some(failure)),
        };
        Self {
            reader,
            spacing,
            raw: vec![0; BLOCK_BYTES],
            block_len: 0,
            filled: 0,
            block_start: TextPosition { line: 1, offset: 0 },
            block_follows_space: true,
            text: Vec::new(),
            consumed: 0,
            is_last_block: false,
            failure,
        }
    }

    /// Reads on if the block is used up. After this, [`rest`](Self::rest) is empty only at the end.
    #[inline]
    pub fn fill(&mut self) {
        while self.consumed == self.text.len() && !self.is_last_block {
            self.read_block();
        }
    }

    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.text[self.consumed..]
    }

    #[inline]
    pub fn consume(&mut self, len: usize) {
        self.consumed += len;
    }

    fn read_block(&mut self) {
        let old_block = &self.raw[..self.block_len];
        self.block_start = self.block_start.past(old_block);
        self.block_follows_space = old_block.last().is_none_or(|&byte| is_space(byte));
        self.raw.copy_within(self.block_len..self.filled, 0);
        self.filled -= self.block_len;
        self.block_len = self.read_to_a_space();
        if self.spacing == Spacing::Lenient {
            blank_wide_spaces(&mut self.raw[..self.block_len], self.is_last_block);
        }

        let block = &self.raw[..self.block_len];
        self.text.clear();
        self.consumed = 0;
        if self.spacing == Spacing::Exact {
            self.text.extend_from_slice(block);
            return;
        }
        let mut follows_space = self.block_follows_space;
        append_canonical(block, &mut follows_space, &mut self.text);
        if self.is_last_block {
            append_canonical(b" ", &mut follows_space, &mut self.text);
        }
    }

    /// Gives the length of the new block. The last block holds no white space.
    fn read_to_a_space(&mut self) -> usize {
        while self.filled < self.raw.len() {
            let start = self.filled;
            match read_some(&mut self.reader, &mut self.raw[start..]) {
                Ok(len) => self.filled += len,
                Err(error) => self.failure = Some(error),
            }
            let added = &self.raw[start..self.filled];
            if added.is_empty() {
                self.is_last_block = true;
                break;
            }
            if let Some(space) = added.iter().rposition(|&byte| is_space(byte)) {
                return start + space + 1;
            }
        }
        self.filled
    }
}

/// For comparing two texts.
#[cfg(feature = "cli")]
impl TokenText<'_> {
    /// Consumes `len` bytes, and the white space after them if that does not matter.
    pub fn consume_with_space(&mut self, len: usize) {
        self.consume(len);
        if self.spacing != Spacing::Exact {
            self.fill();
            self.consume(usize::from(self.rest().starts_with(b" ")));
        }
    }

    /// As much of the current token as is in this block. It is empty at white space and at the end.
    pub fn token(&self) -> &[u8] {
        let rest = self.rest();
        &rest[..rest.iter().position(|&byte| is_space(byte)).unwrap_or(rest.len())]
    }

    /// Whether a token of this length, from here, may go on in the next block.
    pub fn may_go_on(&self, token_len: usize) -> bool {
        token_len == self.rest().len() && !self.is_last_block
    }

    /// Whether the text ends with the current token, with no white space after it.
    pub fn ends_with_this_token(&self) -> bool {
        self.is_last_block && self.block_len > 0
    }

    /// Where the next byte stood in the file.
    pub fn position(&self) -> TextPosition {
        let block = &self.raw[..self.block_len];
        let len = match self.spacing {
            Spacing::Exact => self.consumed,
            _ => raw_len(block, self.block_follows_space, self.consumed),
        };
        self.block_start.past(&block[..len])
    }
}

impl TextPosition {
    fn past(self, text: &[u8]) -> Self {
        let line_ends = memchr_iter(b'\n', text).count();
        Self { line: self.line + line_ends as u64, offset: self.offset + text.len() as u64 }
    }
}

/// How many bytes of `block` come before the one that has this index in its canonical form.
#[cfg(feature = "cli")]
fn raw_len(block: &[u8], mut follows_space: bool, canonical_index: usize) -> usize {
    let mut kept = 0;
    for (at, &byte) in block.iter().enumerate() {
        let is_kept = !(follows_space && is_space(byte));
        if is_kept && kept == canonical_index {
            return at;
        }
        kept += usize::from(is_kept);
        follows_space = is_space(byte);
    }
    block.len()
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

fn blank_wide_spaces(block: &mut [u8], is_last: bool) {
    if !block.is_ascii() {
        for at in 0..block.len() {
            if let Some(len) = wide_space_len(&block[at..]) {
                block[at..at + len].fill(b' ');
            }
        }
    }
    if is_last {
        let text_len = before_ctrl_z(block).len();
        block[text_len..].fill(b' ');
    }
}
