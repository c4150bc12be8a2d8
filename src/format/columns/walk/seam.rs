//! Walking a text that comes in blocks, which may be cut anywhere.
//!
//! Most of a block is read where it lies. What is left of it is copied, with the start of the next,
//! into a short text of its own: the seam.

use bytes::Bytes;

use super::tape_walker::{TapeWalker, Trail};
use crate::base::{Pool, Pooled};
use crate::format::columns::{Accepted, require};
use crate::simd::text::{LOOK_BEHIND, MOST_LEFT_OUT, Separators, Tape, decode};

/// The seam starts with this much that has been read, up to and with a separator.
const READ_BYTES: usize = LOOK_BEHIND + 1;
/// How many fields of a block are first added to the seam.
const FIRST_REACH: usize = 8;
/// A longer token or line is left to the token checker.
const MAX_SEAM_BYTES: usize = 64 << 20;

/// A block or a seam, ready for the checker.
pub struct WalkedText {
    pub text: Bytes,
    pub tape: Pooled<Tape>,
    pub trail: Pooled<Trail>,
}

#[derive(Clone)]
pub struct BlockWalker<'m> {
    pub tapes: TapeWalker<'m>,
    seam: Vec<u8>,
    /// The seam's length after it was last walked. It is walked again only once it has doubled, which
    /// keeps the time linear.
    tried_bytes: usize,
    seam_texts: Pool<Vec<u8>>,
    seam_tapes: Pool<Tape>,
    trails: Pool<Trail>,
}

impl<'m> BlockWalker<'m> {
    pub fn new(tapes: TapeWalker<'m>) -> Self {
        Self {
            tapes,
            seam: vec![b'\n'; READ_BYTES],
            tried_bytes: 0,
            seam_texts: Pool::default(),
            seam_tapes: Pool::default(),
            trails: Pool::default(),
        }
    }

    /// Adds to `walked` all that can be read now that this block has come.
    pub fn walk(
        &mut self,
        block: Bytes,
        tape: Pooled<Tape>,
        walked: &mut Vec<WalkedText>,
    ) -> Accepted {
        require(self.seam.len() + block.len() <= MAX_SEAM_BYTES)?;
        let mut copied = 0;
        let mut reach = FIRST_REACH.min(tape.ends().len() / 2);
        while reach < tape.ends().len() && self.seam.len() + block.len() >= 2 * self.tried_bytes {
            let end = tape.ends()[reach] as usize + 1;
            self.seam.extend_from_slice(&block[copied..end]);
            copied = end;
            let unread = self.walk_seam(false, walked)?;
            if unread <= reach {
                return self.walk_from(block, tape, reach + 1 - unread, false, walked).map(drop);
            }
            reach = 4 * reach + 1;
        }
        self.seam.extend_from_slice(&block[copied..]);
        let is_within_a_token = tape.ends().is_empty() && block.len() > 2 * MOST_LEFT_OUT;
        if self.seam.len() >= 2 * self.tried_bytes && !is_within_a_token {
            self.walk_seam(false, walked)?;
        }
        Ok(())
    }

    /// Requires that the text so far is the whole input.
    pub fn finish(&mut self, walked: &mut Vec<WalkedText>) -> Accepted {
        self.empty_the_seam(true, walked)
    }

    /// Requires that the text so far ends between two cases.
    pub fn finish_cases(&mut self, walked: &mut Vec<WalkedText>) -> Accepted {
        self.empty_the_seam(false, walked)?;
        require(self.tapes.is_between_cases())
    }

    fn empty_the_seam(&mut self, is_last: bool, walked: &mut Vec<WalkedText>) -> Accepted {
        if self.tapes.separators == Separators::Strict {
            self.walk_seam(is_last, walked)?;
            return require(self.seam.len() == READ_BYTES);
        }
        self.seam.push(b' ');
        require(self.walk_seam(is_last, walked)? == 0)?;
        self.seam.truncate(READ_BYTES);
        Ok(())
    }

    /// Gives the number of whole fields that are left in it.
    fn walk_seam(&mut self, is_last: bool, walked: &mut Vec<WalkedText>) -> Accepted<usize> {
        let mut text = self.seam_texts.take();
        std::mem::swap(&mut *text, &mut self.seam);
        // Padding with a token's byte adds no field.
        text.extend_from_slice(&[b'x'; MOST_LEFT_OUT]);
        let mut tape = self.seam_tapes.take();
        decode(self.tapes.kernel, &text, self.tapes.separators, &mut tape);
        let unread = self.walk_from(Bytes::from_owner(text), tape, 1, is_last, walked)?;
        self.seam.truncate(self.seam.len() - MOST_LEFT_OUT);
        self.tried_bytes = self.seam.len();
        Ok(unread)
    }

    /// What it cannot read yet becomes the seam. Gives the number of whole fields in that.
    fn walk_from(
        &mut self,
        text: Bytes,
        tape: Pooled<Tape>,
        first: usize,
        is_last: bool,
        walked: &mut Vec<WalkedText>,
    ) -> Accepted<usize> {
        let mut trail = self.trails.take();
        self.tapes.walk(&text, &tape, first, is_last, &mut trail)?;
        let next = trail.read.end;
        let unread = tape.ends().len() - next;
        self.seam.clear();
        self.seam.extend_from_slice(&text[tape.ends()[next - 1] as usize - LOOK_BEHIND..]);
        self.tried_bytes = 0;
        walked.push(WalkedText { text, tape, trail });
        Ok(unread)
    }
}
