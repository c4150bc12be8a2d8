//! How lines and endings are read when any white space is allowed.
//!
//! The serial step that finds the cases and the checker must agree on this to the byte, so both
//! use these functions. The former sees only part of the text, hence [`Peek::NeedsMore`].

use super::model::Ending;
use super::number::matches_word;
use crate::simd::text::{is_blank, is_space};

/// What has been read of the current line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LineState {
    #[default]
    Start,
    /// Nothing yet, but an array stands here, so the line is there even if it stays empty.
    Claimed,
    Open,
    /// The format's line is over, but the file's goes on.
    Overrun,
}

impl LineState {
    #[inline]
    pub fn claim(&mut self) {
        if *self == Self::Start {
            *self = Self::Claimed;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peek {
    /// With the offset after it.
    Found(usize),
    NotFound,
    NeedsMore,
}

/// Some text, which never ends between a CR and its LF.
#[derive(Clone, Copy)]
pub struct Ahead<'t> {
    pub text: &'t [u8],
    /// The input ends with it.
    pub is_last: bool,
}

impl Ahead<'_> {
    #[inline(always)]
    pub fn skip(&self, mut offset: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
        while self.text.get(offset).is_some_and(|&byte| is_skipped(byte)) {
            offset += 1;
        }
        offset
    }

    /// Looks for blanks and then a line end, or the end of the input.
    #[inline(always)]
    pub fn line_end(&self, offset: usize) -> Peek {
        let offset = self.skip(offset, is_blank);
        match self.text[offset..] {
            [b'\r', b'\n', ..] => Peek::Found(offset + 2),
            [b'\r' | b'\n', ..] => Peek::Found(offset + 1),
            [] if self.is_last => Peek::Found(offset),
            [] => Peek::NeedsMore,
            _ => Peek::NotFound,
        }
    }

    /// Carries out a `;`. `None` if more text is needed.
    #[inline(always)]
    pub fn end_line(&self, offset: usize, line: LineState) -> Option<(usize, LineState)> {
        if matches!(line, LineState::Start | LineState::Overrun) {
            return Some((offset, line));
        }
        match self.line_end(offset) {
            Peek::Found(next) => Some((next, LineState::Start)),
            Peek::NotFound if line == LineState::Claimed => Some((offset, LineState::Start)),
            Peek::NotFound => Some((offset, LineState::Overrun)),
            Peek::NeedsMore => None,
        }
    }

    /// Where a `line` starts: after a token, one blank is only the separator.
    pub fn start_of_rest(&self, offset: usize, line: LineState) -> usize {
        let has_separator =
            line == LineState::Open && self.text.get(offset).is_some_and(|&byte| is_blank(byte));
        offset + usize::from(has_separator)
    }

    /// Finds the offset after the ending's last token, or after the blank line.
    #[inline]
    pub fn ending(&self, ending: &Ending, offset: usize, line: LineState) -> Peek {
        match (ending, line) {
            (Ending::Tokens(words), _) => self.words(words, offset, is_space),
            (_, LineState::Overrun) => Peek::NotFound,
            (Ending::WholeLine(words), _) => {
                self.whole_line(words, self.start_of_rest(offset, line))
            }
            (Ending::Blank, LineState::Open) => match self.line_end(offset) {
                Peek::Found(next_line) => self.line_end(next_line),
                other => other,
            },
            (Ending::Blank, _) => self.line_end(offset),
        }
    }

    fn whole_line(&self, words: &[String], offset: usize) -> Peek {
        if self.text.get(offset).is_some_and(|&byte| is_space(byte)) {
            return Peek::NotFound;
        }
        match self.words(words, offset, is_blank) {
            Peek::Found(end) => match self.line_end(end) {
                Peek::Found(_) => Peek::Found(end),
                other => other,
            },
            other => other,
        }
    }

    #[inline]
    fn words(&self, words: &[String], mut offset: usize, is_gap: fn(u8) -> bool) -> Peek {
        for word in words {
            let start = self.skip(offset, is_gap);
            offset = self.skip(start, |byte| !is_space(byte));
            if offset == self.text.len() && !self.is_last {
                return Peek::NeedsMore;
            } else if !matches_word(&self.text[start..offset], word.as_bytes()) {
                return Peek::NotFound;
            }
        }
        Peek::Found(offset)
    }

    /// The offset of the next line end, or the end of the text.
    #[inline]
    pub fn end_of_line(&self, offset: usize) -> usize {
        let found = memchr::memchr2(b'\n', b'\r', &self.text[offset..]);
        found.map_or(self.text.len(), |at| offset + at)
    }
}
