//! The blocks whose text is still needed, and slices of them that know their place.

use std::collections::VecDeque;
use std::ops::Range;

use bytes::Bytes;

use crate::base::{Cursor, Diagnostic, Pool};
use crate::engine::BLOCK_BYTES;
use crate::format::check::DataFault;

/// Blocks shorter than this are merged, so that a dribbling pipe costs no more than its text.
const MIN_BLOCK_BYTES: usize = 1 << 10;

/// Buffers for joined text come in two sizes. Growing them by steps would leave the allocator with
/// holes, while room that is never touched costs nothing.
const SMALL_BUFFER_BYTES: usize = 256 << 10;
const LARGE_BUFFER_BYTES: usize = 33 << 20;

struct HeldBlock {
    text: Bytes,
    offset: u64,
    cursor: Cursor,
}

#[derive(Default)]
pub struct HeldText {
    blocks: VecDeque<HeldBlock>,
    /// The offset in the input after the last block.
    pub end: u64,
}

impl HeldText {
    /// `cursor` is where `text` starts.
    pub fn push(&mut self, text: Bytes, cursor: Cursor) {
        let offset = self.end;
        self.end += text.len() as u64;
        match self.blocks.back_mut() {
            Some(last) if last.text.len() + text.len() < MIN_BLOCK_BYTES => {
                last.text = [&last.text[..], &text[..]].concat().into();
            }
            _ => self.blocks.push_back(HeldBlock { text, offset, cursor }),
        }
    }

    pub fn forget_before(&mut self, offset: u64) {
        while self.blocks.get(1).is_some_and(|second| second.offset <= offset) {
            self.blocks.pop_front();
        }
    }

    pub fn slice(&self, range: Range<u64>) -> Excerpt {
        let first = self.blocks.partition_point(|block| block.offset <= range.start) - 1;
        let within = |block: &HeldBlock, offset: u64| {
            offset.saturating_sub(block.offset).min(block.text.len() as u64) as usize
        };
        let overlapping = self.blocks.range(first..).take_while(|block| block.offset < range.end);
        let pieces = overlapping
            .map(|block| block.text.slice(within(block, range.start)..within(block, range.end)));
        let block = &self.blocks[first];
        Excerpt {
            pieces: pieces.collect(),
            before: block.text.slice(..within(block, range.start)),
            before_start: block.cursor,
        }
    }
}

/// Some of the input. Its line and column are worked out only if it has a fault.
#[derive(Clone)]
pub struct Excerpt {
    pieces: Vec<Bytes>,
    /// The part of its first block that comes before it.
    before: Bytes,
    before_start: Cursor,
}

impl Excerpt {
    pub fn len(&self) -> usize {
        self.pieces.iter().map(Bytes::len).sum()
    }

    /// Its text, joined or not, in parts of no more than a block.
    pub fn blocks(&self) -> impl Iterator<Item = Bytes> {
        self.pieces
            .iter()
            .flat_map(|piece| piece.chunks(BLOCK_BYTES).map(|block| piece.slice_ref(block)))
    }

    pub fn is_in_pieces(&self) -> bool {
        self.pieces.len() > 1
    }

    /// Makes it one piece. Only text that straddles blocks is copied.
    pub fn join(&mut self, buffers: &Pool<Vec<u8>>) {
        if self.is_in_pieces() {
            let mut joined = buffers.take();
            joined.clear();
            if joined.capacity() < self.len() {
                let room = if self.len() <= SMALL_BUFFER_BYTES {
                    SMALL_BUFFER_BYTES
                } else {
                    LARGE_BUFFER_BYTES
                };
                *joined = Vec::with_capacity(room.max(self.len()));
            }
            for piece in self.pieces.drain(..) {
                joined.extend_from_slice(&piece);
            }
            self.pieces.push(Bytes::from_owner(joined));
        }
    }

    /// The same for text that is copied only now and then, into a buffer of its own size.
    pub fn join_unpooled(&mut self) {
        if self.is_in_pieces() {
            self.pieces = vec![self.pieces.concat().into()];
        }
    }

    /// It must have been joined.
    pub fn text(&self) -> &[u8] {
        debug_assert!(self.pieces.len() <= 1);
        self.pieces.first().map_or(&[], |piece| piece)
    }

    pub fn start(&self) -> Cursor {
        self.before_start.past(&self.before)
    }

    pub fn locate(&self, fault: DataFault) -> Diagnostic {
        fault.locate(self.before_start, &self.before, self.text())
    }
}
