//! The words of a board that someone typed or printed from a program.

use std::ops::Range;

use crate::simd::numbers::{cut_after, separator_len};

/// Besides the usual separators, these end a word: the start of a comment, and brackets.
const WORD_ENDS: &[u8] = b"#[](){}";
const BLANK_MARKS: &[u8] = b"xX_*-";

/// As [`crate::simd::numbers::cut_point`], where brackets separate too.
pub fn cut_point(text: &[u8]) -> usize {
    cut_after(text, WORD_ENDS)
}

/// The tile that one character stands for, if it is a digit or a mark for the blank.
pub fn tile_of(character: u8) -> Option<u32> {
    match character {
        b'0'..=b'9' => Some(u32::from(character - b'0')),
        _ => BLANK_MARKS.contains(&character).then_some(0),
    }
}

/// Where each word of a text lies.
#[derive(Clone)]
pub struct WordSpans<'a> {
    text: &'a [u8],
    offset: usize,
    pub in_comment: bool,
}

impl<'a> WordSpans<'a> {
    pub fn new(text: &'a [u8], in_comment: bool) -> Self {
        Self { text, offset: 0, in_comment }
    }

    /// The text of the next word, which is not consumed.
    pub fn peek(&self) -> Option<&'a [u8]> {
        self.clone().next().map(|span| &self.text[span])
    }

    /// The length of what stands between words at the offset, if anything does.
    fn gap_len(&self) -> Option<usize> {
        let rest = &self.text[self.offset..];
        if WORD_ENDS.contains(rest.first()?) { Some(1) } else { separator_len(rest) }
    }
}

impl Iterator for WordSpans<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            match self.text.get(self.offset)? {
                b'#' => self.in_comment = true,
                b'\n' | b'\r' => self.in_comment = false,
                _ => {}
            }
            match self.gap_len() {
                Some(len) => self.offset += len,
                None if self.in_comment => self.offset += 1,
                None => break,
            }
        }
        let start = self.offset;
        while self.offset < self.text.len() && self.gap_len().is_none() {
            self.offset += 1;
        }
        Some(start..self.offset)
    }
}
