//! A tape together with its text, and the check of which fields end a line.

use std::ops::Range;

use super::{Accepted, require};
use crate::simd::text::{Separators, Tape, is_space};

/// Stands for a text that the layout leaves out because it is empty. Field 0 is never read otherwise.
pub const NO_FIELD: u32 = 0;

#[derive(Clone, Copy)]
pub struct Fields<'t> {
    pub text: &'t [u8],
    pub ends: &'t [u32],
    pub values: &'t [i64],
    line_feeds: usize,
    pub is_strict: bool,
}

impl<'t> Fields<'t> {
    pub fn new(text: &'t [u8], tape: &'t Tape, separators: Separators) -> Self {
        Self {
            text,
            ends: tape.ends(),
            values: tape.values(),
            line_feeds: tape.line_feeds(),
            is_strict: separators == Separators::Strict,
        }
    }

    #[inline(always)]
    pub fn span(&self, field: usize) -> Range<usize> {
        let mut start = self.ends[field - 1] as usize + 1;
        while !self.is_strict && is_space(self.text[start]) {
            start += 1;
        }
        start..self.ends[field] as usize
    }

    #[inline(always)]
    pub fn token(&self, field: usize) -> &'t [u8] {
        &self.text[self.span(field)]
    }

    #[inline(always)]
    pub fn ends_line(&self, field: usize) -> bool {
        self.text[self.ends[field] as usize] == b'\n'
    }
}

/// The fields after which the strict layout has an LF. A field may be marked twice, since a `;`
/// means nothing where a line has just ended.
#[derive(Clone, Default)]
pub struct LineEnds {
    marks: Vec<u8>,
}

impl LineEnds {
    pub fn clear(&mut self, fields: &Fields) {
        self.marks.clear();
        self.marks.resize(if fields.is_strict { fields.ends.len() } else { 0 }, 0);
    }

    #[inline(always)]
    pub fn expect(&mut self, fields: &Fields, field: usize) -> Accepted {
        self.expect_all(fields, std::iter::once(field))
    }

    #[inline(always)]
    pub fn expect_all(&mut self, fields: &Fields, places: impl Iterator<Item = usize>) -> Accepted {
        // Copies, which the compiler can tell that a mark does not change.
        let (fields, marks) = (*fields, &mut self.marks[..]);
        for field in places {
            marks[field] = 1;
            require(fields.ends_line(field))?;
        }
        Ok(())
    }

    /// Requires that of the fields that were `read`, no others end a line.
    #[inline(always)]
    pub fn require_no_others(&self, fields: &Fields, read: Range<usize>) -> Accepted {
        let unread = (0..read.start).chain(read.end..fields.ends.len());
        let elsewhere = unread.filter(|&field| fields.ends_line(field)).count();
        let expected: u32 = self.marks[read].iter().map(|&mark| u32::from(mark)).sum();
        require(expected as usize + elsewhere == fields.line_feeds)
    }
}
