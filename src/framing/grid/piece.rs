//! Runs of tokens that remember where they came from, in case one of them is to blame.
//!
//! A case can span any number of blocks, and a pipe cannot be read twice, so something of each block
//! must be kept until the case is done. A file's text is dropped and read again on demand. A
//! stream's is kept, unless it is mostly blanks, tiny or part of a huge case: then a byte or two a
//! token records just the positions.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use crate::cursor::Cursor;
use crate::diagnostic::Place;
use crate::framing::grid::write_token;
use crate::os::file::read_exact_at;
use crate::pool::Pooled;
use crate::scan::{Lexer, LineEnds, Syntax, Tokens};

/// Neighbours shown on each side of a token whose text is gone.
const NEIGHBOURS: usize = 8;

pub struct Block {
    pub tokens: Pooled<Tokens>,
    pub text: Text,
    pub start: Cursor,
    pub starts_in_comment: bool,
    pub syntax: Syntax,
}

pub enum Text {
    Held(Bytes),
    Stored { file: Arc<File>, offset: u64, len: usize },
    Positions(Positions),
}

impl Block {
    pub fn bytes_held(&self) -> usize {
        self.tokens.bytes_held()
            + match &self.text {
                Text::Held(text) => text.len(),
                Text::Stored { .. } => 0,
                Text::Positions(positions) => positions.encoded.len(),
            }
    }

    /// Empty if it is gone or can no longer be read.
    fn text(&self) -> Bytes {
        match &self.text {
            Text::Held(text) => text.clone(),
            Text::Stored { file, offset, len } => {
                let mut text = vec![0; *len];
                read_exact_at(file, &mut text, *offset).map_or(Bytes::new(), |()| text.into())
            }
            Text::Positions(_) => Bytes::new(),
        }
    }

    /// Visits the position of each token in order, with the leading zeros that its text shows.
    pub fn for_each_cursor(&self, mut visit: impl FnMut(Cursor, usize)) {
        if let Text::Positions(positions) = &self.text {
            return positions.cursors().for_each(|cursor| visit(cursor, 0));
        }
        let text = self.text();
        let mut cursor = self.start;
        let mut offset = 0;
        for span in Lexer::new(&text, self.syntax, self.starts_in_comment).spans() {
            text[offset..span.start].iter().for_each(|&byte| cursor.step(byte));
            offset = span.start;
            visit(
                cursor,
                text[span.start..span.end - 1].iter().take_while(|&&byte| byte == b'0').count(),
            );
        }
    }

    pub fn place_of_bytes(&self, span: Range<usize>) -> Place {
        let text = self.text();
        Place::new(self.start.past(&text[..span.start]), &text, span)
    }

    pub fn place_of_token(&self, index: usize) -> Place {
        if let Text::Positions(positions) = &self.text {
            return positions.place(index, self.tokens.values());
        }
        let text = self.text();
        match Lexer::new(&text, self.syntax, self.starts_in_comment).spans().nth(index) {
            Some(span) => Place::new(self.start.past(&text[..span.start]), &text, span),
            None => Place::bare(self.start),
        }
    }
}

/// Token positions as variable-length steps from one to the next.
#[derive(Default)]
pub struct Positions {
    encoded: Vec<u8>,
    last: Cursor,
    /// The last token's, since an input cut short is blamed just past it.
    last_leading_zeros: usize,
}

impl Positions {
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

    fn push_number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.encoded.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.encoded.push(number as u8);
    }

    fn cursors(&self) -> impl Iterator<Item = Cursor> {
        let numbers = self.encoded.split_inclusive(|&byte| byte < 0x80);
        let mut numbers = numbers
            .map(|bytes| bytes.iter().rfold(0, |high, &byte| high << 7 | u64::from(byte & 0x7f)));
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || {
            cursor = match numbers.next()? {
                step if step & 1 == 0 => Cursor::at(cursor.line, cursor.column + (step >> 1)),
                step => Cursor::at(cursor.line + (step >> 1), numbers.next()?),
            };
            Some(cursor)
        })
    }

    /// The excerpt is written again from the tokens near it on its line.
    fn place(&self, index: usize, values: &[u32]) -> Place {
        let cursor = self.cursors().nth(index).unwrap_or(self.last);
        let near = self.cursors().zip(values).enumerate().take(index + NEIGHBOURS + 1);
        let mut text = Vec::new();
        let mut span = 0..0;
        for (at, (_, &value)) in
            near.filter(|(at, (other, _))| at + NEIGHBOURS >= index && other.line == cursor.line)
        {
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

/// Some of a block's tokens.
pub struct Piece {
    pub block: Arc<Block>,
    pub range: Range<usize>,
}

/// Tokens in input order, from one block or several.
#[derive(Default)]
pub struct Pieces(pub Vec<Piece>);

impl Pieces {
    /// The pieces that cover `range`, counted across all of them.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut passed = 0;
        let pieces = self.0.iter().filter_map(|piece| {
            let first = passed;
            let len = piece.range.len();
            passed += len;
            let within = |index: usize| piece.range.start + index.saturating_sub(first).min(len);
            let range = within(range.start)..within(range.end);
            (!range.is_empty()).then(|| Piece { block: piece.block.clone(), range })
        });
        Self(pieces.collect())
    }

    pub fn parts(&self) -> Vec<&[u32]> {
        self.0.iter().map(|piece| &piece.block.tokens.values()[piece.range.clone()]).collect()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|piece| piece.range.len()).sum()
    }

    pub fn line_ends(&self) -> LineEnds {
        let mut line_ends = LineEnds::default();
        self.0
            .iter()
            .for_each(|piece| line_ends.extend(&piece.block.tokens.line_ends, piece.range.clone()));
        line_ends
    }

    pub fn place(&self, index: usize) -> Place {
        match self.slice(index..index + 1).0.first() {
            Some(piece) => piece.block.place_of_token(piece.range.start),
            None => Place::bare(Cursor::default()),
        }
    }

    /// Visits the line of each token in order.
    pub fn for_each_line(&self, mut visit: impl FnMut(u64)) {
        for piece in &self.0 {
            let mut index = 0;
            piece.block.for_each_cursor(|cursor, _| {
                if piece.range.contains(&index) {
                    visit(cursor.line);
                }
                index += 1;
            });
        }
    }
}
