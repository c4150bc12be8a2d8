//! Adding tokens to a page quickly. The page is kept longer than its text, so that a token is stored
//! whole whatever its length.

use super::digits::{FIELD, put_decimal, put_integer};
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
    pub fn integer(&mut self, value: i64, is_short: bool) {
        self.token(
            FIELD,
            #[inline(always)]
            |field| put_integer(value, is_short, field),
        );
    }

    #[inline(always)]
    pub fn decimal(&mut self, scaled: i64, places: u32) {
        self.token(FIELD, |field| put_decimal(scaled, places, field));
    }

    #[inline(always)]
    pub fn integers(&mut self, values: &[i64], is_short: bool) {
        for values in values.chunks(VALUES_AT_ONCE) {
            let mut space = usize::from(
                std::mem::replace(&mut self.page.line, LineState::Open) == LineState::Open,
            );
            let room = self.room(values.len() * FIELD + 1);
            let mut length = 0;
            for &value in values {
                room[length] = b' ';
                length += space;
                length += put_integer(value, is_short, &mut room[length..][..FIELD]);
                space = 1;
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
