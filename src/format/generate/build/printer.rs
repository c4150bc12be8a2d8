//! Adding tokens to a page quickly. The page is kept longer than its text, so that a token is stored
//! whole whatever its length.

use std::ops::Range;

use super::digits::{FIELD, Width, put_decimal, put_integer};
use crate::format::line_reading::LineState;
use crate::format::page::{Bookmark, Page};

/// The page grows by this much more than is needed.
const SPARE_BYTES: usize = 1024;
/// Room is made for so many values of an array at a time.
const VALUES_AT_ONCE: usize = 64;

/// The page is itself again once this is dropped.
pub struct Printer<'p> {
    page: &'p mut Page,
    end: usize,
}

impl Drop for Printer<'_> {
    fn drop(&mut self) {
        self.page.text.truncate(self.end);
    }
}

impl<'p> Printer<'p> {
    pub fn new(page: &'p mut Page) -> Self {
        Self { end: page.text.len(), page }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { offset: self.end, line: self.page.line }
    }

    pub fn go_back(&mut self, bookmark: Bookmark) {
        self.end = bookmark.offset;
        self.page.line = bookmark.line;
    }

    pub fn since(&self, bookmark: Bookmark) -> &[u8] {
        &self.page.text[bookmark.offset..self.end]
    }

    #[inline(always)]
    fn room(&mut self, bytes: usize) -> &mut [u8] {
        if self.page.text.len() < self.end + bytes {
            self.grow(bytes);
        }
        &mut self.page.text[self.end..][..bytes]
    }

    #[cold]
    fn grow(&mut self, bytes: usize) {
        self.page.text.resize(self.end + bytes + SPARE_BYTES, 0);
    }

    /// Writes a space if one is due, and has `put` write a token in up to `room` bytes.
    #[inline(always)]
    fn token(&mut self, room: usize, put: impl FnOnce(&mut [u8]) -> usize) {
        let space =
            usize::from(std::mem::replace(&mut self.page.line, LineState::Open) == LineState::Open);
        let field = self.room(1 + room);
        field[0] = b' ';
        self.end += space + put(&mut field[space..][..room]);
    }

    #[inline(always)]
    pub fn integer(&mut self, value: i64, width: Width) {
        self.token(
            FIELD,
            #[inline(always)]
            |field| put_integer(value, width, field),
        );
    }

    #[inline(always)]
    pub fn decimal(&mut self, scaled: i64, places: u32) {
        self.token(FIELD, |field| put_decimal(scaled, places, field));
    }

    /// Adds the values to the line.
    #[inline(always)]
    pub fn integers(&mut self, values: &[i64], width: Width) {
        // Each width gets a loop of its own.
        match width {
            Width::Eight => self.integers_of(values, Width::Eight),
            Width::Twelve => self.integers_of(values, Width::Twelve),
            Width::Twenty => self.integers_of(values, Width::Twenty),
        }
    }

    #[inline(always)]
    fn integers_of(&mut self, values: &[i64], width: Width) {
        for values in values.chunks(VALUES_AT_ONCE) {
            let mut length = usize::from(
                std::mem::replace(&mut self.page.line, LineState::Open) == LineState::Open,
            );
            let room = self.room(values.len() * FIELD + 1);
            room[0] = b' ';
            for &value in values {
                length += put_with_space(value, width, &mut room[length..][..FIELD]);
            }
            self.end += length - 1;
        }
    }

    /// Writes a line for each of the rows, with a value from each column.
    pub fn lines_of_integers(&mut self, columns: &[&[i64]], rows: Range<usize>, width: Width) {
        debug_assert!(self.page.line == LineState::Start);
        for first in rows.clone().step_by(VALUES_AT_ONCE) {
            let room = self.room(VALUES_AT_ONCE * columns.len() * FIELD);
            let mut length = 0;
            for row in first..rows.end.min(first + VALUES_AT_ONCE) {
                for column in columns {
                    length += put_with_space(column[row], width, &mut room[length..][..FIELD]);
                }
                room[length - 1] = b'\n';
            }
            self.end += length;
        }
    }

    /// Has `fill` write a text of this length. An empty one is left out.
    #[inline(always)]
    pub fn text(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        if length == 0 {
            return self.claim_line();
        }
        self.token(length, |field| {
            fill(field);
            length
        });
    }

    #[inline(always)]
    pub fn word(&mut self, word: &str) {
        self.text(word.len(), |field| field.copy_from_slice(word.as_bytes()));
    }

    #[inline(always)]
    pub fn claim_line(&mut self) {
        self.page.line.claim();
    }

    #[inline(always)]
    pub fn end_line(&mut self) {
        if std::mem::take(&mut self.page.line) != LineState::Start {
            self.room(1)[0] = b'\n';
            self.end += 1;
        }
    }
}

#[inline(always)]
fn put_with_space(value: i64, width: Width, field: &mut [u8]) -> usize {
    let length = put_integer(value, width, field);
    field[length % 32] = b' ';
    length + 1
}
