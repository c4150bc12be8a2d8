//! The case that the last block ended in, collected until it is whole.

use std::fs::File;
use std::sync::Arc;

use super::case::Size;
use super::piece::{KeptText, Piece, Pieces, TokenBlock};
use super::positions::Positions;
use crate::simd::numbers::BlockTokens;

/// Below this, a block's bookkeeping outweighs its text.
const MIN_KEPT_TEXT: usize = 1 << 10;
/// Above this, a block is mostly blanks or comments.
const MAX_KEPT_TEXT_PER_TOKEN: usize = 16;
/// The most text kept for one case.
const MAX_KEPT_TEXT: usize = 12 << 20;
/// Blocks reduced to positions are merged up to this many tokens.
const MERGED_TOKENS: usize = 1 << 14;

#[derive(Default)]
pub struct OpenCase {
    pub pieces: Pieces,
    pub len: usize,
    /// Known once the header is whole.
    pub size: Option<Size>,
    kept_text: usize,
}

impl OpenCase {
    pub fn push(&mut self, piece: Piece) {
        self.len += piece.range.len();
        self.pieces.0.push(piece);
    }

    /// Adds a block that lies wholly inside the case, keeping as little of it as will do.
    pub fn push_interior(&mut self, mut block: TokenBlock, stored_at: Option<(Arc<File>, u64)>) {
        let count = block.tokens.values().len();
        let text_len = block.text.held_len();
        let is_dense = text_len >= MIN_KEPT_TEXT && text_len <= count * MAX_KEPT_TEXT_PER_TOKEN;
        let lexer_finds_tokens = matches!(block.text, KeptText::Held(_));
        match stored_at.filter(|_| lexer_finds_tokens) {
            _ if count == 0 => return,
            Some((file, offset)) if count >= MIN_KEPT_TEXT / MAX_KEPT_TEXT_PER_TOKEN => {
                block.text = KeptText::Stored { file, offset, len: text_len };
            }
            _ if is_dense && self.kept_text < MAX_KEPT_TEXT => self.kept_text += text_len,
            _ => return self.push_positions(&block),
        }
        // A recycled buffer can be far larger than these tokens need.
        if block.tokens.bytes_held() > size_of_val(block.tokens.values()) / 2 * 3 {
            let mut exact = BlockTokens::default();
            exact.extend(&block.tokens, block.syntax.strict);
            block.tokens = exact.into();
        }
        self.push(Piece { block: Arc::new(block), range: 0..count });
    }

    fn push_positions(&mut self, block: &TokenBlock) {
        let has_room = |piece: &Piece| {
            matches!(piece.block.text, KeptText::Positions(_)) && piece.range.len() < MERGED_TOKENS
        };
        if !self.pieces.0.last().is_some_and(has_room) {
            let empty = TokenBlock {
                tokens: BlockTokens::default().into(),
                text: KeptText::Positions(Positions::default()),
                ..*block
            };
            self.push(Piece { block: Arc::new(empty), range: 0..0 });
        }
        if let Some(Piece { block: merged, range }) = self.pieces.0.last_mut()
            && let Some(TokenBlock { tokens, text: KeptText::Positions(positions), .. }) =
                Arc::get_mut(merged)
        {
            block.for_each_cursor(|cursor, zeros| positions.push(cursor, zeros));
            tokens.extend(&block.tokens, block.syntax.strict);
            range.end = tokens.values().len();
            self.len += block.tokens.values().len();
        }
    }
}
