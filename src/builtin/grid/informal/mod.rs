//! Boards as people keep them: in brackets, with a mark for the blank, or a digit a tile.
//!
//! `12` may be a count, a board's number or two tiles, so these spellings cannot be left to the
//! scanner, which sees blocks out of order. Instead the serial step follows the scanner's tokens,
//! and reads a block again, word by word, only if they may be wrong.

mod role;
mod word_spans;

use std::ops::Range;

use bytes::Bytes;

use role::{PartBoard, TileSpelling, WordRole};
use word_spans::tile_of;
pub use word_spans::{WordSpans, cut_point};

use super::layout::Layout;
use super::piece::{KeptText, TokenBlock};
use crate::base::{Extent, count_line_ends};
use crate::simd::numbers::{BlockTokens, Junk, Scanned, number_in};

/// Whether more text may follow a block.
#[derive(Clone, Copy, PartialEq)]
pub enum Sequel {
    MoreText,
    End,
}

pub struct InformalReader {
    layout: Layout,
    role: WordRole,
    /// A word that ended its block, and whose spelling depends on the next word.
    waiting: Option<(TokenBlock, PartBoard)>,
}

/// The tokens of a text, and where in it each one stands.
#[derive(Default)]
struct Spelled {
    tokens: BlockTokens,
    spans: Vec<Range<usize>>,
}

impl Spelled {
    fn put_into(self, block: &mut TokenBlock, text: Bytes) {
        block.tokens = self.tokens.into();
        block.text = KeptText::Spelled { text, spans: self.spans };
    }
}

impl InformalReader {
    pub fn new(layout: Layout) -> Self {
        Self { layout, role: WordRole::first(&layout), waiting: None }
    }

    /// Corrects the next block, and what was `scanned` in it. If a word was waiting for this block,
    /// that word is returned as a block of its own, to be framed first.
    pub fn correct(
        &mut self,
        block: &mut TokenBlock,
        scanned: &mut Scanned,
        sequel: Sequel,
    ) -> Option<TokenBlock> {
        if self.waiting.is_none()
            && scanned.junk.is_none()
            && let Some(role) = self.role_after_plain(block.tokens.values())
        {
            self.role = role;
            return None;
        }
        let text = block.text();
        let mut words = WordSpans::new(&text, block.starts_in_comment);
        let earlier = self.settle_waiting(words.peek(), sequel);
        let mut spelled = Spelled::default();
        let mut junk = None;
        while junk.is_none()
            && let Some(span) = words.next()
        {
            let mut spelling = TileSpelling::Number;
            if let WordRole::Tile(board) = self.role {
                spelling = board.spelling(&text[span.clone()]);
                if spelling == TileSpelling::DependsOnNext {
                    let next = words.peek();
                    if next.is_none() && sequel == Sequel::MoreText {
                        self.waiting = Some((block.excerpt(span), board));
                        continue;
                    }
                    spelling = board.spelling_before(next);
                }
            }
            junk = self.read_word(&text, span, spelling, &mut spelled).err();
        }
        let extent = Extent::with_line_ends(&text, count_line_ends(&text));
        *scanned = Scanned { junk, extent, ends_in_comment: words.in_comment };
        spelled.put_into(block, text);
        earlier
    }

    /// The role after a block, if its tokens surely mean what the scanner took them for.
    fn role_after_plain(&self, mut tokens: &[u32]) -> Option<WordRole> {
        let mut role = self.role;
        while !tokens.is_empty() {
            let len = match role {
                WordRole::Tile(board) => board.missing().min(tokens.len()),
                _ => 1,
            };
            let taken = tokens.split_off(..len)?;
            if matches!(role, WordRole::Tile(board) if board.may_be_misread(taken)) {
                return None;
            }
            role = role.after(taken, &self.layout);
        }
        Some(role)
    }

    fn settle_waiting(&mut self, next: Option<&[u8]>, sequel: Sequel) -> Option<TokenBlock> {
        let (mut block, board) =
            self.waiting.take_if(|_| next.is_some() || sequel == Sequel::End)?;
        let word = block.text();
        let mut spelled = Spelled::default();
        self.read_word(&word, 0..word.len(), board.spelling_before(next), &mut spelled)
            .expect("a word waits only if it is two digits");
        spelled.put_into(&mut block, word);
        Some(block)
    }

    fn read_word(
        &mut self,
        text: &[u8],
        span: Range<usize>,
        spelling: TileSpelling,
        spelled: &mut Spelled,
    ) -> Result<(), Junk> {
        let word = &text[span.clone()];
        if spelling == TileSpelling::CharacterEach {
            if let WordRole::Tile(board) = &mut self.role {
                board.has_run |= word.len() > 1;
            }
            for (at, tile) in span.zip(word.iter().copied().filter_map(tile_of)) {
                self.push(tile, at..at + 1, spelled);
            }
            return Ok(());
        }
        let digits = match (self.role, word) {
            (WordRole::BoardNumber, [digits @ .., b'0'..=b'9', b'.' | b':']) => {
                &word[..=digits.len()]
            }
            _ => word,
        };
        let number = number_in(digits).map_err(|junk| Junk { start: span.start, ..junk })?;
        self.push(number, span, spelled);
        Ok(())
    }

    fn push(&mut self, token: u32, span: Range<usize>, spelled: &mut Spelled) {
        spelled.tokens.push(token);
        spelled.spans.push(span);
        self.role = self.role.after(&[token], &self.layout);
    }
}
