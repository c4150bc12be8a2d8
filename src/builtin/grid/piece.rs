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

use super::positions::Positions;
use crate::base::{Cursor, Place, Pooled};
use crate::os::file::read_exact_at;
use crate::simd::numbers::{BlockTokens, Lexer, LineEnds, Syntax};

pub struct TokenBlock {
    pub tokens: Pooled<BlockTokens>,
    pub text: KeptText,
    pub start: Cursor,
    pub starts_in_comment: bool,
    pub syntax: Syntax,
}

pub enum KeptText {
    Held(Bytes),
    /// Text whose tokens the lexer would not find, and where each one stands.
    Spelled {
        text: Bytes,
        spans: Vec<Range<usize>>,
    },
    Stored {
        file: Arc<File>,
        offset: u64,
        len: usize,
    },
    Positions(Positions),
}

impl KeptText {
    /// The bytes of it that are in memory.
    pub fn held_len(&self) -> usize {
        match self {
            Self::Held(text) => text.len(),
            Self::Spelled { text, spans } => text.len() + size_of_val(spans.as_slice()),
            Self::Stored { .. } => 0,
            Self::Positions(positions) => positions.bytes_held(),
        }
    }
}

impl TokenBlock {
    pub fn bytes_held(&self) -> usize {
        self.tokens.bytes_held() + self.text.held_len()
    }

    /// The text, which is empty if it is gone or can no longer be read.
    pub fn text(&self) -> Bytes {
        match &self.text {
            KeptText::Held(text) | KeptText::Spelled { text, .. } => text.clone(),
            KeptText::Stored { file, offset, len } => {
                let mut text = vec![0; *len];
                read_exact_at(file, &mut text, *offset).map_or(Bytes::new(), |()| text.into())
            }
            KeptText::Positions(_) => Bytes::new(),
        }
    }

    /// Where each token stands in `text`, which is this block's.
    fn spans<'a>(&'a self, text: &'a [u8]) -> Box<dyn Iterator<Item = Range<usize>> + 'a> {
        match &self.text {
            KeptText::Spelled { spans, .. } => Box::new(spans.iter().cloned()),
            _ => Box::new(Lexer::new(text, self.syntax, self.starts_in_comment).spans()),
        }
    }

    /// A copy of some of the text, as a block with no tokens yet.
    pub fn excerpt(&self, span: Range<usize>) -> Self {
        let text = self.text();
        Self {
            tokens: BlockTokens::default().into(),
            start: self.start.past(&text[..span.start]),
            text: KeptText::Held(Bytes::copy_from_slice(&text[span])),
            starts_in_comment: false,
            syntax: self.syntax,
        }
    }

    /// Visits the position of each token in order, with the leading zeros that its text shows.
    pub fn for_each_cursor(&self, mut visit: impl FnMut(Cursor, usize)) {
        if let KeptText::Positions(positions) = &self.text {
            return positions.cursors().for_each(|cursor| visit(cursor, 0));
        }
        let text = self.text();
        let mut cursor = self.start;
        let mut offset = 0;
        for span in self.spans(&text) {
            for &byte in &text[offset..span.start] {
                cursor.step(byte);
            }
            offset = span.start;
            let all_but_last = text[span.start..span.end - 1].iter();
            visit(cursor, all_but_last.take_while(|&&byte| byte == b'0').count());
        }
    }

    pub fn place_of_bytes(&self, span: Range<usize>) -> Place {
        let text = self.text();
        Place::new(self.start.past(&text[..span.start]), &text, span)
    }

    pub fn place_of_token(&self, index: usize) -> Place {
        if let KeptText::Positions(positions) = &self.text {
            return positions.place(index, self.tokens.values());
        }
        let text = self.text();
        match self.spans(&text).nth(index) {
            Some(span) => Place::new(self.start.past(&text[..span.start]), &text, span),
            None => Place::bare(self.start),
        }
    }
}

/// Some of a block's tokens.
pub struct Piece {
    pub block: Arc<TokenBlock>,
    pub range: Range<usize>,
}

/// Tokens in input order, from one block or several.
#[derive(Default)]
pub struct Pieces(pub Vec<Piece>);

impl Pieces {
    /// The pieces that cover `range`, counted across all of them.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut pieces = Vec::new();
        let mut passed = 0;
        for piece in &self.0 {
            let len = piece.range.len();
            let start = piece.range.start + range.start.saturating_sub(passed).min(len);
            let end = piece.range.start + range.end.saturating_sub(passed).min(len);
            if start < end {
                pieces.push(Piece { block: piece.block.clone(), range: start..end });
            }
            passed += len;
        }
        Self(pieces)
    }

    pub fn parts(&self) -> Vec<&[u32]> {
        self.0.iter().map(|piece| &piece.block.tokens.values()[piece.range.clone()]).collect()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|piece| piece.range.len()).sum()
    }

    pub fn line_ends(&self) -> LineEnds {
        let mut line_ends = LineEnds::default();
        for piece in &self.0 {
            line_ends.extend(&piece.block.tokens.line_ends, piece.range.clone());
        }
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
