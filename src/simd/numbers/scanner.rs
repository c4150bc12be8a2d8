//! Scanning a block: each stretch goes to the kernel first, and to the lexer if the kernel declines it.

use super::kernel::{self, CHUNK, MAX_CHUNKS, Workspace};
use super::lexer::{Junk, Lexer, Syntax};
use super::tokens::BlockTokens;
use crate::base::{Extent, count_line_ends};
use crate::simd::kernel::Kernel;

/// What a block holds besides its tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scanned {
    /// Scanning stops at junk, and the other fields then mean nothing.
    pub junk: Option<Junk>,
    pub extent: Extent,
    pub ends_in_comment: bool,
}

pub struct BlockScanner {
    kernel: Kernel,
    syntax: Syntax,
    workspace: Box<Workspace>,
}

impl BlockScanner {
    pub fn new(kernel: Kernel, syntax: Syntax) -> Self {
        Self { kernel, syntax, workspace: Workspace::new() }
    }

    /// Replaces `tokens` with those of `text`, which must not start or end inside a token.
    pub fn scan(&mut self, text: &[u8], in_comment: bool, tokens: &mut BlockTokens) -> Scanned {
        tokens.clear();
        let mut lexer = Lexer::new(text, self.syntax, in_comment);
        let mut line_ends = 0;
        while lexer.offset() < text.len() {
            let start = lexer.offset();
            let (chunks, _) = text[start..].as_chunks::<CHUNK>();
            let stretch = &chunks[..chunks.len().min(MAX_CHUNKS)];
            let taken = if stretch.is_empty() || lexer.in_comment() {
                None
            } else {
                kernel::scan(self.kernel, stretch, self.syntax, &mut self.workspace, tokens)
            };
            if let Some(taken) = taken {
                lexer.skip(taken.bytes);
                line_ends += taken.line_ends;
            } else {
                let until = start + stretch.len().max(1) * CHUNK;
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
