//! The start of an input, as the search for a layout sees it: lines of tokens.
//!
//! Blank lines are only counted, and all white space within a line is alike. So however a file was
//! saved or padded, it gives the same sample.
//!
//! A list that is too long for a sample is [skimmed](skimming): most of its lines are only counted too.

mod allowance;
mod gaps;
mod look;
mod open_line;
mod reading;
mod skimming;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::convert::Infallible;
use std::ops::Range;

pub use allowance::Allowance;
pub use look::Look;
pub use open_line::KEPT_TOKEN_BYTES;

use gaps::Gap;

use crate::base::first_true;
use crate::format::number::Spelling;
use crate::simd::text::is_space;

#[derive(Default)]
pub struct Sample {
    /// The lines one after another. Of a long line, only the start and the last token are kept.
    text: Vec<u8>,
    /// One for each line that is neither blank nor skimmed, and one more for the end.
    lines: Vec<Line>,
    /// In order.
    gaps: Vec<Gap>,
    /// The input ends where the sample does.
    pub is_whole: bool,
    /// The last line of the whole input.
    pub last_line: Vec<u8>,
    /// How many lines the whole input has, unless the rest of it is not to count. Past the sample, blank
    /// ones are taken to be as frequent as in it.
    pub lines_in_input: Option<u64>,
    /// How much of the input's text it was made from.
    read_bytes: usize,
}

#[derive(Default)]
struct Line {
    start: u32,
    /// How many lines come before it, blank ones included.
    number: u32,
    tokens_before: u64,
    /// How many lines before it differ in width from the line above them.
    changes_before: u32,
    look: Cell<Option<Look>>,
}

pub fn tokens_of(line: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

pub fn is_number(token: &[u8]) -> bool {
    Spelling::of(token).is_some()
}

/// A token's value, if it could count something.
pub fn as_count(token: &[u8]) -> Option<i64> {
    let is_count = token.len() <= 10 && token.iter().all(u8::is_ascii_digit);
    is_count.then(|| token.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0')))
}

impl Sample {
    /// The first line from `start` on that is so, or one past the end. All later ones must be so too.
    fn first_line(&self, start: usize, is_so: impl Fn(usize) -> bool) -> usize {
        // Counted from 1, since the lower end of the range is never tried.
        let holds = |place: u64| Ok::<_, Infallible>(is_so(place as usize - 1));
        let Ok(place) = first_true(start as u64, self.len() as u64 + 2, holds);
        place as usize - 1
    }

    pub fn text(&self, line: usize) -> &[u8] {
        let (kept, _) = self.locate(line);
        &self.text[self.lines[kept].start as usize..self.lines[kept + 1].start as usize]
    }

    pub fn tokens(&self, line: usize) -> impl DoubleEndedIterator<Item = &[u8]> {
        tokens_of(self.text(line))
    }

    pub fn count_at(&self, line: usize, column: usize) -> Option<i64> {
        as_count(self.tokens(line).nth(column)?)
    }

    /// How many tokens the line has.
    pub fn width(&self, line: usize) -> usize {
        (self.tokens_before(line + 1) - self.tokens_before(line)) as usize
    }

    /// How many of these lines differ in width from the line above them.
    pub fn changes_in(&self, lines: Range<usize>) -> usize {
        self.changes_before(lines.end) - self.changes_before(lines.start)
    }

    pub fn have_one_width(&self, lines: Range<usize>) -> bool {
        lines.is_empty() || self.changes_in(lines.start + 1..lines.end) == 0
    }

    /// The first line after this one that has another width, or the end.
    pub fn next_change(&self, line: usize) -> usize {
        self.line_after_changes(self.changes_before(line + 1))
    }

    /// The line that changes the width once more, after it has changed so often, or the end.
    pub fn line_after_changes(&self, changes: usize) -> usize {
        self.first_line(0, |line| self.changes_before(line) > changes) - 1
    }

    pub fn blanks_before(&self, line: usize) -> usize {
        let expected = if line == 0 { 0 } else { self.number(line - 1) + 1 };
        self.number(line) - expected
    }

    /// How many blank lines there are between the first of these lines and the last.
    pub fn blanks_within(&self, lines: Range<usize>) -> usize {
        self.number(lines.end - 1) - self.number(lines.start) - (lines.len() - 1)
    }

    pub fn has_blank_lines(&self) -> bool {
        self.number(self.len()) > self.len()
    }

    /// The first line whose [`number`](Self::number) is at least this.
    pub fn line_numbered(&self, number: usize) -> usize {
        self.first_line(0, |line| self.number(line) >= number)
    }

    /// The first line after this one that follows a blank line, or the end.
    pub fn next_paragraph(&self, line: usize) -> usize {
        let blanks_up_to = |line: usize| self.number(line) - line;
        self.first_line(line + 1, |later| blanks_up_to(later) > blanks_up_to(line)).min(self.len())
    }

    /// The line at which `count` tokens from `line` on are used up, and whether they end just there.
    /// `None` if the sample has fewer.
    pub fn after_tokens(&self, line: usize, count: usize) -> Option<(usize, bool)> {
        if line < self.len() && self.width(line) == count {
            return Some((line + 1, true));
        }
        let goal = self.tokens_before(line) + count as u64;
        let end = self.first_line(line, |later| self.tokens_before(later) >= goal);
        (end <= self.len()).then(|| (end, self.tokens_before(end) == goal))
    }

    pub fn look(&self, line: usize) -> Look {
        let kept = &self.lines[self.locate(line).0].look;
        let look = kept.get().unwrap_or_else(|| Look::of(self.tokens(line)));
        kept.set(Some(look));
        look
    }

    /// Whether a reader would see something new start at this line, or the sample ends there.
    pub fn is_boundary(&self, line: usize) -> bool {
        line == 0
            || line >= self.len()
            || self.width(line) != self.width(line - 1)
            || self.blanks_before(line) > 0
            || !self.look(line).has_the_kinds_of(self.look(line - 1))
    }
}
