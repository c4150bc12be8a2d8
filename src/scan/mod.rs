//! Text to tokens.
//!
//! What a token *is* does not depend on the case it belongs to, so any block of text can be scanned
//! on any thread. A vector kernel takes the plain stretches; whatever it declines (a comment, a
//! long number, a non-ASCII byte) goes to the [`Lexer`], which defines the syntax.

mod batch;
mod cut;
mod kernel;
mod lexer;
#[cfg(test)]
mod tests;
mod tokens;

pub use cut::{CUT_WINDOW, cut_point};
pub use lexer::{Junk, JunkKind, Lexer, MAX_TOKEN_BYTES, separator_len};
pub use tokens::{LineEnds, MINUS, PLUS, Tokens};

use crate::cpu::Kernel;
use crate::cursor::{Extent, count_line_ends};
use batch::{Batch, CHUNK, MAX_CHUNKS};

#[derive(Clone, Copy, Debug, Default)]
pub struct Syntax {
    /// `+` and `-` are tokens.
    pub signs: bool,
    /// Exactly one space or LF follows each token, and [`Tokens`] records which.
    pub strict: bool,
}

/// What a block holds besides its tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scanned {
    /// Scanning stops at junk, and the other fields then mean nothing.
    pub junk: Option<Junk>,
    pub extent: Extent,
    pub ends_in_comment: bool,
}

pub struct Scanner {
    kernel: Kernel,
    syntax: Syntax,
    batch: Box<Batch>,
}

impl Scanner {
    pub fn new(kernel: Kernel, syntax: Syntax) -> Self {
        Self { kernel, syntax, batch: Batch::new() }
    }

    /// Replaces `tokens` with those of `text`, which must not start or end inside a token.
    pub fn scan(&mut self, text: &[u8], in_comment: bool, tokens: &mut Tokens) -> Scanned {
        tokens.clear();
        let mut lexer = Lexer::new(text, self.syntax, in_comment);
        let mut line_ends = 0;
        while lexer.offset() < text.len() {
            let start = lexer.offset();
            let (chunks, _) = text[start..].as_chunks::<CHUNK>();
            let chunks = &chunks[..chunks.len().min(MAX_CHUNKS)];
            let plain = if chunks.is_empty() || lexer.in_comment() {
                None
            } else {
                kernel::scan(self.kernel, chunks, self.syntax, &mut self.batch, tokens)
            };
            if let Some(plain) = plain {
                lexer.skip(plain.bytes);
                line_ends += plain.line_ends;
            } else {
                let until = start + chunks.len().max(1) * CHUNK;
                if let Err(junk) = lexer.read_until(until, tokens) {
                    return Scanned { junk: Some(junk), ..Scanned::default() };
                }
                line_ends += count_line_ends(&text[start..lexer.offset()]);
            }
            // A CRLF split between two stretches would be counted by both.
            line_ends -= usize::from(text[lexer.offset() - 1..].starts_with(b"\r\n"));
        }
        Scanned {
            junk: None,
            extent: Extent::with_line_ends(text, line_ends),
            ends_in_comment: lexer.in_comment(),
        }
    }
}
