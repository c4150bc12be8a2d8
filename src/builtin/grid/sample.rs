//! The start of an input, kept so as to guess what it really is should it fail to read.

use crate::base::Cursor;
use crate::simd::numbers::CUT_WINDOW;

const MAX_BYTES: usize = 64 << 10;
/// A stream's first read takes this much. Less than that was all that there was to read.
const FIRST_READ_BYTES: usize = 4 << 10;

#[derive(Default)]
pub struct InputStart {
    pub text: Vec<u8>,
    /// Where the text starts, which is after any title.
    pub start: Cursor,
    pub follows_title: bool,
    /// The input's last block has been seen.
    pub has_ended: bool,
}

impl InputStart {
    pub fn extend(&mut self, text: &[u8]) {
        let room = MAX_BYTES - self.text.len();
        self.text.extend_from_slice(&text[..text.len().min(room)]);
    }

    /// Whether the input may go on after the text.
    pub fn is_cut(&self) -> bool {
        self.text.len() == MAX_BYTES
            || !self.has_ended && self.text.len() >= FIRST_READ_BYTES - CUT_WINDOW
    }

    pub fn first_cr(&self) -> Option<Cursor> {
        Some(self.start.past(&self.text[..memchr::memchr(b'\r', &self.text)?]))
    }

    pub fn end(&self) -> Cursor {
        self.start.past(&self.text)
    }
}
