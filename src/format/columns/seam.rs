//! Giving a checker a text that comes in blocks, which may be cut anywhere.
//!
//! Most of a block is read where it lies. What is left of it is copied, with the start of the next,
//! into a short text of its own: the seam.

use super::checker::ColumnChecker;
use super::{Accepted, require};
use crate::engine::BLOCK_BYTES;
use crate::simd::text::{LOOK_BEHIND, MOST_LEFT_OUT, Separators, Tape, decode};

/// The seam starts with this much that has been read, up to and with a separator.
const READ_BYTES: usize = LOOK_BEHIND + 1;
/// How many fields of a block are first added to the seam.
const FIRST_REACH: usize = 8;
/// A longer token or line is left to the token checker.
const MAX_SEAM_BYTES: usize = 256 << 20;

pub struct ColumnReader<'m> {
    pub checker: ColumnChecker<'m>,
    seam: Vec<u8>,
    /// The seam's length after it was last read. It is read again only once it has doubled, which
    /// keeps the time linear.
    tried_bytes: usize,
    seam_tape: Tape,
    block_tape: Tape,
}

impl<'m> ColumnReader<'m> {
    /// The next text must start a line.
    pub fn new(checker: ColumnChecker<'m>) -> Self {
        Self {
            checker,
            seam: vec![b'\n'; READ_BYTES],
            tried_bytes: 0,
            seam_tape: Tape::default(),
            block_tape: Tape::default(),
        }
    }

    /// Reads some more text, of any length.
    pub fn read(&mut self, text: &[u8]) -> Accepted {
        let mut tape = std::mem::take(&mut self.block_tape);
        for block in text.chunks(BLOCK_BYTES) {
            decode(self.checker.kernel(), block, self.checker.separators(), &mut tape);
            self.read_decoded(block, &tape)?;
        }
        self.block_tape = tape;
        Ok(())
    }

    /// The same for a block that has its tape.
    pub fn read_decoded(&mut self, block: &[u8], tape: &Tape) -> Accepted {
        require(self.seam.len() + block.len() <= MAX_SEAM_BYTES)?;
        let ends = tape.ends();
        let mut copied = 0;
        let mut reach = FIRST_REACH;
        while reach < ends.len() && self.seam.len() + block.len() >= 2 * self.tried_bytes {
            let end = ends[reach] as usize + 1;
            self.seam.extend_from_slice(&block[copied..end]);
            copied = end;
            let unread = self.read_seam(false)?;
            if unread <= reach {
                let next = self.checker.read(block, tape, reach + 1 - unread, false)?;
                self.seam.clear();
                self.seam.extend_from_slice(&block[ends[next - 1] as usize - LOOK_BEHIND..]);
                self.tried_bytes = 0;
                return Ok(());
            }
            reach *= 4;
        }
        self.seam.extend_from_slice(&block[copied..]);
        if self.seam.len() >= 2 * self.tried_bytes {
            self.read_seam(false)?;
        }
        Ok(())
    }

    /// Requires that the text so far is the whole input.
    pub fn finish(&mut self) -> Accepted {
        self.empty_the_seam(true)
    }

    /// Requires that the text so far ends between two cases.
    pub fn finish_cases(&mut self) -> Accepted {
        self.empty_the_seam(false)?;
        self.checker.require_whole_cases()
    }

    fn empty_the_seam(&mut self, is_last: bool) -> Accepted {
        if self.checker.separators() == Separators::Strict {
            self.read_seam(is_last)?;
            return require(self.seam.len() == READ_BYTES);
        }
        self.seam.push(b' ');
        require(self.read_seam(is_last)? == 0)?;
        self.seam.truncate(READ_BYTES);
        Ok(())
    }

    /// Gives the number of whole fields that are left in it.
    fn read_seam(&mut self, is_last: bool) -> Accepted<usize> {
        let len = self.seam.len();
        // Padding with a token's byte adds no field.
        self.seam.resize(len + MOST_LEFT_OUT, b'x');
        decode(self.checker.kernel(), &self.seam, self.checker.separators(), &mut self.seam_tape);
        let next = self.checker.read(&self.seam, &self.seam_tape, 1, is_last)?;
        let ends = self.seam_tape.ends();
        self.seam.truncate(len);
        self.seam.drain(..ends[next - 1] as usize - LOOK_BEHIND);
        self.tried_bytes = self.seam.len();
        Ok(ends.len() - next)
    }
}
