//! Where a block's tokens stood, in a byte or two each, for when its text is not kept.

use super::write::write_token;
use crate::base::{Cursor, Place, push_unsigned, take_unsigned};

/// Neighbours shown on each side of a token whose text is gone.
const NEIGHBOURS: usize = 8;

/// Token positions as variable-length steps from one to the next.
#[derive(Default)]
pub struct Positions {
    encoded: Vec<u8>,
    last: Cursor,
    /// The last token's, since an input cut short is blamed just past it.
    last_leading_zeros: usize,
}

impl Positions {
    pub fn bytes_held(&self) -> usize {
        self.encoded.len()
    }

    pub fn push(&mut self, cursor: Cursor, leading_zeros: usize) {
        if cursor.line == self.last.line {
            self.push_number((cursor.column - self.last.column) << 1);
        } else {
            self.push_number((cursor.line - self.last.line) << 1 | 1);
            self.push_number(cursor.column);
        }
        self.last = cursor;
        self.last_leading_zeros = leading_zeros;
    }

    fn push_number(&mut self, number: u64) {
        push_unsigned(&mut self.encoded, number.into());
    }

    pub fn cursors(&self) -> impl Iterator<Item = Cursor> {
        let mut rest = self.encoded.as_slice();
        let mut next_number = move || (!rest.is_empty()).then(|| take_unsigned(&mut rest) as u64);
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || {
            cursor = match next_number()? {
                step if step & 1 == 0 => Cursor::at(cursor.line, cursor.column + (step >> 1)),
                step => Cursor::at(cursor.line + (step >> 1), next_number()?),
            };
            Some(cursor)
        })
    }

    /// The excerpt is written again from the tokens near it on its line.
    pub fn place(&self, index: usize, values: &[u32]) -> Place {
        let cursor = self.cursors().nth(index).unwrap_or(self.last);
        let near = self.cursors().zip(values).enumerate().take(index + NEIGHBOURS + 1);
        let mut text = Vec::new();
        let mut span = 0..0;
        for (at, (neighbour, &value)) in near.skip(index.saturating_sub(NEIGHBOURS)) {
            if neighbour.line != cursor.line {
                continue;
            }
            let start = text.len();
            if at + 1 == values.len() {
                text.resize(start + self.last_leading_zeros, b'0');
            }
            write_token(value, &mut text);
            if at == index {
                span = start..text.len();
            }
            text.push(b' ');
        }
        Place::new(cursor, text.trim_ascii_end(), span)
    }
}
